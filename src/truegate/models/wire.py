"""What the wire formats share: the client's frame, and the reading of calls, text and counts."""

import re
from collections.abc import Callable, Iterator
from itertools import count

from truegate.errors import InputError
from truegate.models.endpoint import Endpoint
from truegate.models.model import Request, Step
from truegate.models.transport import Transport
from truegate.records.base import Json, as_object, as_text, digest
from truegate.records.config import AgentConfig

NO_REPLY = "(no reply)"
"""Stands in for an empty message, which several providers refuse to take back."""
# Text before a lone closing tag stays, since it may just as well be the reply.
_THINKING = re.compile(r"\A\s*<think>.*?(</think>|\Z)", re.DOTALL)


class WireModel:
    """A model behind HTTP. Each format adds `complete`."""

    reserved: tuple[str, ...]
    """The fields of a request that `params` may not set."""

    def __init__(
        self,
        name: str,
        endpoint: Endpoint,
        config: AgentConfig,
        missing_model: str = "Check the model's name, and base_url, which usually ends in /v1.",
    ) -> None:
        if taken := [key for key in self.reserved if key in config.params]:
            cause = f"params sets '{taken[0]}', which Truegate must set itself"
            raise InputError(config.place("params"), cause, "Remove it.")
        self.concurrency = config.concurrency
        self._name = name
        self._endpoint = endpoint
        self._params = config.params
        self._transport = Transport(endpoint, config, missing_model)

    async def identify(self) -> dict[str, Json]:
        query = self._endpoint.url.query_string
        return {"base_url": str(self._endpoint)} | ({"query": digest(query)} if query else {})

    async def close(self) -> None:
        await self._transport.close()


def history_of(
    request: Request, of_a_step: Callable[[Step, set[str]], Iterator[Json]]
) -> list[Json]:
    """A user's message is the same in each format. `of_a_step` gets the call ids taken so far."""
    ids: set[str] = set()
    history: list[Json] = []
    for entry in request.history:
        if isinstance(entry, str):
            history.append({"role": "user", "content": entry})
        else:
            history += of_a_step(entry, ids)
    return history


def unique_id(given: Json, taken: set[str]) -> str:
    """A call's id, or a fresh one where that is missing or repeated. It is added to `taken`."""
    call_id = given if isinstance(given, str) else ""
    if not call_id or call_id in taken:
        fresh = (f"call{n:05d}" for n in count())  # nine letters and digits, as Mistral demands
        call_id = next(one for one in fresh if one not in taken)
    taken.add(call_id)
    return call_id


def read_text(content: Json) -> str:
    """What a message says, given as a text or as parts, without the reasoning that opens it."""
    if isinstance(content, list):
        said = (part.get("text") or part.get("refusal") or "" for part in objects(content))
        content = "".join(map(as_text, said))
    return _THINKING.sub("", as_text(content or "")).strip()


def read_tokens(usage: Json, kind: str) -> int:
    """An odd count is no reason to lose the reply."""
    if (given := as_object(usage).get(kind)) is None:
        return 0
    counted = str(given).partition(".")[0]
    return int(counted) if counted.isdecimal() and len(counted) < 12 else 0


def objects(value: Json) -> list[dict[str, Json]]:
    """The objects in what should be a list of them."""
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []


def of_type(items: list[dict[str, Json]], kind: str) -> list[dict[str, Json]]:
    return [item for item in items if item.get("type") == kind]
