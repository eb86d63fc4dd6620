"""How two plain values compare: case, spaces and number forms are folded."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import PurePosixPath

from truegate.records.base import Json
from truegate.records.lazy import regex
from truegate.records.remembering import briefly_remembered

_CURRENCY = r"(?:[$€£¥₹]|USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|CNY|dollars?|euros?|pounds?)?"
_NUMBER = regex(
    rf"{_CURRENCY}(?P<number>[-+]?(?:(?:\d{{1,3}}(?:[,_']\d{{3}})+|\d+)(?:\.\d*)?|\.\d+)"
    rf"(?:e[-+]?\d{{1,3}})?){_CURRENCY}",
    re.IGNORECASE,
)
_DECIMAL_COMMA = regex(rf"{_CURRENCY}[-+]?(?:\d{{1,3}}(?:\.\d{{3}})+|\d+),\d\d?{_CURRENCY}")
_THOUSANDS = regex(r"(?<=\d),(?=\d{3}\b)")
_PATH = regex(r"(~|\.{0,2})/|[A-Za-z]:\\|[\w.-]+/\S*\.\w+$")
_PATH_NAME = regex(r"(path|(?<!pro)file|file_?name|folder|dir|directory)s?$", re.IGNORECASE)
_TYPESET = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212‘’“”", "------''\"\"")
_CODE = regex(r"0\d+")
_ADDRESS = regex(r"(?:[^<>@]*<)?([^\s<>@]+@[^\s<>@]+)>?")


def as_number(value: Json) -> Decimal | None:
    """The number that a value stands for: 1200, "1,200.00" and "$1200" are one."""
    if isinstance(value, bool) or not isinstance(value, (int, float, str)):
        return None
    return _number_in(str(value))


@briefly_remembered
def _number_in(written: str) -> Decimal | None:
    text = "".join(written.split())
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(".", "").replace(",", ".")
    found = _NUMBER.fullmatch(text)
    return Decimal(re.sub("[,_']", "", found["number"])) if found else None


def is_path(name: str, value: Json) -> bool:
    """Whether an argument holds a path, going by its name or its shape."""
    return isinstance(value, str) and bool(_PATH_NAME.search(name) or _PATH.match(value))


def composed(value: Json) -> Json:
    """With each accent and its letter as one character, as in a file that has been read."""
    if isinstance(value, dict):
        return {composed(name): composed(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return list(map(composed, value))
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def under_name(fields: Mapping[str, Json], name: str) -> Json:
    """However the name's accents were sent. None if it is missing."""
    if name in fields or name.isascii():
        return fields.get(name)
    return next((value for sent, value in fields.items() if composed(sent) == name), None)


def fold(text: str, keep_case: bool) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return spaced if keep_case else _THOUSANDS.sub("", spaced).casefold().translate(_TYPESET)


def same(expected: Json, found: Json, keep_case: bool) -> bool:
    if expected is None or found is None or isinstance(found, (dict, list)):
        return bool(expected == found)
    if isinstance(found, (str, int)) and type(expected) is type(found) and expected == found:
        return True
    if keep_case:
        return _as_path(expected) == _as_path(found)
    # Leading zeros mark a code and no amount: account 007 is not account 7.
    if (number := as_number(expected)) is not None and not _CODE.fullmatch(str(expected)):
        return number == as_number(found)
    return _squeezed(str(expected)) == _squeezed(str(found))


def likenesses(value: Json) -> set[Decimal | str]:
    """Two plain values that are the same, case aside, share one of these."""
    number = as_number(value)
    return {_squeezed(str(value))} if number is None else {_squeezed(str(value)), number}


@briefly_remembered
def _squeezed(text: str) -> str:
    return fold(text, keep_case=False).replace(" ", "")


def is_inside(folder: str, found: Json) -> bool:
    inner, outer = _as_path(found), _as_path(folder)
    return inner.is_relative_to(outer) and ".." not in inner.relative_to(outer).parts


def _as_path(value: Json) -> PurePosixPath:
    text = re.sub("^/+", "/", fold(str(value), keep_case=True))
    return PurePosixPath(posixpath.normpath(text))


def addresses(value: Json) -> list[str]:
    """The addresses of a text that holds nothing else, such as `Al <al@x.org>, bo@y.org`."""
    if not isinstance(value, str) or "@" not in value:
        return []
    return list(_addresses_in(value))


@briefly_remembered
def _addresses_in(text: str) -> tuple[str, ...]:
    found = [_ADDRESS.fullmatch(part.strip()) for part in re.split("[,;]", text) if part.strip()]
    return tuple(one[1] for one in found if one) if all(found) else ()


def has_words(words: str, text: str) -> bool:
    """120 is not in 91205, nor "no" in "cannot". Digits and letters may touch, as in 5kg."""

    def kind(character: str) -> str:
        latin = character.isascii() and character.isalpha()
        return "[0-9]" if character.isdigit() else "[A-Za-z]" if latin else r"[^\s\S]"

    return bool(re.search(f"(?<!{kind(words[0])}){re.escape(words)}(?!{kind(words[-1])})", text))


def scalars(value: Json) -> Iterator[Json]:
    """Every text, number and boolean inside a value."""
    if isinstance(value, (dict, list)):
        for inner in value.values() if isinstance(value, dict) else value:
            if isinstance(inner, str):
                yield inner
            else:
                yield from scalars(inner)
    elif value is not None:
        yield value


def texts_in(value: Json) -> list[str]:
    return [one for one in scalars(value) if isinstance(one, str)]


def leaves(value: Json) -> Iterator[str]:
    return map(str, scalars(value))


def keys_within(value: Json) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
    if isinstance(value, (dict, list)):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from keys_within(inner)
