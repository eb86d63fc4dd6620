"""The values in a file of JSON, JSON Lines or YAML, told apart by content."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from truegate.records.lazy import regex
from truegate.sources.cursor import Cursor
from truegate.sources.document import Document
from truegate.sources.json_stream import JsonStream

_HEAD = 1 << 18
_JSON = regex(r"""[\s\x1e\[]*+\{\s*+(?:["'}]|\Z)|\s*+\[\s*+(?:\]|null\b|\d++\s*+,)""")
_NEARLY_JSON = regex(r"[\s\[]*+\{\s*+\w")
_JSON_NAME = regex(r"\.(?:jsonl?|ndjson)(?:\.gz)?\Z", re.IGNORECASE)
_JSON_LINE = regex(r'\[?\{ ?"')
_FIRST_LINE = regex(r"^[ \t]*+([^\s#].*)", re.MULTILINE)
_YAML = regex(r"""---|%YAML|[\[{]|-\s*$|(?:- +)*+(?:[{&]|["']?[\w.$/-]++["']?:(?:\s|$))""")
_MARKDOWN = "\n```"


def read_documents(path: Path, wanted: re.Pattern[str]) -> Iterator[Document]:
    """Nothing for other kinds of file. YAML is parsed only where `wanted` is found in it."""
    with closing(Cursor(path)) as cursor:
        last = None
        for last in _documents(cursor, wanted):
            yield last
        if cursor.failure and not (last and last.broken):
            yield Document(cursor.place if last else str(path), None, cursor.failure)


def _documents(cursor: Cursor, wanted: re.Pattern[str]) -> Iterator[Document]:
    """A name never decides how a file is read, only that what can't be read is worth a word."""
    head = cursor.ahead(_HEAD)
    meant_as_json = _NEARLY_JSON.match(head) or _JSON_NAME.search(cursor.path.name)
    if _JSON.match(head) or _is_mostly_json_lines(head):
        yield from JsonStream(cursor)
    elif _is_yaml(head) and (wanted.search(head) or not meant_as_json):
        from truegate.sources.yaml_stream import yaml_documents

        yield from yaml_documents(cursor, wanted)
    elif meant_as_json and "\0" in head:
        yield Document(str(cursor.path), None, "this is not JSON, nor any text")
    elif meant_as_json:
        yield from JsonStream(cursor)


def _is_mostly_json_lines(head: str) -> bool:
    """The first line may be a banner, or the rest of a record that `tail` cut."""
    lines = [line for line in head.split("\n") if line.strip()]
    records = sum(bool(_JSON_LINE.match(line)) for line in lines)
    return 0 < len(lines) <= 3 * records and not _is_markdown(head) and "---" not in lines


def _is_yaml(head: str) -> bool:
    first = _FIRST_LINE.search(head)
    return bool(first and _YAML.match(first[1])) and "\0" not in head and not _is_markdown(head)


def _is_markdown(head: str) -> bool:
    return _MARKDOWN in f"\n{head}"
