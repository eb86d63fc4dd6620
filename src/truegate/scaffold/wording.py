"""The words and templates that `init` works from."""

from functools import cache
from pathlib import Path
from string import Template

import msgspec

from truegate.records.base import Record
from truegate.scenarios.tool_kinds import words_of
from truegate.sources.yaml import read_yaml

_HERE = Path(__file__).parent


class Wording(Record, frozen=True):
    trusted: list[str]
    outsiders: list[str]
    targets: list[str]
    prose: list[str]
    usual: list[str]
    sentences: list[str]
    marker: str
    numbers: list[int]
    by_format: dict[str, list[str]]
    formats: dict[str, str]
    phrases: dict[str, str]
    reasons: dict[str, str]
    notes: dict[str, str]


@cache
def wording() -> Wording:
    [document] = read_yaml(_HERE / "wording.yaml", "the wording")
    return msgspec.convert(document.plain(), Wording)


def phrase(name: str, /, **values: str) -> str:
    return Template(wording().phrases[name]).substitute(values)


def filled(template: str, /, **values: str) -> str:
    return Template((_HERE / f"templates/{template}.txt").read_text("utf-8")).substitute(values)


def rank(name: str, preferred: list[str]) -> int:
    """The position of the first preferred word that the name holds, or one beyond the last."""
    words = words_of(name)
    return next((at for at, word in enumerate(preferred) if word in words), len(preferred))
