"""JSON as other programs write it: with NaN, half characters and repeated keys."""

import json
from typing import NamedTuple

from truegate.records.base import Json
from truegate.records.lazy import regex
from truegate.sources.document import Repeats

NOT_UTF8 = "it has bytes that are not UTF-8 text"
_SURROGATE = regex("[\ud800-\udfff]")
_ESCAPED_SURROGATE = regex(r"\\u[dD][89a-fA-F]")


class Decoded(NamedTuple):
    value: Json
    length: int
    """Of the text that it took up."""
    problem: str


def decode(text: str) -> Decoded:
    """The value with which the text begins. Raises ValueError or RecursionError."""
    repeats = Repeats()
    decoder = json.JSONDecoder(object_pairs_hook=repeats.object_of, parse_constant=str)
    value, length = decoder.raw_decode(text)
    stray_bytes = has_stray_bytes(text[:length])
    if stray_bytes or _ESCAPED_SURROGATE.search(text, 0, length):
        value = json.loads(mended(json.dumps(value, ensure_ascii=False)))
    return Decoded(value, length, NOT_UTF8 if stray_bytes else mended(repeats.problem))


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
