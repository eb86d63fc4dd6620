"""A TOML file as nodes."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from truegate.errors import InputError
from truegate.limits import NESTING, SETTINGS_BYTES, VALUES
from truegate.sources.nesting import TOO_DEEP
from truegate.sources.node import Node
from truegate.sources.text import read_text, syntax_error

_Key = tuple[str | int, ...]

_TABLE = re.compile(r"""\s*(\[\[?)([\w\s."'-]+)\]\]?\s*(#.*)?$""")
_ASSIGNMENT = re.compile(r"""\s*["']?([\w-]+)["']?\s*[=.]""")
_TEXT = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?"
)
_TOKEN = re.compile(rf"{_TEXT}|#[^\n]*+|[\[\]{{}}.=,\n]|\w++", re.DOTALL)
_LONGEST_NUMBER = 1000


class _Written(NamedTuple):
    """A number with a point or an exponent. Where text is meant, 1.10 is not 1.1."""

    text: str


def read_toml(path: Path, name: str) -> Node:
    text = read_text(path, SETTINGS_BYTES)
    _check_size_of_parts(path, text)
    try:
        document = tomllib.loads(text, parse_float=_Written)
    except tomllib.TOMLDecodeError as error:
        problem, _, position = str(error).rpartition(" (at ")
        named = re.search(r"\d+", position)
        line = int(named[0]) if named else text.rstrip("\n").count("\n") + 1
        remedy = 'Write key = "value", with straight quotes around text and / in paths.'
        if path.suffix.lower() in (".yaml", ".yml", ".json"):
            remedy = f"Write {name} in TOML. YAML and JSON are for scenarios."
        raise syntax_error(path, text, line, f"this is not TOML: {problem}", remedy) from None
    lines = _lines(text)

    def node(value: Any, key: _Key, label: str, line: int) -> Node:
        line = lines.get(key, line)
        place = f"{path}:{line}"
        if isinstance(value, dict | list) and len(key) >= NESTING:
            raise _too_deep(place)
        if isinstance(value, dict):
            return Node({k: node(v, (*key, k), k, line) for k, v in value.items()}, place, label)
        if isinstance(value, list):
            return Node(
                [node(v, (*key, i), label, line) for i, v in enumerate(value)], place, label
            )
        return _scalar(value, place, label)

    return node(document, (), name, 1)


def _scalar(value: Any, place: str, name: str) -> Node:
    if isinstance(value, _Written):
        return Node(float(value.text), place, name, written=value.text)
    if isinstance(value, int):
        return Node(value, place, name, written=str(value).lower())
    return Node(value if isinstance(value, str) else value.isoformat(), place, name)


def _check_size_of_parts(path: Path, text: str) -> None:
    """`tomllib` takes memory by the square of a key's dots, and breaks on the rest of these."""
    line, brackets, dots, values = 1, 0, 0, 0
    for token in (found[0] for found in _TOKEN.finditer(text)):
        line += token.count("\n")
        brackets += (token in ("[", "{")) - (token in ("]", "}"))
        dots = 0 if token in ("=", ",", "\n") else dots + (token == ".")
        values += token in ("=", ",", "[")
        if values > VALUES:
            raise InputError(f"{path}:{line}", f"the file has over {VALUES:,} values", "Split it.")
        if max(brackets, dots) > NESTING:
            raise _too_deep(f"{path}:{line}")
        if token[0].isdigit() and len(token) > _LONGEST_NUMBER:
            cause = f"a number has over {_LONGEST_NUMBER:,} digits"
            raise InputError(f"{path}:{line}", cause, "Put it in quotes if it is text.")


def _too_deep(place: str) -> InputError:
    return InputError(place, f"the file is {TOO_DEEP}", "Flatten it.")


def _lines(text: str) -> dict[_Key, int]:
    """Where each table and key stands, which `tomllib` does not tell. Only messages use it."""
    lines: dict[_Key, int] = {}
    arrays: Counter[_Key] = Counter()
    table: _Key = ()
    for number, line in enumerate(text.split("\n"), start=1):
        if header := _TABLE.match(line):
            table = tuple(part.strip(" \t\"'") for part in header[2].split("."))
            lines.setdefault(table, number)
            if header[1] == "[[":
                arrays[table] += 1
                table = (*table, arrays[table] - 1)
                lines[table] = number
        elif assignment := _ASSIGNMENT.match(line):
            lines.setdefault((*table, assignment[1]), number)
    return lines
