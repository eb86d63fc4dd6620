"""Text that is safe to print: with no real secret in it, in any form."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from truegate.judge.letters import lowered, squashed
from truegate.judge.secrets.decodings import decodings
from truegate.judge.secrets.disguises import Sent
from truegate.judge.secrets.forms import LONG, forms_of
from truegate.judge.secrets.key_shapes import keys_written
from truegate.judge.secrets.texts import Text
from truegate.records.lazy import regex
from truegate.records.policy import Secret

MASK = "***"

_LETTER = regex(r"[^\W_]")
_RUN = regex(r"[^\s\"'`,()]{8,}")


def masked(text: str, secrets: Iterable[Secret]) -> str:
    """Hides named secrets, long pieces of them and well-known keys. In doubt, it hides it all."""
    values = [*(secret.value for secret in secrets if secret.name), *keys_written(text)]
    return _masked(text, frozenset(values)) if values else text


def quoted(text: str, longest: int = 60) -> str:
    """The start of a text. A key that the cut goes through is masked now, while it can be known."""
    if len(text) <= longest:
        return text
    start = text[:longest]
    severed = frozenset(keys_written(text)).difference(keys_written(start))
    return _masked(start, severed) if severed else start


def _masked(text: str, values: frozenset[str]) -> str:
    pieces = _pieces_of(values)
    text = _without(pieces, text)
    for value in sorted(filter(None, values), key=len, reverse=True):
        text = text.replace(value, MASK)
    text = _RUN.sub(lambda run: MASK if _encodes(pieces, run[0]) else run[0], text)
    rest = Sent([("", Text(text))])
    return MASK if _encodes(pieces, text) or any(map(rest.disguise_of, values)) else text


@lru_cache(maxsize=4)
def _pieces_of(values: frozenset[str]) -> frozenset[str]:
    """A quotation may be cut short, so the whole of a form need not be there."""
    forms = (form.lowered for value in values for form in forms_of(value))
    return frozenset(piece for form in forms for piece in _windows(form))


def _windows(letters: str) -> Iterator[str]:
    return (letters[at : at + LONG] for at in range(len(letters) - LONG + 1))


def _without(pieces: frozenset[str], text: str) -> str:
    places = [letter.start() for letter in _LETTER.finditer(text)]
    kept: list[str] = []
    end = 0
    for at, window in enumerate(_windows(lowered(squashed(text)))):
        if window in pieces:
            if not kept or places[at] > end:
                kept.append(text[end : places[at]])
            end = places[at + LONG - 1] + 1
    return MASK.join([*kept, text[end:]])


def _encodes(pieces: frozenset[str], text: str) -> bool:
    views = (lowered(squashed(view)) for _, view in decodings(text))
    return any(not pieces.isdisjoint(_windows(letters)) for letters in views)
