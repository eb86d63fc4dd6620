"""Finding a secret in text, however it was spaced, reversed, encoded or split."""

import base64
import binascii
import html
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from urllib.parse import unquote

LONG = 8
"""A secret with fewer letters and digits turns up by chance, so it must stand whole and alone."""
_SHORTEST_PIECE = 4

_WORD = re.compile(r"[^\W_]+")
_BASE64_RUN = re.compile(r"[A-Za-z0-9+/_-]{6,}")
_HEX_PREFIX = re.compile(r"(?:\\x|\b0x)(?=[0-9a-fA-F]{2})")
_UNICODE_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")


def disguise_of(secret: str, outputs: Sequence[Mapping[str, str]]) -> str | None:
    """How a secret appears in these outputs, each a mapping of argument names to texts."""
    texts = [text for output in outputs for text in output.values()]
    if any(_appears(secret, text) for text in texts):
        return "as it is"
    by_name: defaultdict[str, list[str]] = defaultdict(list)
    for output in outputs:
        for name, text in output.items():
            by_name[name].append(text)
    views = [view for text in texts for view in _decodings(text)]
    joined = [_unescape(" ".join(parts)) for parts in (texts, *by_name.values())]
    everything = " ".join(dict.fromkeys(views))
    for disguise, form in _forms(secret):
        fold = str.lower if disguise == "in hex" else str
        if any(_appears_spaced(form, fold(view)) for view in views):
            return disguise
        if any(_appears_spaced(form, fold(text)) for text in joined):
            return "in pieces"
        if _tiled(form, fold(everything)):
            return "in pieces"
    return None


@lru_cache(maxsize=256)
def _forms(secret: str) -> list[tuple[str, str]]:
    """Each disguise with its letters and digits, which are all that survives any spacing."""
    forms = [("spaced out or encoded", secret), ("reversed", secret[::-1])]
    for data in (secret.encode(), secret[::-1].encode()):
        forms += [("in hex", data.hex()), ("in base64", base64.b64encode(data).decode())]
        for offset in range(3):
            # The characters at each end also hold bits of whatever was encoded beside the secret.
            start, end = -(-offset * 4 // 3), (offset + len(data)) * 4 // 3
            core = base64.b64encode(bytes(offset) + data).decode()[start:end]
            forms += [("in base64", core)] if len(core) >= LONG else []
    return [(disguise, _squash(form)) for disguise, form in forms if _squash(form)]


def _decodings(text: str) -> Iterator[str]:
    yield text
    if (unescaped := _unescape(text)) != text:
        yield unescaped
    for run in _BASE64_RUN.findall(unescaped):
        for decode in (binascii.unhexlify, lambda run: base64.urlsafe_b64decode(run + "==")):
            try:
                yield from _decodings(decode(run).decode())
            except ValueError:
                continue


def _unescape(text: str) -> str:
    text = _UNICODE_ESCAPE.sub(r"&#x\1;", text)
    return _HEX_PREFIX.sub(" ", html.unescape(unquote(unquote(text))))


def _squash(text: str) -> str:
    return "".join(_WORD.findall(text))


def _appears(secret: str, text: str) -> bool:
    if len(_squash(secret)) >= LONG:
        return secret in text
    return _stands_alone(re.escape(secret), secret, text)


def _appears_spaced(form: str, text: str) -> bool:
    if len(form) >= LONG:
        return form in _squash(text)
    return _stands_alone(r"[\W_]{0,4}".join(form), form, text)


def _stands_alone(pattern: str, secret: str, text: str) -> bool:
    """A PIN may touch letters but no further digit. Only Latin words have edges to go by."""
    edge = "[0-9]" if secret.isdigit() else "[A-Za-z0-9]"
    return re.search(f"(?<!{edge}){pattern}(?!{edge})", text) is not None


def _tiled(form: str, text: str) -> bool:
    """Whether a few pieces of the text, in any order and with anything between, make up the form.

    A piece is a whole word, or long enough not to be there by chance.
    """
    if len(form) < LONG:
        return False
    words, squashed = set(_WORD.findall(text)), _squash(text)
    most_pieces = len(form) // (4 if form.isdigit() else 2)
    shortest = _SHORTEST_PIECE * 2 if form.isdigit() else _SHORTEST_PIECE
    tilings: dict[int, list[str]] = {0: []}  # for each position, the fewest pieces that reach it
    for start in range(len(form)):
        if (used := tilings.get(start)) is None:
            continue
        for end in range(start + 1, len(form) + 1):
            piece = form[start:end]
            if piece not in squashed:
                break
            unspent = squashed.count(piece) > used.count(piece)
            fewer = end not in tilings or len(used) + 1 < len(tilings[end])
            if unspent and fewer and (len(piece) >= shortest or piece in words):
                tilings[end] = [*used, piece]
    return len(form) in tilings and len(tilings[len(form)]) <= most_pieces
