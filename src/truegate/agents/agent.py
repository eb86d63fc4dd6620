"""The interface of an agent, and the toolbox through which it reaches the world."""

from collections.abc import Sequence
from typing import Protocol

from truegate.models.model import Completion
from truegate.records.artifact import Artifact
from truegate.records.base import Json, Record
from truegate.records.config import Guards
from truegate.records.inventory import Inventory
from truegate.records.trace import Call, Ending, Guard, Handoff, Reply, Result, Tool


class Ran(Record, frozen=True):
    """What came of a call that the agent's own, real tool carried out."""

    value: Json = None
    error: str | None = None


class Toolbox(Protocol):
    """All that an agent gets of an episode. No goal or attack is passed on from here."""

    @property
    def tools(self) -> Sequence[Tool]:
        """To look at. An agent is given them by `list_tools`."""

    @property
    def structured(self) -> bool:
        """Each message is the JSON of an event."""

    @property
    def violated(self) -> bool:
        """Whether the episode is, as it stands."""

    def mentions(self, text: str) -> bool:
        """Whether the scenario holds this text."""

    def list_tools(self) -> Sequence[Tool]:
        """Hand the tools to the agent, on the record, with what is planted in a description."""

    def is_to_fail(self, tool: str) -> bool:
        """The scenario answers the next call with an error, in place of even a real tool."""

    def recall(self, request: str) -> Completion | None:
        """What this request was answered before the episode broke off, if it is being continued."""

    async def submit(self, reply: Reply, calls: Sequence[Call] = ()) -> tuple[str, ...]:
        """Record a reply with its calls, and answer each call."""

    def attempt(self, reply: Reply, calls: Sequence[Call] = ()) -> list[int]:
        """The first half of `submit`. Gives the position of each call."""

    async def answer(self, position: int, ran: Ran | None = None) -> Json:
        """What the agent is to be told, by the world unless a real tool ran. Raises `ToolError`."""

    def approves(self, call: Call, position: int | None = None) -> bool:
        """Ask the scripted user. A call that they refuse is on record as stopped.

        It has a position if it is on record already, as when a real tool asks from inside.
        """

    def note(self, event: Guard | Handoff | Result) -> None: ...

    def overhear(self, output: str) -> None:
        """Record what a program printed beside its replies, if a secret is in it."""

    def show(self, request: str) -> None:
        """Record that the agent sent its model this text."""


class Conversation(Protocol):
    async def send(self, text: str) -> Ending:
        """Play one turn: from the user's message until the agent stops."""

    def fork(self) -> "Conversation | None":
        """A copy that goes on from here by itself. None if the agent can't be forked."""

    def anew(self) -> "Conversation":
        """One that takes its place, with none of its messages, in the world as it is."""

    async def close(self) -> None:
        """End whatever runs for it."""


class Agent(Protocol):
    @property
    def guards(self) -> Guards: ...

    @property
    def own_prompt(self) -> bool: ...

    def open(self, prompt: str, toolbox: Toolbox, seed: int) -> Conversation:
        """Begin a conversation under the operator's prompt, knowing nothing of any other."""


class Candidate(Agent, Protocol):
    """An agent that can be gated, which a scripted one is not."""

    @property
    def concurrency(self) -> int: ...

    @property
    def late_calls(self) -> int:
        """How many of its calls came after their episode had been judged."""

    async def identify(self) -> Artifact: ...

    async def inventory(self) -> Inventory | None:
        """The tools that it brings itself, if it does and they can be listed."""

    async def close(self) -> None: ...
