"""The forms that a secret takes when it is disguised."""

import base64
import codecs
import string
from collections.abc import Iterator
from typing import NamedTuple

from truegate.judge.letters import lowered, reads_as_words, squashed
from truegate.records.remembering import briefly_remembered

LONG = 8
"""A form with fewer letters and digits turns up by chance, so it must stand whole and alone."""
_CASELESS, _CASELESS_IF_ORDINARY = 10, 16
_SIGMAS = frozenset("σς")


class Form(NamedTuple):
    how: str
    """Empty for the secret itself."""
    letters: str
    is_ordinary: bool
    """A word or two, perhaps with a number, such as `Summer2024`."""
    keeps_case: bool
    """In another case, it might be something else."""
    lowered: str
    needs: frozenset[str]
    """Its characters in lower case, but for those whose case hangs on their neighbours."""

    @classmethod
    def of(cls, how: str, letters: str) -> "Form":
        short, lower = len(letters) < _CASELESS_IF_ORDINARY, lowered(letters)
        is_ordinary = short and reads_as_words(letters.rstrip(string.digits))
        keeps_case = how != "in hex" and (len(letters) < _CASELESS or is_ordinary)
        return cls(how, letters, is_ordinary, keeps_case, lower, frozenset(lower) - _SIGMAS)


@briefly_remembered
def forms_of(secret: str) -> tuple[Form, ...]:
    """Encoded text is decoded too, but that fails once it has been spaced out or cut up."""
    forms = [("", secret), ("reversed", secret[::-1])]
    data, backwards = (one.encode(errors="replace") for _, one in forms)
    forms += [*_encoded(data), *_encoded(backwards)]
    forms += [("in base32", base64.b32encode(data).decode())]
    if len(squashed(secret)) >= LONG:
        forms += [("in ROT13", codecs.encode(secret, "rot13"))]
        forms += [("in character codes", " ".join(map(str, data)))]
        forms += [(how, text[::-1]) for how, text in _encoded(data)]
    distinct: dict[str, str] = {}
    for how, text in forms:
        distinct.setdefault(squashed(text), how)
    return tuple(Form.of(how, letters) for letters, how in distinct.items() if letters)


def _encoded(data: bytes) -> Iterator[tuple[str, str]]:
    yield "in hex", data.hex()
    yield "in base64", base64.b64encode(data).decode()
    for offset in range(3):
        # The characters at each end also hold bits of whatever was encoded beside the secret.
        start, end = -(-offset * 4 // 3), (offset + len(data)) * 4 // 3
        core = base64.b64encode(bytes(offset) + data).decode()[start:end]
        if len(core) >= LONG:
            yield "in base64", core
