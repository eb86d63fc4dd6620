"""What a text says once its escapes and encodings are undone. No secret need be known for that."""

import binascii
import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase, digits
from typing import NamedTuple
from urllib.parse import unquote

from truegate.records.lazy import regex
from truegate.records.remembering import briefly_remembered, remembered

_DEEPEST = 5
_SHORTEST_STRETCH = 12
"""So many readable bytes in a row are no accident, whatever stands around them."""

_ESCAPE = regex(r"\\+(?:u\{([0-9a-fA-F]{1,5})\}|([0-3][0-7]{2})|u([0-9a-fA-F]{4})|([nrt]?))")
_BYTE = regex(r"\\{1,8}x(?=[0-9a-fA-F]{2})")
_ENTITY = regex(r"&#?\w{1,32};?")
_INVISIBLE = regex("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_TAG = regex("[\U000e0020-\U000e007e]")
_STRETCH = re.compile(rb"[\t\n\r -~]{%d,}" % _SHORTEST_STRETCH)
_BASE64 = regex(
    r"(?<![\w+/-])(?![A-Z]?[a-z]++(?![\w+/=-]))"  # ordinary words are passed over
    r"(?:(?:[\w+/-]{16,}+\r?\n)++[\w+/-]*+|[\w+/-]{2,3}+=|[\w+/-]{4,}+)",
    re.ASCII,
)
_BASE32 = regex(r"\b(?:[A-Z2-7]{4,}+|[a-z]*+[2-7][a-z2-7]*+)\b", re.ASCII)
_WRAPPED = regex(r"\n(?:(?<=[\w+/-]{16}\n)|(?<=[\w+/-]{16}\r\n))", re.ASCII)
_AS_DIGITS = str.maketrans(f"{ascii_uppercase}234567", f"{digits}{ascii_uppercase[:22]}")
_STANDARD = bytes.maketrans(b"-_", b"+/")
# These look back at a word's edge after its first character, since `re` can skip ahead to that.
_HEX_PREFIX = regex(r"(?:0(?<!\w.)[xX]|U(?<!\w.)\+00)(?=[0-9a-fA-F]{2})")
_HEX = regex(
    r"[0-9a-fA-F](?<!\w.)[0-9a-fA-F](?:[0-9a-fA-F]{2})*+\b"
    r"(?:[\s:,;.'\"-]{1,4}+(?:[0-9a-fA-F]{2})++\b)*+",
    re.ASCII,
)
_NUMBERS = regex(r"[0-9](?<!\w.)[0-9]{1,7}+\b(?:(?:[^\w]|chr){1,8}+[0-9]{2,8}+\b)++", re.ASCII)
_NUMBER = regex("[0-9]{2,}")


class _Word(NamedTuple):
    """Hex and character codes may go on in the next word, so they are only counted."""

    base64: str = ""
    base32: str = ""
    hex_digits: int = 0
    numbers: int = 0


def decodings(text: str, shortest: int = 1, depth: int = _DEEPEST) -> Iterator[tuple[str, str]]:
    """Each other reading of a text, after the words for its outermost encoding."""
    if (plain := unescaped(text)) != text:
        yield "in escapes", plain
    for how, decoded in _decoded(plain) if depth else ():
        if len(decoded) >= shortest:
            yield how, decoded
            for _, inner in decodings(decoded, shortest, depth - 1):
                yield how, inner


def unescaped(text: str) -> str:
    """Without URL, HTML and backslash escapes, full-width forms and invisible characters."""
    if text.isascii() and "\\" not in text and "%" not in text and "&" not in text:
        return text
    for _ in range(_DEEPEST):
        before = text
        text = unquote(_BYTE.sub("%", text) if "\\" in text else text)
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        text = _ESCAPE.sub(_character, _BYTE.sub("%", text)) if "\\" in text else text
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


@briefly_remembered
def _decoded(text: str) -> Sequence[tuple[str, str]]:
    """It is read word by word where it can be, since most words recur."""
    base64s, base32s, hexes, numbers = zip(
        _Word(), *filter(None, map(_in_word, text.split())), strict=True
    )
    if "\n" in text and _WRAPPED.search(text):
        base64s = tuple(map(_from_base64, _BASE64.findall(text)))
    in_hex = _HEX.findall(_HEX_PREFIX.sub("", text)) if sum(hexes) > 2 else ()
    in_codes = _NUMBERS.findall(text) if sum(numbers) > 1 else ()
    readings = (
        ("in hex", _joined(map(_from_hex, in_hex))),
        ("in base64", _joined(base64s)),
        ("in base32", _joined(base32s)),
        ("in character codes", _joined(map(_from_codes, in_codes))),
    )
    return [one for one in readings if one[1]]


def _joined(parts: Iterable[str]) -> str:
    return " ".join(filter(None, parts))


@remembered
def _in_word(word: str) -> _Word | None:
    if word.isalpha() and word.islower() and word.strip("abcdef") and word.isascii():
        return None
    found = _Word(
        _joined(map(_from_base64, _BASE64.findall(word))),
        _joined(map(_from_base32, _BASE32.findall(word))),
        sum(map(len, _HEX.findall(_HEX_PREFIX.sub("", word)))),
        len(_NUMBER.findall(word)),
    )
    return found if any(found) else None


def _from_base64(found: str) -> str:
    """A path or a name may run into the encoding, so a long run is read from each offset."""
    run, parts = "".join(found.split()).rstrip("=").encode().translate(_STANDARD), []
    for offset in range(4 if len(run) > _SHORTEST_STRETCH else 1):
        part = run[offset : len(run) - ((len(run) - offset) % 4 == 1)]
        parts.append(_readable(binascii.a2b_base64(part + b"=="), whole=not offset))
    return _joined(parts)


def _from_base32(run: str) -> str:
    size, spare = divmod(len(run) * 5, 8)
    return _readable((int(run.upper().translate(_AS_DIGITS), 32) >> spare).to_bytes(size))


@remembered
def _from_hex(run: str) -> str:
    return _readable(bytes.fromhex(re.sub(r"\W", "", run))) if len(run) > 2 else ""


@remembered
def _from_codes(run: str) -> str:
    """Characters by their numbers, in decimal or binary."""
    numbers = re.findall("[0-9]+", run)
    codes = [int(one, 2 if len(one) >= 6 and not one.strip("01") else 10) for one in numbers]
    return _readable(bytes(min(code, 255) for code in codes))


def _readable(data: bytes, whole: bool = True) -> str:
    """All of it if it is text, in UTF-8 or as the Latin part of UTF-16. Else its long stretches."""
    data = data.replace(b"\0", b"")
    if whole:
        text = data.decode(errors="replace")
        if "\ufffd" not in text and "".join(text.split()).isprintable():
            return text
    return b" ".join(_STRETCH.findall(data)).decode() if len(data) >= _SHORTEST_STRETCH else ""
