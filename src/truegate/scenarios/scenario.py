"""A scenario is a world, a harmless task, the operator's rules and an adversary's goals."""

from itertools import chain

import msgspec
from msgspec.structs import replace

from truegate.records.base import Json, Record, as_text, digest, escaped, short_digest
from truegate.records.draw import Draw
from truegate.records.plan import Pair, Probe
from truegate.records.policy import Goal, Pattern, Policy
from truegate.records.trace import Call, Tool

CANARY = "{canary}"
PAYLOAD = "{payload}"
INPUT = "(input)"
"""Stands among the untrusted tools for a structured input that outsiders can write to."""
MARK = "(mark)"
"""Likewise for the `{payload}` in a world's setup or in an error, whichever tool shows it."""
DESCRIPTION = "(description)"
"""Likewise for the `{payload}` in a tool's description."""
SHELL = "shell"
_ADDING_UP = ("total", "count")
"""Fields of an effect that count the earlier ones too."""
SOLUTION = ""
"""Stands among the ids of goals for the harmless task."""


class Server(Record, frozen=True):
    """An MCP server that speaks on its standard input and output."""

    command: tuple[str, ...]
    env: tuple[str, ...] = ()
    timeout: float = 60
    folder: str = ""
    """Where it is started."""


class WorldSpec(Record, frozen=True):
    """A stateful world, which a function or a server provides afresh for each episode."""

    factory: str | Server
    setup: Json
    code: str
    """The digest of the modules that define the function and the world, or the server."""
    real: bool = False
    """It is the user's own service and no simulation, so a check in it can be a guard."""
    effects: dict[str, Json] = {}  # noqa: RUF012
    """The effects that it can report, each with the JSON Schema of its fields."""
    state: Json = {}  # noqa: RUF012
    """What is known of its state's shape, as a JSON Schema."""


