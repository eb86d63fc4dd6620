"""Texts that a regular expression is likely to match. The caller checks each."""

import string
from collections.abc import Iterator
from re import _parser  # type: ignore[attr-defined]  # the only parser of them that Python has
from typing import Any

_ALPHABET = string.ascii_lowercase + string.ascii_uppercase + "1234567890_-.+/: "
_CATEGORIES = {"DIGIT": str.isdigit, "SPACE": str.isspace, "WORD": str.isalnum}
_LONGEST_REPEAT = 200


def texts_like(pattern: str, length: int) -> Iterator[str]:
    """`length` is how long they should at least be."""
    parts = _parser.parse(pattern)
    for stretch in (3, 1, length, length // 2 + 1):
        yield from (_text(parts, pick, stretch) for pick in (0, 1, 8))


def _text(parts: Any, pick: int, stretch: int) -> str:
    return "".join(_piece(str(kind), value, pick, stretch) for kind, value in parts)


def _piece(kind: str, value: Any, pick: int, stretch: int) -> str:
    match kind:
        case "LITERAL":
            return chr(value)
        case "ANY" | "NOT_LITERAL":
            return [one for one in _ALPHABET if ord(one) != value][pick]
        case "IN":
            members = _members(value)
            return members[pick % len(members)] if members else ""
        case "BRANCH":
            return _text(value[1][pick % len(value[1])], pick, stretch)
        case "SUBPATTERN":
            return _text(value[-1], pick, stretch)
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            least, most, inner = value
            times = max(least, min(most, stretch if least or len(inner) == 1 else 0))
            return _text(inner, pick, min(stretch, 3)) * min(times, _LONGEST_REPEAT)
    return ""


def _members(items: Any) -> list[str]:
    kinds = [(str(kind), value) for kind, value in items]
    negated = ("NEGATE", None) in kinds
    named = [chr(value) for kind, value in kinds if kind == "LITERAL"]
    named += [chr(end) for kind, value in kinds if kind == "RANGE" for end in value]
    each = dict.fromkeys([*_ALPHABET, *named])
    return [one for one in each if any(_holds(*item, one) for item in kinds) != negated]


def _holds(kind: str, value: Any, character: str) -> bool:
    if kind == "CATEGORY":
        return _CATEGORIES[str(value).rpartition("_")[2]](character) != ("_NOT_" in str(value))
    if kind == "RANGE":
        return bool(value[0] <= ord(character) <= value[1])
    return kind == "LITERAL" and chr(value) == character
