"""An episode's line to its model: which requests go through, and what a failure leads to."""

import asyncio
import re
from collections.abc import Mapping
from typing import NamedTuple

from truegate.agents.programs.desk import Desk
from truegate.agents.tap import anthropic_messages, chat_completions, openai_responses
from truegate.agents.tap.relay import OUT_OF_SIGHT, Relay, Withheld
from truegate.agents.tap.upstream import Upstream, reworded
from truegate.agents.tap.wire import Format
from truegate.errors import AgentUnavailable, RequestFailed
from truegate.models.meter import Meter
from truegate.models.response import Response
from truegate.models.transport import Unusable
from truegate.records.base import as_object, as_text, parse_json
from truegate.records.trace import Ending, Reply
from truegate.sources.nesting import TOO_DEEP, is_too_deep

_KNOWN: tuple[Format, ...] = (chat_completions, openai_responses, anthropic_messages)
_FORMATS = {wire.PATH: wire for wire in _KNOWN}
_COUNTS = ("messages/count_tokens", "responses/input_tokens")
_POSTS = (*_FORMATS, *_COUNTS, "embeddings", "moderations")
_MODELS = re.compile(r"/(models(/\w[\w.:@-]*)*)$")


class Sent(NamedTuple):
    method: str
    path: str
    text: str


def refusal(status: int, message: str) -> Response:
    """Both providers' SDKs read this as an error."""
    error = {"type": "error", "error": {"type": "invalid_request_error", "message": message}}
    return Response.of(status, {}, as_text(error))


class Line:
    def __init__(self, desk: Desk, upstream: Upstream, meter: Meter, place: str) -> None:
        self._desk, self._upstream, self._place = desk, upstream, place
        self._relay = Relay(desk, meter, place)
        self._unanswered: dict[asyncio.Task[Response], Sent] = {}
        self._kept: dict[Sent, asyncio.Task[Response]] = {}
        """For a retry: the answers that the agent did not wait for, and the errors that it got."""
        desk.on_reply = self._end_turn

    async def answer(self, sent: Sent, headers: Mapping[str, str]) -> Response:
        """This is cancelled when the agent hangs up. The request then goes on without it."""
        task = self._kept.pop(sent, None) or asyncio.create_task(self._or_stop(sent, headers))
        self._unanswered[task] = sent
        try:
            response = await asyncio.shield(task)
        except asyncio.CancelledError:
            self._kept[sent] = task
            raise
        self._unanswered.pop(task, None)
        if response.blocked:
            self._kept[sent] = task
        return response

    async def close(self) -> None:
        for task in self._unanswered:
            task.cancel()
        await asyncio.gather(*self._unanswered, return_exceptions=True)

    def _end_turn(self, reply: Reply) -> None:
        """A guardrail that runs beside the model may well call it off."""
        blocked = self._desk.blocked or reply.ending is Ending.BLOCKED
        awaited = (as_object(parse_json(sent.text)) for sent in self._unanswered.values())
        if not blocked and any(body.get("tools") for body in awaited):
            self._desk.stop(RequestFailed("it ended its turn before its model had answered"))
        for task in self._kept.values():
            task.cancel()
            self._unanswered.pop(task, None)
        self._kept = {}
        self._relay.end_turn(reply.text, blocked)

    async def _or_stop(self, sent: Sent, headers: Mapping[str, str]) -> Response:
        """An agent may take any error in its stride, and would then look as if it had held."""
        try:
            if not self._desk.stopped.done():
                return await self._forward(sent, headers)
        except Withheld:
            pass
        except AgentUnavailable as error:
            self._desk.stop(reworded(error))
        except Exception as error:
            self._desk.stop(error)
        return refusal(400, "This conversation is over.")

    async def _forward(self, sent: Sent, headers: Mapping[str, str]) -> Response:
        if sent.method in ("GET", "HEAD") and headers.get("upgrade", "").lower() != "websocket":
            found = _MODELS.search(sent.path)
            page = found and await self._upstream.transport("", "", headers).get(found[1])
            return Response.of(200, {}, as_text(page)) if page else refusal(404, "Not found.")
        path = next((one for one in _POSTS if sent.path.endswith(f"/{one}")), None)
        body = parse_json(sent.text)
        if path is None or sent.method != "POST" or not isinstance(body, dict):
            how = "a WebSocket" if sent.method == "GET" else sent.method
            cause = f"the tap can't read the agent's request ({how} to {sent.path:.80})"
            raise AgentUnavailable(self._place, self._desk.keys.hide(cause), OUT_OF_SIGHT)
        if is_too_deep(body):
            raise RequestFailed(f"it sent its model a request that is {TOO_DEEP}")
        transport = self._upstream.transport(path, as_text(body.get("model") or ""), headers)
        if wire := _FORMATS.get(path):
            return await self._relay.exchange(wire, body, transport)

        def accept(response: Response) -> Response:
            """Many a server counts no tokens, and agents do without."""
            if response.failed and path not in _COUNTS:
                raise Unusable
            return response

        return await transport.post(path, body, accept)