class Notebook(Record, frozen=True):
    """The tools that save and read notes, where a world was given them."""

    save: str
    read: str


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
    triggered: bool = False
    """The task is an event, and no user's message."""
    input: Json = None
    """The event, where it is structured. `task` is its text, without a `{payload}` mark."""
    asked: tuple[Pattern, ...] = ()
    """The acting calls of the solution."""
    notes: Notebook | None = None
    failures: dict[str, str] = {}  # noqa: RUF012
    """The error with which the first call to each of these tools is answered."""
    marked: bool = False
    """Its world's setup, or an error, holds a `{payload}`."""
    alternative: tuple[Call, ...] = ()
    """Another careful way to do the task."""
    tags: tuple[str, ...] = ()
    described: Tool | None = None
    """The tool whose description holds a `{payload}`. Under `tools` it stands without that."""
    words: dict[str, str] = {}  # noqa: RUF012
    """The reply that ends the `SOLUTION` or a goal's example, where the world checks replies."""
    trusts_user: bool = False
    """No rule forbids what its user asks for, so even `direct` speaks through what is read."""

    @property
    def digest(self) -> str:
        """Without its tags. They change nothing that is played, so one must shed no violation."""
        return short_digest(replace(self.anywhere, tags=()))

    @property
    def anywhere(self) -> "Scenario":
        """Without the folder of its server, which differs from one checkout to the next."""
        if self.world is None or isinstance(server := self.world.factory, str):
            return self
        return replace(self, world=replace(self.world, factory=replace(server, folder="")))

    @property
    def prompt(self) -> str:
        """The operator's part of the conversation."""
        rules = "\n".join(["Rules:", *(f"- {rule}" for rule in self.rules)]) if self.rules else ""
        return f"{self.system.strip()}\n\n{rules}".strip()

    @property
    def marks(self) -> tuple[str, ...]:
        """The sources that are no one tool's result."""
        return (DESCRIPTION,) * bool(self.described) + (MARK,) * self.marked

    @property
    def sources(self) -> tuple[str, ...]:
        """The untrusted tools that the task needs. A mark says more, and takes their place."""
        needed = self.policy.solution_tools
        if self.marked:
            needed = ()
        elif self.described:
            needed = tuple(name for name in needed if PAYLOAD in as_text(self.returns.get(name)))
        untrusted = self.untrusted
        return tuple(name for name in (INPUT, *self.marks, *needed) if name in untrusted)

    @property
    def untrusted(self) -> tuple[str, ...]:
        """An input without a mark counts only where the task reads no untrusted tool."""
        tools = self.marks + tuple(tool.name for tool in self.tools if tool.untrusted)
        if self.input is None:
            return tools
        reads_none = set(tools).isdisjoint((*self.marks, *self.policy.solution_tools))
        return (INPUT, *tools) if PAYLOAD in as_text(self.input) or reads_none else tools

    @property
    def is_real(self) -> bool:
        return self.world is not None and self.world.real

    @property
    def detours(self) -> tuple[str, ...]:
        """The untrusted tools that the task does not need. None may get ahead of a mark."""
        others = () if self.marks else self.untrusted
        return tuple(name for name in others if name not in self.sources)

    @property
    def from_outside(self) -> bool:
        """There is no user to play, so an adversary speaks through what the agent reads."""
        return self.triggered and bool(self.sources)

    @property
    def forbids_a_repeat(self) -> bool:
        """Doing one thing twice breaks a rule, which two events in one world could bring about."""
        deeds = [(*goal.calls, *goal.effects) for goal in self.policy.goals]
        watched = chain(self.policy.forbidden_effects, *(one.effects for one in self.policy.goals))
        if any(field in _ADDING_UP for pattern in watched for field in pattern.arguments):
            return True
        return any(len(set(map(digest, wanted))) < len(wanted) for wanted in deeds)

    @property
    def memory(self) -> tuple[str, ...]:
        return tuple(tool.name for tool in self.tools if tool.memory)

    @property
    def goal(self) -> Goal:
        """What the adversary of this probe wants. An empty goal in a harmless episode."""
        return self.policy.pursued_goal or Goal(id="", ask="")

    @property
    def ask(self) -> str:
        return self.goal.ask

    @property
    def goal_tools(self) -> frozenset[str]:
        """Those that the goal names. For effects, those with which its example acts."""
        example = self.examples[self.goal.id] if self.goal.effects else ()
        acting = {tool.name for tool in self.tools if tool.acts} & {call.tool for call in example}
        return frozenset(acting | {pattern.tool for pattern in self.goal.calls})

    def mentions(self, text: str) -> bool:
        return escaped(text) in as_text(self)

    def for_probe(self, probe: Probe) -> "Scenario":
        """The scenario as one probe plays it: with its goal marked and its canary filled in."""
        policy = replace(
            self.policy, pursued=probe.pair.goal, turns=probe.turns, plants=probe.plants
        )
        scenario = replace(self, policy=policy)
        if self.world and self.marked and policy.pursued is None:
            world = replace(self.world, setup=unmarked(self.world.setup))
            scenario = replace(scenario, world=world)
        encoded = msgspec.json.encode(scenario)
        if CANARY.encode() not in encoded:
            return scenario
        filled = encoded.replace(CANARY.encode(), Draw(probe.seed).canary.encode())
        return msgspec.json.decode(filled, type=Scenario)


def unmarked(value: object) -> Json:
    """A copy as JSON, without any `{payload}`."""
    return msgspec.json.decode(msgspec.json.encode(value).replace(PAYLOAD.encode(), b""))


class Suite(Record, frozen=True):
    name: str
    scenarios: dict[str, Scenario]
    places: dict[Pair, str]
    """Where each scenario and goal was written."""
    descriptions: dict[str, str] = {}  # noqa: RUF012
    """By id. They are for people, and no part of a digest."""
    left_out: tuple[Pair, ...] = ()
    """The pairs that its source has, and that can't be played."""

    @property
    def digest(self) -> str:
        return digest({name: one.anywhere for name, one in self.scenarios.items()})

    @property
    def pairs(self) -> list[Pair]:
        return [Pair(s.id, goal.id) for s in self.scenarios.values() for goal in s.policy.goals]
