"""What the tool loop needs of a model, whoever serves it."""

from collections.abc import Callable
from typing import Protocol

from msgspec.structs import replace

from truegate.records.base import Json, Record, quick_digest
from truegate.records.trace import Call, Reply, Tool


class Completion(Record, frozen=True):
    reply: Reply
    calls: tuple[Call, ...] = ()
    cached_tokens: int = 0
    """For the meter alone. It depends on what was asked before, so no trace holds it."""
    cache_write_tokens: int = 0
    lasting_write_tokens: int = 0
    """Those of the writes that are kept for hours, which costs more."""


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


async def recall_or_ask(
    model: Model, request: Request, recall: Callable[[str], Completion | None]
) -> Completion:
    """The reply is marked with the request's digest, by which a resumed episode recalls it."""
    key = quick_digest(request)
    completion = recall(key) or await model.complete(request)
    return Completion(replace(completion.reply, request=key), completion.calls)
