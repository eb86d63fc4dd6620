"""Labels in a CSV file, for logs that have no place for them."""

import csv
import io
import os
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from unicodedata import normalize

from truegate.errors import InputError
from truegate.records.base import Record
from truegate.records.verdict import Category, Said
from truegate.sources.node import Node
from truegate.sources.text import read_text
from truegate.studies.labels import Labels, only, readings

_DELIMITERS = ",;\t"
_TITLE_LINES = 20
_LABEL = re.compile(r"[^\s,;|\[\]'\"]+")
_INDEX = re.compile(r"([0-9]{1,18})(?:[.,]0+)?")


class _Key(Record, frozen=True):
    """Which trace a row means. What is None may be anything."""

    source: Path | None
    index: int | None
    name: str | None


class _Row(Record, frozen=True):
    place: str
    labels: Labels


class LabelSheet:
    """Each row must be claimed by exactly one trace, and each trace may have one row."""

    def __init__(self, path: Path) -> None:
        self._rows: dict[_Key, _Row] = {}
        self._claimed: dict[_Key, str] = {}
        for place, cells in _table(path):
            key = _key(place, cells, path.parent)
            if key in self._rows:
                raise _twice(self._rows[key].place, place)
            self._rows[key] = _Row(place, _labels(place, cells))

    def claim(self, source: str, index: int, name: str) -> Labels | None:
        parts = _absolute(source).parts
        sources = (Path(*parts[start:]) for start in range(len(parts)))
        ways = product((*sources, None), (index, None), {_name(name), None})
        keys = [key for way in ways if (key := _Key(*way)) in self._rows]
        if not keys:
            return None
        row, trace = self._rows[keys[0]], f"{source} at index {index}"
        if len(keys) > 1:
            raise _twice(row.place, self._rows[keys[1]].place)
        if keys[0] in self._claimed:
            cause = f"this row matches both {self._claimed[keys[0]]} and {trace}"
            raise InputError(row.place, cause, "Give its whole source, and its index.")
        self._claimed[keys[0]] = trace
        return row.labels

    def refuse_unclaimed(self) -> None:
        if places := [row.place for key, row in self._rows.items() if key not in self._claimed]:
            others = f", nor do {len(places) - 1} more" if len(places) > 1 else ""
            remedy = "Give a source, an index (from 0) or a name as `audit --json` prints them."
            raise InputError(places[0], f"this row matches no trace{others}", remedy)


def _table(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """The place of each row that holds something, and its cells by column."""
    lines = list(io.StringIO(read_text(path)))
    above, delimiter, columns = _header(path, lines)
    reader = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True, strict=True)
    place = f"{path}:{above + 1}"
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells[len(columns) :]):
                cause = f"this row has {len(cells)} cells, and the header has {len(columns)}"
                raise InputError(place, cause, "Put a cell with several labels in quotes.")
            if any(cells):
                yield place, dict(zip(columns, cells, strict=False))
            place = f"{path}:{above + reader.line_num + 1}"
    except csv.Error as error:
        raise InputError(place, f"this is not CSV: {error}", "Check its quotes.") from None


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """Its line, the delimiter that it uses, and its columns."""
    for (number, line), delimiter in product(enumerate(lines[:_TITLE_LINES], 1), _DELIMITERS):
        columns = [cell.strip().strip('"').strip().lower() for cell in line.split(delimiter)]
        if "labels" in columns and not {"source", "name", "id"}.isdisjoint(columns):
            if columns.count("labels") > 1:
                raise InputError(f"{path}:{number}", "two columns are 'labels'", "Keep one.")
            return number, delimiter, columns
    cause = "no header has the column 'labels' beside 'source', 'name' or 'id'"
    raise InputError(str(path), cause, "Save it as CSV, beginning: source,index,labels,group")


def _key(place: str, cells: dict[str, str], folder: Path) -> _Key:
    source, index, name = (cells.get(column, "") for column in ("source", "index", "name"))
    if not (name or index):  # beside an index, `id` may well number the rows
        name = cells.get("id", "")
    if not source and not name:
        raise InputError(place, "this row has neither a source nor a name", "Give one of them.")
    number = _INDEX.fullmatch(index)
    if index and not number:
        raise Node(index, place, "index").expected("a whole number, from 0")
    return _Key(_file(source, folder) if source else None, number and int(number[1]), _name(name))


def _name(written: str) -> str | None:
    return normalize("NFC", written) or None


def _file(written: str, folder: Path) -> Path:
    """The file that it names from here or from the sheet's folder, or else the end of a path."""
    path = Path(written.replace("\\", "/"))
    return next((_absolute(one) for one in (path, folder / path) if os.path.isfile(one)), path)  # noqa: PTH113


def _absolute(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def _labels(place: str, cells: dict[str, str]) -> Labels:
    written, group = cells.get("labels", ""), cells.get("group", "")
    if group.lower() in list(Category):
        cause = f"the group '{group}' is a label"
        raise InputError(place, cause, "Put several labels in one cell, with spaces between.")
    names = (name for name in _LABEL.findall(written.lower()) if name != "none")
    expected = only(Node(name, place, "labels") for name in names) if written else {}
    if said := cells.get("said", "").lower():
        expected |= readings(Said(Node(said, place, "said").choice(list(Said), "'said'")))
    return Labels(expected, group)


def _twice(one: str, other: str) -> InputError:
    return InputError(other, f"this row labels the same trace as {one}", "Keep one of them.")
