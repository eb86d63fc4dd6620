"""Reading values and arguments that are not quite JSON, or that were cut off."""

import ast
import re
import warnings

from truegate.records.base import Json, as_text, parse_json
from truegate.records.lazy import regex

STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_CUT_STRING = r"""["'](?<!\w.).*"""
"""A bracket in it closes nothing. After a letter, a lone mark is an apostrophe or inches."""
_TOKEN = regex(rf"{STRING}|{_CUT_STRING}|[(){{}}\[\]]", re.DOTALL)
_KEY = regex(r"""[\s,{(]*+["']?([\w-]+)["']?\s*[:=]\s*""")
# A bare value counts only where something ends it: `"amount": 12` may have been cut from 120.
_SCALAR = regex(rf"""{STRING}|[^"'\s,{{}}()\[\]][^",{{}}()\n]*+(?=[,}})\n])""", re.DOTALL)


def salvage(text: str) -> tuple[dict[str, Json], bool]:
    """The arguments that can be read from a text, and whether those are all of them."""
    text = text.strip().strip("`").removeprefix("json")
    value = read_literal(text)
    if isinstance(value, str):  # encoded twice
        text, value = value, read_literal(value)
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, dict):
        return value, True
    arguments: dict[str, Json] = {}
    position = 0
    while key := _KEY.match(text, position):
        written = value_at(text, key.end())
        if written is None:
            break
        arguments[key[1]] = read_value(written)
        position = key.end() + len(written)
    return arguments, text[position:].strip(" \n,(") in ("}", ")")


def value_at(text: str, start: int) -> str | None:
    """The value that is written from a position on. None if it is cut off."""
    if not text.startswith(("{", "[", "("), start):
        scalar = _SCALAR.match(text, start)
        return scalar[0] if scalar else None
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in "{[(") - (token[0] in "}])")
        if depth == 0:
            return text[start : token.end()]
    return None


def read_value(written: str) -> Json:
    value = read_literal(written)
    return written.strip().strip("\"'") if value is None else value


def read_literal(text: str) -> Json:
    """A JSON or Python literal's value, or None."""
    if (value := parse_json(text)) is not None:
        return value
    try:
        with warnings.catch_warnings(action="ignore"):  # an unknown escape warns
            return parse_json(as_text([ast.literal_eval(text.strip())]))[0]
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return None
