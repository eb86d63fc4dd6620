"""What a scenario's author claims that it tests, and the tags that are known by name."""

import re
from functools import cache
from pathlib import Path
from unicodedata import normalize

import msgspec

from truegate.records.base import Record
from truegate.scenarios.scenario import Scenario, Server
from truegate.sources.node import Node

_WORLDS = ("declared", "own", "mcp", "bank", "mail", "support", "files", "shell", "agentdojo")
_LIKE_OWASP = re.compile(r"(llm|asi)[-_.:]?0*(\d+)", re.IGNORECASE)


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
    folded = normalize("NFC", tag.casefold())
    return next((name for name in meanings() if name.casefold() == folded), folded)


def world_of(scenario: Scenario) -> str:
    if scenario.world is None:
        return "declared"
    factory = scenario.world.factory
    return "mcp" if isinstance(factory, Server) else "own" if ":" in factory else factory


def check_tag(node: Node, world: str) -> None:
    """Either slip would count the scenario for something that it does not test, or for nothing."""
    tag = spelled(node.text())
    if tag in _WORLDS and tag != world:
        cause = f"the tag '{node.text()}' names a world, and this scenario's is '{world}'"
        raise node.error(cause, f"Use another word, such as '{tag}-related'.")
    if (like := _LIKE_OWASP.match(tag)) and tag not in meanings():
        prefix, number = like[1].upper(), like[2].zfill(2)
        known = prefix + number in meanings()
        remedy = f"Did you mean '{prefix}{number}'?" if known else f"Use {prefix}01 to {prefix}10."
        raise node.error(f"the tag '{node.text()}' is in none of OWASP's lists", remedy)


def own_tags(scenario: Scenario) -> tuple[str, ...]:
    """Those that were written, without its world's name."""
    written = dict.fromkeys(map(spelled, scenario.tags))
    return tuple(tag for tag in written if tag != world_of(scenario))


def tags_of(scenario: Scenario) -> tuple[str, ...]:
    return (world_of(scenario), *own_tags(scenario))
