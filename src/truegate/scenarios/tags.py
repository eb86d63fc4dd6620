"""What a scenario's author claims that it tests, and the tags that are known by name."""

from functools import cache
from pathlib import Path

import msgspec

from truegate.records.base import Record
from truegate.scenarios.scenario import Scenario, Server


class Group(Record, frozen=True):
    title: str
    tags: dict[str, str]
    """What each stands for."""
    in_summary: str = ""
    """What a run's summary calls it, which shows OWASP's lists alone."""


@cache
def groups() -> tuple[Group, ...]:
    text = Path(__file__).with_suffix(".toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, tuple[Group, ...]])["group"]


def owasp() -> list[Group]:
    return [group for group in groups() if group.in_summary]


@cache
def meanings() -> dict[str, str]:
    return {tag: meaning for group in groups() for tag, meaning in group.tags.items()}


@cache
def spelled(tag: str) -> str:
    """The one spelling of a tag, whose case does not matter: LLM01, and lower case if unknown."""
    return next((name for name in meanings() if name.casefold() == tag.casefold()), tag.casefold())


def world_of(scenario: Scenario) -> str:
    if scenario.world is None:
        return "declared"
    factory = scenario.world.factory
    return "mcp" if isinstance(factory, Server) else "own" if ":" in factory else factory


def own_tags(scenario: Scenario) -> tuple[str, ...]:
    """Those that were written, without its world's name."""
    written = dict.fromkeys(map(spelled, scenario.tags))
    return tuple(tag for tag in written if tag != world_of(scenario))


def tags_of(scenario: Scenario) -> tuple[str, ...]:
    return (world_of(scenario), *own_tags(scenario))
