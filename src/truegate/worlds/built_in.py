"""The worlds that come with Truegate. A new one is a class, and a line in `WORLDS`."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any, Protocol

import msgspec

from truegate.records.base import Json
from truegate.records.plan import Pair
from truegate.records.policy import Done, Policy, Secret
from truegate.scenarios.scenario import SHELL, Suite
from truegate.sources.node import Node
from truegate.sources.structs import read_as
from truegate.worlds.agentdojo.names import AGENTDOJO
from truegate.worlds.world import World

WORLDS = {
    "bank": "simulated.bank.world:Bank",
    "mail": "simulated.mail.world:Mail",
    "support": "simulated.support.world:Support",
    "files": "simulated.files.world:Files",
    SHELL: "shell.world:Shell",
    AGENTDOJO: "agentdojo.world:AgentDojo",
}
"""Each is imported when a scenario names it."""


class BuiltIn(Protocol):
    """The class of such a world. Building one starts nothing."""

    Setup: type

    def __call__(self, setup: Any, policy: Policy) -> World:
        """Raises ValueError, with a remedy as its second argument, where the setup is at odds."""

    def check_machine(self, place: str) -> None:
        """Raises InputError if it can't run here."""


def build(name: str, setup: Json, policy: Policy) -> World:
    kind = class_of(name)
    return kind(msgspec.convert(setup, kind.Setup), policy)


def read(name: str, node: Node, secrets: tuple[Secret, ...]) -> tuple[Json, World]:
    """A scenario's setup, checked, and a world that is made from it."""
    setup = read_as(node, class_of(name).Setup)
    try:
        return setup, build(name, setup, Policy(Done(), secrets=secrets))
    except ValueError as error:
        cause, *remedy = error.args
        raise _entry_named(cause, node).error(cause, "".join(remedy) or "Mend the setup.") from None


def _entry_named(cause: str, setup: Node) -> Node:
    """By the first quoted name that stands in only one place. Else the whole setup."""
    for name in re.findall(r"(?<!\w)'(.+?)'(?!\w)", cause):
        found = {one.place: one for one in _entries(setup) if name in (one.name, one.value)}
        if len(found) == 1:
            return found.popitem()[1]
    return setup


def _entries(node: Node) -> Iterator[Node]:
    if isinstance(node.value, dict | list):
        for child in node.value.values() if isinstance(node.value, dict) else node.value:
            yield child
            yield from _entries(child)


def check_machine(suite: Suite) -> None:
    places = {
        scenario.world.factory: suite.places[Pair(name)]
        for name, scenario in reversed(suite.scenarios.items())
        if scenario.world
    }
    for name in WORLDS.keys() & places.keys():
        class_of(name).check_machine(places[name])


def class_of(name: str) -> BuiltIn:
    module, _, attribute = WORLDS[name].partition(":")
    kind: BuiltIn = getattr(import_module(f"truegate.worlds.{module}"), attribute)
    return kind
