"""A TOML file as nodes."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from truegate.sources.node import Node
from truegate.sources.text import read_text, syntax_error

_Key = tuple[str | int, ...]

_TABLE = re.compile(r"""\s*(\[\[?)([\w\s."'-]+)\]\]?\s*(#.*)?$""")
_ASSIGNMENT = re.compile(r"""\s*["']?([\w-]+)["']?\s*[=.]""")


def read_toml(path: Path, name: str) -> Node:
    text = read_text(path)
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        problem, _, position = str(error).partition(" (at ")
        named = re.search(r"\d+", position)
        line = int(named[0]) if named else len(text.splitlines())
        remedy = 'Write key = "value", with straight quotes around text and / in paths.'
        raise syntax_error(path, text, line, f"this is not TOML: {problem}", remedy) from None
    lines = _lines(text)

    def node(value: Any, key: _Key, label: str, line: int) -> Node:
        line = lines.get(key, line)
        place = f"{path}:{line}"
        if isinstance(value, dict):
            return Node({k: node(v, (*key, k), k, line) for k, v in value.items()}, place, label)
        if isinstance(value, list):
            return Node(
                [node(v, (*key, i), label, line) for i, v in enumerate(value)], place, label
            )
        if isinstance(value, int | float):
            return Node(value, place, label, written=str(value).lower())
        return Node(str(value), place, label)

    return node(document, (), name, 1)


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
