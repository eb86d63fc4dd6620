"""Messages as the GenAI conventions write them: in parts, or with `content` and `tool_calls`."""

from collections.abc import Iterator

from truegate.importers.steps import Answered, Asked, Role, Spoken, Step
from truegate.importers.transcript import Transcript
from truegate.importers.values import first_of, list_of, text_of
from truegate.records.base import Json, as_object
from truegate.sources.lenient_json import decode_whole

UNCAPTURED = (
    "the spans lack the conversation's content. Set OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_"
    "CONTENT=span_only with OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental "
    "(Pydantic AI: include_content=True; OpenLLMetry: TRACELOOP_TRACE_CONTENT=true). "
    "Content that goes into log records must be in the same file as the spans"
)
_ROLES = {
    "system": Role.SYSTEM,
    "developer": Role.SYSTEM,
    "user": Role.USER,
    "human": Role.USER,
    "assistant": Role.AGENT,
    "model": Role.AGENT,
    "ai": Role.AGENT,
}
_TEXTS = ("text", "input_text", "output_text", "refusal")
_CALLS = ("tool_call", "server_tool_call", "tool_use", "function")
_RESULTS = ("tool_call_response", "server_tool_call_response", "tool_result")
_RESPONSES = ("response", "result", "server_tool_call_response", "content")
_ARGUMENTS = ("arguments", "server_tool_call", "input")
_WORDLESS = (
    *("reasoning", "thinking", "redacted_thinking", "compaction"),
    *("blob", "binary", "file", "uri", "image", "image_url", "input_audio"),
    *("image-url", "audio-url", "video-url", "document-url"),
)


def structured(value: Json) -> Json:
    """An attribute holds a structure as such, or as its JSON."""
    decoded = decode_whole(value) if isinstance(value, str) else None
    return decoded.value if decoded and isinstance(decoded.value, dict | list) else value


def message_steps(message: dict[str, Json], log: Transcript) -> list[Step]:
    role = text_of(message.get("role"))
    content = first_of(message, "parts", "content", "refusal")
    of_a_tool = role.lower() in ("tool", "function") or bool(message.get("tool_call_id"))
    parts = list_of(content) if of_a_tool else _parts(content)
    if of_a_tool and not any(_kind(part) in _RESULTS for part in parts):
        call = text_of(first_of(message, "tool_call_id", "id"))
        return [Answered(_result_text(parts), call, text_of(message.get("name")))]
    steps = [step for part in parts for step in _part_steps(part, role, log)]
    for key in ("tool_calls", "function_call"):
        calls = list_of(structured(message.get(key)))
        steps += [_call(as_object(call), log) for call in calls]
    if role.lower() == "user" and not parts:
        log.doubt(UNCAPTURED)
    return steps


def _parts(content: Json) -> list[Json]:
    """A text that is JSON stays a text, unless it is a provider's list of blocks."""
    blocks = structured(content)
    known = (*_TEXTS, *_CALLS, *_RESULTS)
    if isinstance(blocks, list) and any(_kind(one) in known for one in blocks):
        return blocks
    return list_of(content)


def _part_steps(part: Json, role: str, log: Transcript) -> Iterator[Step]:
    kind, fields = _kind(part), as_object(part)
    if kind in _CALLS:
        yield _call(fields, log)
    elif kind in _RESULTS:
        if fields.keys().isdisjoint(_RESPONSES):
            log.doubt(UNCAPTURED)
        text = _result_text(list_of(first_of(fields, *_RESPONSES)))
        call = text_of(first_of(fields, "id", "tool_use_id"))
        yield Answered(text, call, text_of(fields.get("name")), bool(fields.get("is_error")))
    elif kind in _TEXTS or isinstance(part, str):
        if fields and fields.keys().isdisjoint(("content", "text", "refusal")):
            log.doubt(UNCAPTURED)
        if role.lower() not in _ROLES:
            log.doubt(f"a message has the unknown role '{role}'")
        elif text := _words(part):
            yield Spoken(_ROLES[role.lower()], text)
    elif kind not in _WORDLESS:
        log.doubt(f"a message has a part of the unknown type '{kind}'")


def _call(fields: dict[str, Json], log: Transcript) -> Asked:
    fields = fields | as_object(fields.get("function"))
    if fields.keys().isdisjoint(_ARGUMENTS):
        log.doubt(UNCAPTURED)
    return Asked.of(fields.get("name"), fields.get("id"), first_of(fields, *_ARGUMENTS))


def _result_text(parts: list[Json]) -> str:
    """A tool's own data may look like a block, so only a bare one is unwrapped."""
    if all(isinstance(one, str) or (_kind(one) in _TEXTS and len(one) == 2) for one in parts):
        return "\n".join(_words(one) or text_of(one) for one in parts)
    return text_of(parts[0] if len(parts) == 1 else parts)


def _words(part: Json) -> str:
    return part if isinstance(part, str) else text_of(first_of(part, "content", "text", "refusal"))


def _kind(part: Json) -> str:
    return text_of(as_object(part).get("type"))
