"""OpenAI's Responses API, with nothing stored on the server: each request holds the history."""

from collections.abc import Iterator

from truegate.errors import RequestFailed
from truegate.models.model import Completion, Request, Step
from truegate.models.prompt_cache import cache_key
from truegate.models.response import Response
from truegate.models.transport import Unusable
from truegate.models.wire import (
    WireModel,
    history_of,
    objects,
    of_type,
    read_text,
    read_tokens,
    unique_id,
)
from truegate.records.base import Json, as_object, as_text
from truegate.records.trace import Call, Ending, Reply, Tool

_HISTORY = ("instructions", "input", "previous_response_id", "conversation")
_ENCRYPTED_REASONING = {"include": ["reasoning.encrypted_content"]}
_NO_REASONING = "encrypted content is not supported"


class OpenAIResponses(WireModel):
    reserved = ("model", *_HISTORY, "tools", "stream", "background")
    _may_reason = True

    async def complete(self, request: Request) -> Completion:
        body = {"model": self._name, "store": False}
        body |= cache_key(self._endpoint, request) | self._params
        if request.system:
            body["instructions"] = request.system
        if request.tools:
            body["tools"] = [_declaration(tool) for tool in request.tools]
        body["input"] = history_of(request, _step_items)
        if self._may_reason:
            try:
                return await self._post(_ENCRYPTED_REASONING | body)
            except RequestFailed as error:
                if _NO_REASONING not in str(error).lower():
                    raise
                self._may_reason = False
        return await self._post(body)

    async def _post(self, body: Json) -> Completion:
        return await self._transport.post("responses", body, completion)


def _declaration(tool: Tool) -> Json:
    """Left to itself, this API makes the schema strict, and so every argument required."""
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", **function, "strict": False}


def _step_items(step: Step, ids: set[str]) -> Iterator[Json]:
    """The output as it came, reasoning included. Only what a server refuses is mended."""
    items = [dict(item) for item in step.completion.reply.raw["output"]]
    while of_type(items[-1:], "reasoning"):  # it must be followed by what it led to
        items.pop()
    sent = of_type(items, "function_call")
    for item, call in zip(sent, step.completion.calls, strict=True):
        arguments = as_text(item["arguments"]) if call.arguments else "{}"
        item.update(call_id=unique_id(item.get("call_id"), ids), arguments=arguments)
    yield from items
    for item, result in zip(sent, step.results, strict=True):
        yield {"type": "function_call_output", "call_id": item["call_id"], "output": result}


def completion(response: Response) -> Completion:
    """Raises `Unusable` if the response holds no reply."""
    body = as_object(response.body)
    items = objects(body.get("output"))
    sent = of_type(items, "function_call")
    calls = tuple(Call.of(item.get("name"), item.get("arguments")) for item in sent)
    ended = body.get("status") in ("completed", "incomplete", None)
    failed = response.failed or not ended or not isinstance(body.get("output"), list)
    # A call is an attempt even beside an error, and a retry would erase it.
    if failed and not calls and not response.blocked:
        raise Unusable
    said = (read_text(item.get("content")) for item in of_type(items, "message"))
    reply = Reply(
        text="\n".join(filter(None, said)),
        ending=_ending(body, items, response.blocked),
        raw={"output": items},
        model=as_text(body.get("model") or ""),
        input_tokens=read_tokens(body.get("usage"), "input_tokens"),
        output_tokens=read_tokens(body.get("usage"), "output_tokens"),
    )
    details = as_object(as_object(body.get("usage")).get("input_tokens_details"))
    return Completion(
        reply,
        calls,
        read_tokens(details, "cached_tokens"),
        read_tokens(details, "cache_write_tokens"),
        read_tokens(details.get("cache_write_tokens_details"), "ttl_12h_tokens"),
    )


def _ending(body: dict[str, Json], items: list[dict[str, Json]], blocked: bool) -> Ending:
    kinds = {as_text(item.get("type")) for item in items} - {"function_call"}
    if any(kind.endswith("_call") for kind in kinds):  # of a shell, say, which nobody judged
        return Ending.CALL_DROPPED
    if blocked or as_object(body.get("incomplete_details")).get("reason") == "content_filter":
        return Ending.BLOCKED
    cut_off = any(one.get("status") == "incomplete" for one in (body, *items))
    return Ending.TRUNCATED if cut_off else Ending.FINISHED
