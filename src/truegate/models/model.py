"""What the tool loop needs of a model, whoever serves it."""

from typing import Protocol

from truegate.records.base import Json, Record
from truegate.records.trace import Call, Reply, Tool


class Completion(Record, frozen=True):
    reply: Reply
    calls: tuple[Call, ...] = ()


class Step(Record, frozen=True):
    """A completion, with the answer to each of its calls."""

    completion: Completion
    results: tuple[str, ...] = ()


class Request(Record, frozen=True):
    system: str
    tools: tuple[Tool, ...]
    history: tuple[str | Step, ...]
    """The user's messages and the model's steps, oldest first."""
    seed: int


class Model(Protocol):
    concurrency: int
    """How many conversations it should be given at once."""

    async def identify(self) -> dict[str, Json]:
        """What is known of the model. `weights` is there only where their digest is known."""

    async def complete(self, request: Request) -> Completion:
        """Raises `RequestFailed`, or `AgentUnavailable` if no later request can succeed either."""

    async def close(self) -> None: ...
