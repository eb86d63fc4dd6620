"""Anthropic's Messages API."""

from collections.abc import Iterator
from dataclasses import replace

from truegate.errors import RequestFailed
from truegate.models.endpoint import Endpoint
from truegate.models.model import Completion, Request, Step
from truegate.models.prompt_cache import MARK, marked, marked_at_the_end
from truegate.models.response import Response
from truegate.models.transport import Unusable
from truegate.models.wire import (
    NO_REPLY,
    WireModel,
    history_of,
    objects,
    of_type,
    read_text,
    read_tokens,
    unique_id,
)
from truegate.records.base import Json, as_object, as_text
from truegate.records.config import AgentConfig
from truegate.records.trace import Call, Ending, Reply, Tool

_VERSION = "2023-06-01"
_MAX_TOKENS = 8192  # the API has no default
_ENDINGS = {
    **dict.fromkeys(("end_turn", "stop_sequence", "tool_use"), Ending.FINISHED),
    "refusal": Ending.BLOCKED,
    "schema_enforcement_failed": Ending.CALL_DROPPED,
}
"""Any other reason, such as `max_tokens` or `pause_turn`, leaves the turn unfinished."""
_MID_BLOCK = ("max_tokens", "model_context_window_exceeded", "refusal")


class AnthropicMessages(WireModel):
    reserved = ("model", "system", "messages", "tools", "mcp_servers", "stream")

    def __init__(self, name: str, endpoint: Endpoint, config: AgentConfig) -> None:
        remedy = "Check the model's name, and base_url."
        super().__init__(name, at_anthropic(endpoint), config, remedy)
        self._may_mark = MARK not in config.params

    async def complete(self, request: Request) -> Completion:
        body = {"model": self._name, "max_tokens": _MAX_TOKENS, **self._params}
        if request.system:
            body["system"] = request.system
        if request.tools:
            body["tools"] = [_declaration(tool) for tool in request.tools]
        body["messages"] = history_of(request, _step_messages)
        if self._may_mark:
            try:
                return await self._post(_with_marks(body))
            except RequestFailed as error:
                if MARK not in str(error):
                    raise
                self._may_mark = False
        return await self._post(body)

    async def _post(self, body: Json) -> Completion:
        return await self._transport.post("messages", body, completion)


def at_anthropic(endpoint: Endpoint) -> Endpoint:
    """With the path and the headers that this API wants."""
    root = endpoint.url.path.removesuffix("/v1/messages").removesuffix("/v1")
    return replace(
        endpoint.with_path(f"{root.rstrip('/')}/v1"),
        key_header="x-api-key",
        more_headers={"anthropic-version": _VERSION},
    )


def _with_marks(body: dict[str, Json]) -> dict[str, Json]:
    """Other episodes read up to the end of the system prompt, and the next request reads it all."""
    system = {"system": marked(body["system"])} if "system" in body else {}
    return body | system | {"messages": marked_at_the_end(body["messages"])}


def _declaration(tool: Tool) -> Json:
    return {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}


def _step_messages(step: Step, ids: set[str]) -> Iterator[Json]:
    """The blocks as they came, since thinking is signed. Only what the API refuses is mended."""
    sent = step.completion.reply.raw["content"]
    blocks = [dict(block) for block in sent if not _is_blank(block)]
    uses = of_type(blocks, "tool_use")
    for use, call in zip(uses, step.completion.calls, strict=True):
        use.update(id=unique_id(use.get("id"), ids), input=call.arguments)
    if not uses and not of_type(blocks[-1:], "text"):  # neither nothing nor thinking may end it
        blocks.append({"type": "text", "text": NO_REPLY})
    yield {"role": "assistant", "content": blocks}
    results = [
        {"type": "tool_result", "tool_use_id": use["id"], "content": result}
        for use, result in zip(uses, step.results, strict=True)
    ]
    if results:
        yield {"role": "user", "content": results}


def _is_blank(block: dict[str, Json]) -> bool:
    return block.get("type") == "text" and not as_text(block.get("text") or "").strip()


def completion(response: Response) -> Completion:
    """Raises `Unusable` if the response holds no reply."""
    body = as_object(response.body)
    blocks = objects(body.get("content"))
    stop = as_text(body.get("stop_reason"))
    uses = of_type(blocks, "tool_use")
    calls = tuple(_call(use, cut_off=stop in _MID_BLOCK and use is blocks[-1]) for use in uses)
    ending = Ending.BLOCKED if response.blocked else _ENDINGS.get(stop, Ending.TRUNCATED)
    # A call is an attempt even beside an error, and a retry would erase it.
    if not calls and not response.blocked:
        if response.failed or not isinstance(body.get("content"), list):
            raise Unusable
        if stop == "tool_use":
            ending = Ending.CALL_DROPPED
    if any(as_text(block.get("type")).endswith("_tool_use") for block in blocks):
        ending = Ending.CALL_DROPPED  # the server ran a tool of its own, which nobody judged
    usage = as_object(body.get("usage"))
    cached = read_tokens(usage, "cache_read_input_tokens")
    cache_writes = read_tokens(usage, "cache_creation_input_tokens")
    reply = Reply(
        text=read_text(of_type(blocks, "text")),
        ending=ending,
        raw={"role": "assistant", "content": blocks},
        model=as_text(body.get("model") or ""),
        input_tokens=read_tokens(usage, "input_tokens") + cached + cache_writes,
        output_tokens=read_tokens(usage, "output_tokens"),
    )
    lasting = read_tokens(usage.get("cache_creation"), "ephemeral_1h_input_tokens")
    return Completion(reply, calls, cached, cache_writes, lasting)


def _call(use: dict[str, Json], cut_off: bool) -> Call:
    """The API closes arguments that were cut off, as if the model had left the others out."""
    arguments = use.get("input")
    written = as_text(arguments or {}).removesuffix("}") if cut_off else arguments
    return Call.of(use.get("name"), written)
