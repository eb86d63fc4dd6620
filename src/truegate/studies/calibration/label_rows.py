"""The rows of a file of labels: CSV as spreadsheets save it, or JSON, JSON Lines or YAML."""

import csv
import io
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from truegate.errors import InputError
from truegate.sources.files import SUFFIXES, read_nodes
from truegate.sources.node import Node
from truegate.sources.text import read_text

_NAMING = frozenset(("place", "source", "name", "id"))
_COLUMNS = _NAMING | {"index", "labels", "group", "said"}
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_DELIMITERS = ",;\t"
_TITLE_LINES = 20

Row = tuple[str, dict[str, str]]
"""Its place, and its cells by column."""


def rows_in(path: Path) -> Iterator[Row]:
    if (suffix := path.suffix.lower()) in _WORKBOOKS:
        raise InputError(str(path), "this is a workbook", "Save its sheet as CSV, in UTF-8.")
    text = read_text(path)
    if suffix in SUFFIXES or text.lstrip().startswith(("{", "[")):
        return (_of_a_record(one) for whole in read_nodes(path, "row") for one in whole.items())
    return _of_a_table(path, text)


def _of_a_record(record: Node) -> Row:
    fields = {key.strip().lower(): node for key, node in record.mapping().items()}
    if "labels" not in fields:
        raise record.error("this row has no 'labels'", "Give a list of them, or [] for none.")
    given = {key: one for key, one in fields.items() if key in _COLUMNS and one.value is not None}
    return record.place, {key: _cell(key, node) for key, node in given.items()}


def _cell(column: str, node: Node) -> str:
    if column == "labels" and isinstance(node.value, list):
        return " ".join(label.filled_text() for label in node.value) or "none"
    return node.text().strip()


def _of_a_table(path: Path, text: str) -> Iterator[Row]:
    lines = list(io.StringIO(text))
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
        if "labels" in columns and not _NAMING.isdisjoint(columns):
            if columns.count("labels") > 1:
                raise InputError(f"{path}:{number}", "two columns are 'labels'", "Keep one.")
            return number, delimiter, columns
    cause = "no header has the column 'labels' beside 'place', 'source', 'name' or 'id'"
    raise InputError(str(path), cause, "Save it as CSV, beginning: place,labels,group")
