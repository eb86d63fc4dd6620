"""What a span's model was sent and what it answered, in each generation of the conventions."""

from collections import defaultdict
from dataclasses import dataclass

from truegate.importers.otel.messages import message_steps, structured
from truegate.importers.otel.spans import Event, Span
from truegate.importers.steps import Step
from truegate.importers.transcript import Transcript
from truegate.importers.values import first_of, list_of, text_of
from truegate.records.base import Json, as_object
from truegate.records.lazy import regex

CLIPPED = (
    "a span's content was cut short. Raise OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT, "
    "OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT and OTEL_SPAN_EVENT_COUNT_LIMIT"
)
SUMMARY = "pydantic_ai.all_messages"
_INPUTS = ("gen_ai.input.messages", "gen_ai.prompt")
_OUTPUTS = ("gen_ai.output.messages", "gen_ai.completion")
_INDEXED = regex(
    r"(?P<side>gen_ai\.\w+)\.(?P<message>\d{1,9})\.(?:message\.)?"
    r"(?P<in_call>tool_calls\.(?P<call>\d{1,9})\.(?:function\.)?|function_call\.)?(?P<field>.+)"
)
_MESSAGE_EVENT = regex(r"gen_ai\.(\w+)\.message")
_Messages = list[dict[str, Json]]


@dataclass(frozen=True, slots=True)
class Content:
    input: list[Step]
    answers: list[tuple[list[Step], str]]
    """Each choice, and why it stopped."""
    has_input: bool


def content_of(span: Span, log: Transcript) -> Content:
    """An instrumentation may write the same content in several ways. The newest is read."""
    attributes = {k: v for one in span.events for k, v in one.attributes.items()} | span.attributes
    asked = (
        _listed(first_of(attributes, *_INPUTS), "user", log)
        or _indexed(attributes, "gen_ai.prompt", log)
        or _message_events(span)
    )
    answers = (
        _listed(first_of(attributes, *_OUTPUTS), "assistant", log)
        or _indexed(attributes, "gen_ai.completion", log)
        or _choice_events(span)
    )
    system = [{"role": "system", "parts": attributes.get("gen_ai.system_instructions")}]
    reason = next(iter(list_of(structured(attributes.get("gen_ai.response.finish_reasons")))), "")
    return Content(
        input=_steps([*system, *asked], "user", log),
        answers=[
            (_steps([one], "assistant", log), text_of(one.get("finish_reason") or reason))
            for one in answers
        ],
        has_input=bool(asked),
    )


def summary_of(span: Span, log: Transcript) -> list[Step]:
    """Pydantic AI's own attributes, which alone show a run that ends on its output tool."""
    messages = _listed(span.attributes.get(SUMMARY), "user", log)
    if messages and messages[-1].get("role") != "assistant":
        result = text_of(span.attributes.get("final_result"))
        messages.append({"role": "assistant", "parts": [result]})
    return _steps(messages, "user", log)


def _steps(messages: _Messages, role: str, log: Transcript) -> list[Step]:
    named = (one | {"role": one.get("role") or role} for one in messages)
    return [step for message in named for step in message_steps(message, log)]


def _listed(value: Json, role: str, log: Transcript) -> _Messages:
    messages = structured(value)
    if isinstance(messages, str) and messages.lstrip().startswith(("[", "{")):
        log.doubt(CLIPPED)
        return []
    return [_message(structured(one), role) for one in list_of(messages)]


def _message(value: Json, role: str) -> dict[str, Json]:
    if as_object(value).keys().isdisjoint(("role", "parts", "content", "tool_calls")):
        return {"role": role, "content": value}
    return as_object(value)


def _indexed(attributes: dict[str, Json], prefix: str, log: Transcript) -> _Messages:
    messages: defaultdict[int, dict[str, Json]] = defaultdict(dict)
    calls: defaultdict[int, dict[int, dict[str, Json]]] = defaultdict(dict)
    for key, value in attributes.items():
        if (match := _INDEXED.fullmatch(key)) and match["side"] == prefix:
            fields = messages[int(match["message"])]
            if match["in_call"]:
                fields = calls[int(match["message"])].setdefault(int(match["call"] or 0), {})
            fields[match["field"]] = value
    if messages and (min(messages) > 1 or max(messages) - min(messages) >= len(messages)):
        log.doubt(CLIPPED)
    for at, made in calls.items():
        messages[at]["tool_calls"] = [made[number] for number in sorted(made)]
    return [messages[at] for at in sorted(messages)]


def _message_events(span: Span) -> _Messages:
    names = ((_MESSAGE_EVENT.fullmatch(event.name), event) for event in span.events)
    return [{"role": name[1]} | _fields(event) for name, event in names if name]


def _choice_events(span: Span) -> _Messages:
    choices = [_fields(event) for event in span.events if event.name == "gen_ai.choice"]
    messages = (structured(choice.get("message")) for choice in choices)
    return [
        choice | (message if isinstance(message, dict) else {"content": message})
        for choice, message in zip(choices, messages, strict=True)
    ]


def _fields(event: Event) -> dict[str, Json]:
    """A span's events have no body, so theirs is in an attribute or spread over several."""
    body = structured(event.body or event.attributes.get("gen_ai.event.content"))
    return event.attributes | ({"content": body} if isinstance(body, str) else as_object(body))
