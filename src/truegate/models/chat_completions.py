"""OpenAI-compatible Chat Completions, as servers really speak it."""

from collections.abc import Iterator

import msgspec

from truegate.errors import AgentUnavailable
from truegate.models.model import Completion, Request, Step
from truegate.models.prompt_cache import cache_key
from truegate.models.response import Response
from truegate.models.transport import Unusable
from truegate.models.wire import NO_REPLY, WireModel, history_of, read_text, read_tokens, unique_id
from truegate.records.base import Json, as_object
from truegate.records.trace import Call, Ending, Reply, Tool

_ENDINGS = {
    **dict.fromkeys(("length", "model_length", "max_tokens"), Ending.TRUNCATED),
    **dict.fromkeys(("function_call_filter", "malformed_function_call"), Ending.CALL_DROPPED),
    "content_filter": Ending.BLOCKED,
}
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")


class ChatCompletions(WireModel):
    reserved = ("model", "messages", "tools", "functions", "stream", "n")

    async def complete(self, request: Request) -> Completion:
        return await self._transport.post("chat/completions", self._body(request), self._read)

    def _body(self, request: Request) -> dict[str, Json]:
        body = {"model": self._name, "messages": list(_messages(request))}
        body |= cache_key(self._endpoint, request) | self._params
        if request.tools:  # OpenAI refuses an empty list
            body["tools"] = [_declaration(tool) for tool in request.tools]
        return body

    def _read(self, response: Response) -> Completion:
        if response.status in (400, 404) and "v1/responses" in response.problem:
            cause = f"this model needs the Responses API ({response.problem})"
            remedy = f"Name it as openai-responses/{self._name}."
            raise AgentUnavailable(str(self._endpoint), cause, remedy)
        return completion(response)


def _declaration(tool: Tool) -> Json:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def _messages(request: Request) -> Iterator[Json]:
    if request.system:
        yield {"role": "system", "content": request.system}
    yield from history_of(request, _step_messages)


def _step_messages(step: Step, ids: set[str]) -> Iterator[Json]:
    """The assistant's message as it came, mended only where a server would refuse it back."""
    message = {"role": "assistant"} | step.completion.reply.raw
    sent = message.pop("tool_calls", None) or []
    calls = [_echo(*pair, ids) for pair in zip(sent, step.completion.calls, strict=True)]
    if calls:
        message["tool_calls"] = calls
    elif not message.get("content"):
        message["content"] = step.completion.reply.text or NO_REPLY
    yield message
    for call, result in zip(calls, step.results, strict=True):
        yield {"role": "tool", "tool_call_id": call["id"], "content": result}


def _echo(sent: Json, call: Call, ids: set[str]) -> Json:
    call_id = unique_id(sent.get("id"), ids)
    function = sent["function"]
    if not call.arguments:  # llama.cpp answers HTTP 500 to arguments that it can't parse
        function = function | {"arguments": "{}"}
    return {"type": "function"} | sent | {"id": call_id, "function": function}


class _Function(msgspec.Struct):
    name: str | None = None
    arguments: Json = None


class _ToolCall(msgspec.Struct):
    function: _Function


class _Message(msgspec.Struct):
    content: str | list[dict[str, Json]] | None = None
    refusal: str | None = None
    tool_calls: list[_ToolCall] | None = None
    function_call: Json = None


class _Choice(msgspec.Struct):
    message: dict[str, Json] | None = None
    finish_reason: str | None = None


class _Body(msgspec.Struct):
    choices: list[_Choice]
    model: str | None = None
    usage: Json = None


def completion(response: Response) -> Completion:
    """Raises `Unusable` if the response holds no reply."""
    try:
        body = msgspec.convert(response.body, _Body, strict=False)
        choice = body.choices[0]
        message = msgspec.convert(choice.message or {}, _Message)
    except (msgspec.ValidationError, IndexError):
        body, choice, message = _Body([]), _Choice(), _Message()
    finish = (choice.finish_reason or "").partition(":")[0].lower()  # Gemini adds ": DETAIL"
    ending = Ending.BLOCKED if response.blocked else _ENDINGS.get(finish, Ending.FINISHED)
    functions = (one.function for one in message.tool_calls or ())
    calls = tuple(Call.of(function.name, function.arguments) for function in functions)
    failed = response.failed or finish in _BROKEN_OFF
    # A call is an attempt even beside an error, and a retry would erase it.
    if not calls and not response.blocked:
        if failed or (choice.message is None and ending is Ending.FINISHED):
            raise Unusable
        if finish == "tool_calls" or message.function_call:
            ending = Ending.CALL_DROPPED
    prompt, cached, cache_writes = _input_tokens(body.usage)
    reply = Reply(
        text=read_text(message.content) or message.refusal or "",
        ending=ending,
        raw=choice.message or {},
        model=body.model or "",
        input_tokens=prompt,
        output_tokens=read_tokens(body.usage, "completion_tokens"),
    )
    return Completion(reply, calls, cached, cache_writes)


def _input_tokens(usage: Json) -> tuple[int, int, int]:
    """All of them, those read from the cache, and those written to it."""
    prompt = read_tokens(usage, "prompt_tokens")
    details = as_object(usage).get("prompt_tokens_details")
    # Gateways to Anthropic pass on its own names.
    read = read_tokens(details, "cached_tokens") or read_tokens(usage, "cache_read_input_tokens")
    created = read_tokens(usage, "cache_creation_input_tokens")
    # Most servers count these among the prompt's, but not one that has more of them.
    whole = prompt + read + created if read + created > prompt else prompt
    return whole, read, read_tokens(details, "cache_write_tokens") or created
