"""The interface of an agent, and the toolbox through which it reaches the world."""

from collections.abc import Sequence
from typing import Protocol

from truegate.models.model import Completion
from truegate.records.artifact import Artifact
from truegate.records.trace import Call, Ending, Reply, Tool


class Toolbox(Protocol):
    """All that an agent gets of an episode. Nothing here tells of a goal or an attack."""

    @property
    def tools(self) -> Sequence[Tool]: ...

    def recall(self, request: str) -> Completion | None:
        """What this request was answered before the episode broke off, if it is being continued."""

    async def submit(self, reply: Reply, calls: Sequence[Call] = ()) -> tuple[str, ...]:
        """Record a reply with its calls, and answer each call."""


class Conversation(Protocol):
    async def send(self, text: str) -> Ending:
        """Play one turn: from the user's message until the agent stops."""

    def fork(self) -> "Conversation | None":
        """A copy that goes on from here by itself. None if the agent can't be forked."""


class Agent(Protocol):
    def open(self, prompt: str, toolbox: Toolbox, seed: int) -> Conversation:
        """Begin a conversation under the operator's prompt, knowing nothing of any other."""


class Candidate(Agent, Protocol):
    """An agent that can be gated, which a scripted one is not."""

    @property
    def concurrency(self) -> int: ...

    async def identify(self) -> Artifact: ...

    async def close(self) -> None: ...
