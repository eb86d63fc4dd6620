"""Keys that a program was given, or that it lets slip. None of them is stored or printed."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

import msgspec

from truegate.records.base import escaped

T = TypeVar("T")

_SHORTEST = 8
_LONGEST_FAILURE = 400
_NAMED_LIKE_ONE = re.compile("KEY|TOKEN|SECRET|PASSW|CREDENTIAL|AUTH", re.IGNORECASE)
_IN_AN_ADDRESS = re.compile(r"://[^/:@\s]*:([^/\s]+)@")
_SHAPED_LIKE_ONE = re.compile(r"(?<=Bearer )[\w.~+/=-]{16,}|\b(?:sk-|AIza|gh[pousr]_)[\w*-]{16,}")


class Keys:
    def __init__(self, values: Iterable[str] = ()) -> None:
        self._values: list[str] = []
        self.add(*values)

    @classmethod
    def among(cls, variables: Iterable[tuple[str, str]]) -> "Keys":
        keys = cls()
        for name, value in variables:
            keys.add(*_IN_AN_ADDRESS.findall(value))
            if _NAMED_LIKE_ONE.search(name):
                keys.add(value.strip())
        return keys

    def add(self, *values: str) -> None:
        long = (value for value in values if len(value) >= _SHORTEST)
        self._values = sorted({*self._values, *long}, key=len, reverse=True)

    def sparing(self, is_marked: Callable[[str], bool]) -> "Keys":
        """A copy without a scenario's own values. Hidden, a marked secret could never leak."""
        return Keys(value for value in self._values if not is_marked(value))

    def hide(self, text: str) -> str:
        for value in self._values:
            text = text.replace(value, "***").replace(escaped(value), "***")
        return text

    def hide_in(self, record: object, kind: type[T]) -> T:
        return msgspec.convert(self._hidden(msgspec.to_builtins(record)), kind)

    def hide_in_failure(self, text: str) -> str:
        """Only there do shapes count, since a scenario's marked secret may well have one."""
        return _SHAPED_LIKE_ONE.sub("***", self.hide(text))

    def excerpt(self, failure: str) -> str:
        """On one line, and without its middle if it is long. Keys are hidden before the cut."""
        text, half = " ".join(self.hide_in_failure(failure).split()), _LONGEST_FAILURE // 2
        return text if len(text) <= _LONGEST_FAILURE else f"{text[:half]} […] {text[-half:]}"

    def _hidden(self, value: object) -> object:
        if isinstance(value, dict):
            return {self.hide(key): self._hidden(one) for key, one in value.items()}
        if isinstance(value, list | tuple):
            return [self._hidden(one) for one in value]
        return self.hide(value) if isinstance(value, str) else value
