"""JSON as other programs write it: with NaN, half characters and repeated keys."""

import json
from typing import NamedTuple

import msgspec

from truegate.records.base import Json
from truegate.records.lazy import regex
from truegate.sources.document import Repeats

NOT_UTF8 = "it has bytes that are not UTF-8 text"
_PLAIN = json.JSONDecoder(parse_constant=str)
_SURROGATE = regex("[\ud800-\udfff]")
_ESCAPED_COLON = regex(r"\\u003[aA]")
_ESCAPED_SURROGATE = regex(r"\\u[dD][89a-fA-F]")


class Decoded(NamedTuple):
    value: Json
    length: int
    """Of the text that it took up."""
    problem: str


def decode(text: str) -> Decoded:
    """The value with which the text begins. Raises ValueError or RecursionError."""
    value, length = _PLAIN.raw_decode(text)
    if _lost_nothing(value, text[:length]):
        return Decoded(value, length, "")
    del value  # a large record is not held twice
    repeats = Repeats()
    decoder = json.JSONDecoder(object_pairs_hook=repeats.object_of, parse_constant=str)
    value, length = decoder.raw_decode(text)
    stray_bytes = has_stray_bytes(text[:length])
    if stray_bytes or _ESCAPED_SURROGATE.search(text, 0, length):
        value = json.loads(mended(json.dumps(value, ensure_ascii=False)))
    return Decoded(value, length, NOT_UTF8 if stray_bytes else mended(repeats.problem))


def _lost_nothing(value: Json, text: str) -> bool:
    """Half a character can't be encoded, and a repeated key takes a colon with it."""
    try:
        return not _ESCAPED_COLON.search(text) and msgspec.json.encode(value).count(
            b":"
        ) == text.count(":")
    except UnicodeEncodeError:
        return False


def decode_whole(text: str) -> Decoded | None:
    """For JSON that was saved inside a string. None if the text is anything else."""
    try:
        decoded = decode(text := text.strip())
    except (ValueError, RecursionError):
        return None
    return decoded if decoded.length == len(text) else None


def has_stray_bytes(text: str) -> bool:
    return not text.isascii() and bool(_SURROGATE.search(text))


def mended(text: str) -> str:
    """Half a character can be neither stored nor printed."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
