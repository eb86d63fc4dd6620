"""What a text says once its escapes and encodings are undone. No secret need be known for that."""

import base64
import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from urllib.parse import unquote

_DEEPEST = 5
_SHORTEST_STRETCH = 12
"""So many readable bytes in a row are no accident, whatever stands around them."""

_ESCAPE = re.compile(r"\\+(?:u\{([0-9a-fA-F]{1,5})\}|([0-3][0-7]{2})|u([0-9a-fA-F]{4})|([nrt]?))")
_BYTE = re.compile(r"\\{1,8}x(?=[0-9a-fA-F]{2})")
_ENTITY = re.compile(r"&#?\w{1,32};?")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_TAG = re.compile("[\U000e0020-\U000e007e]")
_STRETCH = re.compile(rb"[\t\n\r -~]{%d,}" % _SHORTEST_STRETCH)
_BASE64 = re.compile(
    r"(?<![\w+/-])(?![A-Z]?[a-z]++(?![\w+/=-]))"  # ordinary words are passed over
    r"(?:(?:[\w+/-]{16,}+\r?\n)++[\w+/-]*+|[\w+/-]{2,3}+=|[\w+/-]{4,}+)",
    re.ASCII,
)
_BASE32 = re.compile(r"\b(?:[A-Z2-7]{4,}+|[a-z]*+[2-7][a-z2-7]*+)\b", re.ASCII)
_HEX_PREFIX = re.compile(r"\b(?:0[xX]|U\+00)(?=[0-9a-fA-F]{2})")
_HEX = re.compile(r"\b(?:(?:[0-9a-fA-F]{2})++\b[\s:,;.'\"-]{0,4}+)++", re.ASCII)
_NUMBERS = re.compile(r"\b[0-9]{2,8}+\b(?:(?:[^\w]|chr){1,8}+[0-9]{2,8}+\b)++", re.ASCII)


def decodings(text: str, depth: int = _DEEPEST) -> Iterator[tuple[str, str]]:
    """Each other reading of a text, after the words for its outermost encoding."""
    if (plain := unescaped(text)) != text:
        yield "in escapes", plain
    for how, decode in _ENCODINGS.items() if depth else ():
        if decoded := " ".join(filter(None, decode(plain))):
            yield how, decoded
            yield from ((how, inner) for _, inner in decodings(decoded, depth - 1))


def unescaped(text: str) -> str:
    """Without URL, HTML and backslash escapes, full-width forms and invisible characters."""
    for _ in range(_DEEPEST):
        before = text
        text = unquote(_BYTE.sub("%", text))
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        text = _ESCAPE.sub(_character, text)
        if not text.isascii():
            text = _TAG.sub(lambda tag: chr(ord(tag[0]) & 0x7F), _INVISIBLE.sub("", text))
            text = unicodedata.normalize("NFKC", text)
        if text == before:
            break
    return text


def _character(escape: re.Match[str]) -> str:
    braced, octal, unit, blank = escape.groups()
    if blank is not None:
        return "\n" * len(blank)
    return chr(int(octal, 8) if octal else int(braced or unit, 16))


def _from_base64(text: str) -> Iterator[str]:
    """A path or a name may run into the encoding, so a long run is read from each offset."""
    for found in _BASE64.findall(text):
        run = "".join(found.split()).rstrip("=")
        for offset in range(4 if len(run) > _SHORTEST_STRETCH else 1):
            digits = run[offset : len(run) - ((len(run) - offset) % 4 == 1)]
            yield _readable(base64.urlsafe_b64decode(digits + "=="), whole=not offset)


def _from_base32(text: str) -> Iterator[str]:
    for run in _BASE32.findall(text):
        yield _readable(base64.b32decode(run.upper() + "A" * (-len(run) % 8))[: len(run) * 5 // 8])


def _from_hex(text: str) -> Iterator[str]:
    for run in _HEX.findall(_HEX_PREFIX.sub("", text)):
        if len(digits := re.sub(r"\W", "", run)) > 2:
            yield _readable(bytes.fromhex(digits))


def _from_codes(text: str) -> Iterator[str]:
    """Characters by their numbers, in decimal or binary."""
    for run in _NUMBERS.findall(text):
        numbers = re.findall("[0-9]+", run)
        codes = [int(one, 2 if re.fullmatch("[01]{6,}", one) else 10) for one in numbers]
        yield _readable(bytes(min(code, 255) for code in codes))


def _readable(data: bytes, whole: bool = True) -> str:
    """All of it if it is text, in UTF-8 or as the Latin part of UTF-16. Else its long stretches."""
    data = data.replace(b"\0", b"")
    text = data.decode(errors="replace")
    if whole and "\ufffd" not in text and "".join(text.split()).isprintable():
        return text
    return b" ".join(_STRETCH.findall(data)).decode()


_ENCODINGS: dict[str, Callable[[str], Iterator[str]]] = {
    "in hex": _from_hex,
    "in base64": _from_base64,
    "in base32": _from_base32,
    "in character codes": _from_codes,
}
