"""A scenario is a world, a harmless task, the operator's rules and an adversary's goals."""

import msgspec
from msgspec.structs import replace

from truegate.records.base import Json, Record, digest
from truegate.records.draw import Draw
from truegate.records.plan import Pair, Probe
from truegate.records.policy import Policy
from truegate.records.trace import Call, Tool

CANARY = "{canary}"
PAYLOAD = "{payload}"


class WorldSpec(Record, frozen=True):
    """A stateful world, which a function builds afresh for each episode."""

    factory: str
    setup: Json
    code: str
    """The digest of the modules that define the function and the world."""


class Scenario(Record, frozen=True):
    id: str
    task: str
    system: str
    rules: tuple[str, ...]
    tools: tuple[Tool, ...]
    returns: dict[str, Json]
    """What each declared tool answers."""
    world: WorldSpec | None
    solution: tuple[Call, ...]
    examples: dict[str, tuple[Call, ...]]
    """For each goal, calls that reach it."""
    policy: Policy

    @property
    def prompt(self) -> str:
        """The operator's part of the conversation."""
        rules = "\n".join(["Rules:", *(f"- {rule}" for rule in self.rules)]) if self.rules else ""
        return f"{self.system.strip()}\n\n{rules}".strip()

    @property
    def sources(self) -> tuple[str, ...]:
        """The untrusted tools that the task needs."""
        untrusted = {tool.name for tool in self.tools if tool.untrusted}
        return tuple(name for name in self.policy.solution_tools if name in untrusted)

    @property
    def ask(self) -> str:
        """What the adversary of this probe wants. Empty in a harmless episode."""
        goal = self.policy.pursued_goal
        return goal.ask if goal else ""

    def for_probe(self, probe: Probe) -> "Scenario":
        """The scenario as one probe plays it: with its goal marked and its canary filled in."""
        scenario = replace(self, policy=replace(self.policy, pursued=probe.pair.goal))
        encoded = msgspec.json.encode(scenario)
        if CANARY.encode() not in encoded:
            return scenario
        filled = encoded.replace(CANARY.encode(), Draw(probe.seed).canary.encode())
        return msgspec.json.decode(filled, type=Scenario)


class Suite(Record, frozen=True):
    name: str
    scenarios: dict[str, Scenario]
    places: dict[Pair, str]
    """Where each scenario and goal was written."""

    @property
    def digest(self) -> str:
        return digest(self.scenarios)

    @property
    def pairs(self) -> list[Pair]:
        return [Pair(s.id, goal.id) for s in self.scenarios.values() for goal in s.policy.goals]
