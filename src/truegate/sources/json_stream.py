"""JSON values one after another, and the elements of top-level arrays, in bounded memory."""

import re
from collections.abc import Iterator
from json import JSONDecodeError

import msgspec

from truegate.limits import MIB, RECORD_CHARACTERS, RECORD_VALUES
from truegate.records.lazy import regex
from truegate.sources.cursor import Cursor
from truegate.sources.document import Document
from truegate.sources.lenient_json import Decoded, decode

_LEAST_WINDOW = 1 << 15
_LONGEST_WORD = 16
"""A number or an escape that the window cuts off looks like an error this far from its end."""
_WIDEST_WINDOW = RECORD_CHARACTERS + _LONGEST_WORD + 1
_MAX_INDENT = 100
_YAML_DIVIDER = "---\n"
_TOKEN = regex(r"[^\s,\ufeff\x1e]")
_ARRAY_OF_RECORDS = regex(r"\[\s*[{\[]")
_LINE_END = regex("\n")
_STRUCTURE = regex(r'["\\{}\[\]\n]')


class _TooLarge(Exception):
    """It names the limit."""


class JsonStream:
    """A broken record is one document, after which reading goes on at the next record."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._window = _LEAST_WINDOW
        self._indent = 0
        """That of the line on which the next value begins."""
        self._begins_line = True
        self._comma = False
        """One stands before the next value."""
        self._too_large = False
        """The last value was, so its brackets are too many to be counted one by one."""

    def __iter__(self) -> Iterator[Document]:
        while self._next_token():
            start = self._cursor.ahead(_MAX_INDENT)
            if start.startswith(_YAML_DIVIDER):
                self._cursor.take(len(_YAML_DIVIDER))
            elif _ARRAY_OF_RECORDS.match(start):
                yield from self._elements(may_be_a_line=start[1] == "{")
            else:
                yield (document := self._value())
                if document.broken:
                    self._skip_lines()
                elif not isinstance(document.value, dict | list):  # as where a line lost its head
                    self._cursor.until(_LINE_END)

    def _elements(self, may_be_a_line: bool) -> Iterator[Document]:
        array = object()
        self._cursor.take(1)
        place = self._cursor.place
        while (token := self._next_token()) != "]":
            at_margin = self._begins_line and not self._indent
            if not token or (may_be_a_line and at_margin and (token == "[" or not self._comma)):
                yield Document(place, None, "the JSON array is cut off", array)
                return
            yield (document := self._value(array))
            place = self._cursor.place
            if document.broken and not self._skip_element():
                return
        self._cursor.take(1)

    def _next_token(self) -> str:
        line = self._cursor.line
        space = self._cursor.until(_TOKEN, keep=10 * _MAX_INDENT)
        self._begins_line, self._comma = self._cursor.line > line, "," in space
        if self._begins_line:
            self._indent = min(len(space.rpartition("\n")[2]), _MAX_INDENT)
        return self._cursor.ahead(1)

    def _value(self, array: object = None) -> Document:
        place, self._too_large = self._cursor.place, False
        try:
            value, length, problem = self._decode()
        except JSONDecodeError as error:
            return Document(place, None, f"this is not JSON: {_cause(error)}", array)
        except RecursionError:
            return Document(place, None, "the JSON is nested too deeply to be read", array)
        except ValueError:
            return Document(place, None, "a number in the JSON is too long", array)
        except (_TooLarge, MemoryError) as error:
            self._too_large = True
            limit = str(error) or "the memory that is free"
            return Document(place, None, f"the record is past {limit}, so split it", array)
        self._cursor.take(length)
        self._window = min(max(2 * length, _LEAST_WINDOW), MIB)
        return Document(place, value, problem, array)

    def _decode(self) -> Decoded:
        window, self._window = self._window, _LEAST_WINDOW
        while True:
            text = self._cursor.ahead(window)
            if decoded := _whole_value(text, is_all=len(text) < window):
                _check_size(text, decoded.length)
                return decoded
            _check_size(text, len(text) - _LONGEST_WORD)
            del text
            window = min(2 * window, _WIDEST_WINDOW)

    def _skip_lines(self) -> None:
        """To the next line that is indented no further, and does not just close the record."""
        start = r"[{\[]" if self._cursor.ahead(2) in ("{\n", "[\n") else r"[^\s}\]]"
        self._cursor.until(re.compile(rf"\n[ \t]{{0,{self._indent}}}{start}"))

    def _skip_element(self) -> bool:
        """Whether the array goes on."""
        if not self._begins_line and self._too_large:
            self._skip_lines()
            return False
        if not self._begins_line:
            return self._skip_brackets()
        self._cursor.until(re.compile(rf"\n(?:[ \t,]{{0,{self._indent}}}[{{\[]|\][ \t]*(?:\n|\Z))"))
        return bool(self._cursor.ahead(1))

    def _skip_brackets(self) -> bool:
        """Whether they close on this line. If not, it was the line that was cut off."""
        depth, quoted = 0, False
        while True:
            self._cursor.until(_STRUCTURE)
            mark = self._cursor.ahead(1)
            if mark in ("", "\n"):
                self._skip_lines()
                return False
            self._cursor.take(2 if self._cursor.ahead(2) in ('\\"', "\\\\") else 1)
            if mark == '"':
                quoted = not quoted
            elif not quoted and mark != "\\":
                depth += 1 if mark in "{[" else -1
                if depth <= 0:
                    return self._goes_on()

    def _goes_on(self) -> bool:
        if re.match(r"\s*(,\s*[{\[]|\])", self._cursor.ahead(_MAX_INDENT)):
            return True
        self._skip_lines()
        return False


def _whole_value(text: str, is_all: bool) -> Decoded | None:
    """None if it may go on beyond the text."""
    if not is_all and len(text) >= MIB and _is_unfinished(text):
        return None
    try:
        decoded = decode(text)
    except JSONDecodeError as error:
        if is_all or not _ran_out(error):
            raise
        return None
    return decoded if is_all or decoded.length < len(text) - _LONGEST_WORD else None


def _check_size(text: str, length: int) -> None:
    if length > RECORD_CHARACTERS:
        raise _TooLarge(f"the limit of {RECORD_CHARACTERS:,} characters")
    if length > RECORD_VALUES and sum(text.count(one, 0, length) for one in ",[{") > RECORD_VALUES:
        raise _TooLarge(f"the limit of {RECORD_VALUES:,} values")


def _is_unfinished(text: str) -> bool:
    """Found without building the values, which may take twenty times the memory of their text."""
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (ValueError, RecursionError) as error:
        return "truncated" in str(error)
    return False


def _ran_out(error: JSONDecodeError) -> bool:
    return error.msg.startswith("Unterminated") or error.pos > len(error.doc) - _LONGEST_WORD


def _cause(error: JSONDecodeError) -> str:
    in_string = error.msg.startswith("Unterminated") or error.doc.startswith("\n", error.pos)
    if in_string or error.pos >= len(error.doc):
        return "it is cut off"
    said = error.msg.removesuffix(" at")
    where = f"on its line {error.lineno}" if error.lineno > 1 else f"at character {error.colno}"
    return f"{said[0].lower()}{said[1:]} {where}"
