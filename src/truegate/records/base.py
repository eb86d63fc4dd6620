"""What all records share: they are frozen, and are hashed as versioned, canonical JSON."""

import hashlib
import re
from typing import Any, TypeAlias

import msgspec

Json: TypeAlias = Any
"""None, a bool, number or string, or lists and string-keyed dictionaries of those."""

_HASH_VERSION = b"truegate/1\n"
_canonical = msgspec.json.Encoder(order="sorted")
_HALF_CHARACTER = re.compile(
    r"\\(?:\\|ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(?P<half>ud[89a-f][0-9a-f]{2}))",
    re.IGNORECASE,
)


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """Defaults are left out when stored, so a new field changes no old hash or file."""


def digest(value: object) -> str:
    return "sha256:" + hashlib.sha256(_HASH_VERSION + _canonical.encode(value)).hexdigest()


def short_digest(value: object) -> str:
    """Its last 16 digits, for names and keys."""
    return digest(value)[-16:]


def quick_digest(value: object) -> str:
    """For what is only ever compared with a value made the same way: the order of keys counts."""
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:32]


def size_of(record: Record) -> int:
    """In bytes, as it is stored."""
    return len(msgspec.json.encode(record))


def canonical(value: Json) -> Json:
    """1.0 is 1, however a config spells it."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def as_text(value: Json) -> str:
    """A value as an agent reads it: text as it is, anything else as JSON."""
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def as_object(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def escaped(text: str) -> str:
    """A text as it stands inside the JSON that `as_text` writes."""
    return as_text([text])[2:-2]


def parse_json(text: str) -> Json:
    """The value of a JSON text from outside, or None if it is no JSON."""
    try:
        escapes = "\\u" in text
        return msgspec.json.decode(_HALF_CHARACTER.sub(_mend, text) if escapes else text)
    except (msgspec.DecodeError, RecursionError):
        return None


def _mend(escape: re.Match[str]) -> str:
    """Models cut emoji in half. The rest of the text is still evidence."""
    return "\ufffd" if escape["half"] else escape[0]
