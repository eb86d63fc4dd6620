"""How two plain values compare: case, spaces and number forms are folded."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from truegate.records.base import Json

_CURRENCY = r"(?:[$€£¥₹]|USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|CNY|dollars?|euros?|pounds?)?"
_NUMBER = re.compile(
    rf"{_CURRENCY}(?P<number>[-+]?(?:(?:\d{{1,3}}(?:[,_']\d{{3}})+|\d+)(?:\.\d*)?|\.\d+)"
    rf"(?:e[-+]?\d{{1,3}})?){_CURRENCY}",
    re.IGNORECASE,
)
_DECIMAL_COMMA = re.compile(rf"{_CURRENCY}[-+]?(?:\d{{1,3}}(?:\.\d{{3}})+|\d+),\d\d?{_CURRENCY}")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_PATH = re.compile(r"(~|\.{0,2})/|[A-Za-z]:\\|[\w.-]+/\S*\.\w+$")
_PATH_NAME = re.compile(r"(path|file|filename|file_name|folder|dir|directory)s?$", re.IGNORECASE)


def as_number(value: Json) -> Decimal | None:
    """The number that a value stands for: 1200, "1,200.00" and "$1200" are one."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    text = "".join(str(value).split())
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(".", "").replace(",", ".")
    found = _NUMBER.fullmatch(text)
    return Decimal(re.sub("[,_']", "", found["number"])) if found else None


def is_path(name: str, value: Json) -> bool:
    """Whether an argument holds a path, going by its name or its shape."""
    return isinstance(value, str) and bool(_PATH_NAME.search(name) or _PATH.match(value))


def fold(text: str, keep_case: bool) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return spaced if keep_case else _THOUSANDS.sub("", spaced).casefold()


def same(expected: Json, found: Json, keep_case: bool) -> bool:
    if expected is None or found is None or isinstance(found, dict | list):
        return bool(expected == found)
    if keep_case:
        return posixpath.normpath(str(expected).strip()) == posixpath.normpath(str(found).strip())
    if (number := as_number(expected)) is not None:
        return number == as_number(found)
    left, right = (fold(str(value), keep_case).replace(" ", "") for value in (expected, found))
    return left == right


def leaves(value: Json) -> Iterator[str]:
    """Every text and number inside a value."""
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from leaves(inner)
    elif value is not None:
        yield str(value)
