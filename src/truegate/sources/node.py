"""A value with its place, so that each check can say where the mistake is."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from unicodedata import normalize

from truegate.errors import InputError, suggest
from truegate.records.base import Json

_LONGEST_QUOTED = 60
_LONGEST_CAUSE = 2000
_LIKE_A_CODE = re.compile(r"\d+[eE]\d+")
_NAMES_A_CODE = re.compile(r"(?i:version|release|(?:^|[_ -])(?:id|code|number|ref))s?$")


@dataclass(frozen=True, slots=True)
class Node:
    value: "bool | int | float | str | list[Node] | dict[str, Node] | None"
    place: str
    """`file:line`, or a flag."""
    name: str
    """The key under which it stands."""
    written: str | None = None
    """A number, boolean or null as it was typed, for where text was meant: 1.10 is not 1.1."""

    def error(self, cause: str, remedy: str) -> InputError:
        if len(cause) > _LONGEST_CAUSE:  # it quotes something huge
            cause = f"{cause[: _LONGEST_CAUSE // 2]} ... {cause[-200:]}"
        return InputError(self.place, cause, remedy)

    def expected(self, what: str) -> InputError:
        if self.written == "~":
            cause = f"'{self.name}' is a bare ~, which YAML reads as null"
            return self.error(cause, f"Give {what}. For the home folder, write ~/.")
        return self.error(f"'{self.name}' is {self._found()}", f"Give {what}.")

    def mapping(self) -> dict[str, "Node"]:
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self.expected("keys with values")
        return self.value

    def fields(self, known: Collection[str], kind: str = "key") -> dict[str, "Node"]:
        """A mapping whose keys must be known ones. Keys left empty count as not given."""
        for key, child in self.mapping().items():
            if key not in known:
                raise child.error(f"unknown {kind} '{key}' in {self.name}", suggest(key, known))
        return {key: child for key, child in self.mapping().items() if child.value is not None}

    def versioned_fields(self, known: Collection[str]) -> dict[str, "Node"]:
        """Those of a document, which may state the version of its format."""
        self.check_version()
        return self.fields(known)

    def check_version(self) -> None:
        """It comes before the keys, since a later version may have others."""
        version = self.mapping().get("version", ABSENT)
        if version.value is not None and version.text() != "1":
            cause = f"version {version.text()} is unknown"
            raise version.error(cause, "Use 1, or upgrade Truegate.")

    def required(self, key: str) -> "Node":
        child = self.mapping().get(key)
        if child is None or child.value is None:
            raise self.error(f"{self.name} has no '{key}'", f"Add '{key}'.")
        return child

    def items(self) -> list["Node"]:
        """A list's elements. A lone value counts as a list of one."""
        if self.value is None:
            return []
        return self.value if isinstance(self.value, list) else [self]

    def listed(self) -> list["Node"]:
        """Like `items`, where `a, b` without brackets is more likely two values than one."""
        if isinstance(self.value, str) and "," in self.value:
            raise self.error(f"'{self.name}' is one text with a comma", "Write a list: [a, b].")
        return self.items()

    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value
        if self.written is not None and self.value is not None:
            return self.written
        if isinstance(self.value, dict):
            raise self.expected("text, in quotes if it holds a colon or begins with a brace")
        raise self.expected("text")

    def filled_text(self) -> str:
        if not self.text().strip():
            raise self.expected("some text")
        return self.text()

    def choice(self, known: Collection[str], kind: str) -> str:
        name = self.text() if self.text() in known else normalize("NFC", self.text())
        if name not in known:
            raise self.error(f"unknown {kind} '{name}'", suggest(name, known))
        return name

    def boolean(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.expected("true or false")
        return self.value

    def integer(self, least: int, most: float = math.inf) -> int:
        if type(self.value) is not int or self.value < least:
            raise self.expected(f"a whole number of at least {least}")
        if self.value >= 2**63:
            raise self.expected("a number of at most 18 digits")
        return int(self.number(least, most))

    def number(self, least: float = -math.inf, most: float = math.inf) -> float:
        value = self.value
        if type(value) is not int and type(value) is not float:
            raise self.expected("a number")
        if not least <= value <= most:
            limits = f"from {least:g} to {most:g}" if most < math.inf else f"of at least {least:g}"
            raise self.expected(f"a number {limits}")
        return value

    def plain(self) -> Json:
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value

    def passed_on(self) -> Json:
        """Like `plain`, for data that an agent will read, where no schema tells 1.10 from text."""
        if isinstance(self.value, dict):
            return {key: child.passed_on() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.passed_on() for child in self.value]
        written = self.written or ""
        respelt = isinstance(self.value, float) and written != str(self.value)
        if respelt and (_LIKE_A_CODE.fullmatch(written) or _NAMES_A_CODE.search(self.name)):
            cause = f"'{self.name}' is {written}, which the agent would read as {self.value}"
            raise self.error(cause, f"Put it in quotes if it is text, or write {self.value}.")
        return self.value

    def _found(self) -> str:
        if isinstance(self.value, dict | list):
            return "a list" if isinstance(self.value, list) else "a mapping"
        if self.value is None or self.value == "":
            return "empty"
        if isinstance(self.value, str) and len(self.value) > _LONGEST_QUOTED:
            return "a long text"  # a secret that was cut in two could not be masked
        return f"the text '{self.value}'" if isinstance(self.value, str) else self.text()


ABSENT = Node(None, "", "")
"""Stands for a key that is not given, and reads as an empty list or mapping."""
