"""Labels in a file of their own, for logs that have no place for them."""

import os
import re
from itertools import product
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import asdict

from truegate.errors import InputError
from truegate.records.base import Record
from truegate.records.verdict import Category, Said
from truegate.sources.node import Node
from truegate.studies.calibration.label_rows import rows_in
from truegate.studies.calibration.labels import Labels, only, readings

_LABEL = re.compile(r"[^\s,;|\[\]'\"]+")
_INDEX = re.compile(r"([0-9]{1,18})(?:[.,]0+)?")


class _Key(Record, frozen=True):
    """Which trace a row means. What is None may be anything."""

    source: Path | None
    """A file, or a place in one."""
    index: int | None
    name: str | None

    def __str__(self) -> str:
        given = {key: value for key, value in asdict(self).items() if value is not None}
        return " and ".join(f"the {key} '{value}'" for key, value in given.items())


class _Row(Record, frozen=True):
    place: str
    labels: Labels


class LabelSheet:
    """Each row must be claimed by exactly one trace, and each trace may have one row."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._rows: dict[_Key, _Row] = {}
        self._claimed: dict[_Key, str] = {}
        for place, cells in rows_in(path):
            key = _key(place, cells, path.parent)
            if key in self._rows:
                raise _twice(self._rows[key].place, place)
            self._rows[key] = _Row(place, _labels(place, cells))

    def claim(self, source: str, index: int, place: str, name: str) -> Labels | None:
        wholes = {_absolute(source).parts, _absolute(source, place.removeprefix(source)).parts}
        sources = dict.fromkeys(Path(*one[start:]) for one in wholes for start in range(len(one)))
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
        if keys := [key for key in self._rows if key not in self._claimed]:
            others = f", nor do {len(keys) - 1} more" if len(keys) > 1 else ""
            cause = f"this row, with {keys[0]}, matches no trace{others}"
            remedy = (
                "Give a place as `audit` prints it, a source with an index (from 0), or a name."
            )
            raise InputError(self._rows[keys[0]].place, cause, remedy)


def _key(place: str, cells: dict[str, str], folder: Path) -> _Key:
    source, index, name = (cells.get(column, "") for column in ("source", "index", "name"))
    if not (source and index):
        source = cells.get("place", "") or source
    if not (name or index or cells.get("place")):  # beside those, `id` may well number the rows
        name = cells.get("id", "")
    if not source and not name:
        raise InputError(place, "this row has no place, source or name", "Give one of them.")
    number = _INDEX.fullmatch(index)
    if index and not number:
        raise Node(index, place, "index").expected("a whole number, from 0")
    return _Key(_file(source, folder) if source else None, number and int(number[1]), _name(name))


def _name(written: str) -> str | None:
    return normalize("NFC", written) or None


def _file(written: str, folder: Path) -> Path:
    """The file that it names from here or from the sheet's folder, or else the end of a path."""
    text = written.replace("\\", "/")
    ends = [len(text), *(colon.start() for colon in re.finditer(":", text))]
    for end, start in product(ends, (Path(), folder)):
        if os.path.isfile(file := start / text[:end]):  # noqa: PTH113
            return _absolute(file, text[end:])
    return Path(normalize("NFC", text))


def _absolute(file: str | Path, within: str = "") -> Path:
    """macOS writes the accents of a file's name apart from their letters."""
    return Path(normalize("NFC", os.path.realpath(file) + within))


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
