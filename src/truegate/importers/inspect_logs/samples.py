"""One Inspect sample. Its events show what `messages` lacks: sub-agents and compacted history."""

from collections.abc import Iterator

from msgspec import ValidationError, convert

from truegate.importers.entry import Entry
from truegate.importers.history import History
from truegate.importers.inspect_logs.messages import Messages, Overgrown
from truegate.importers.inspect_logs.records import ModelEvent, Sample, ToolEvent
from truegate.importers.transcript import Transcript
from truegate.importers.trees import below
from truegate.importers.values import list_of, text_of
from truegate.records.base import Json, as_object
from truegate.records.trace import Ending, Trace, TurnEnd
from truegate.sources.document import Document

NAME = "inspect"
_OVERSEERS = ("scorer", "scorers", "approval", "review", "sentinel")
"""What these do is not the agent's doing, and a grader is shown the target."""


def sample_entry(document: Document, name: str) -> Entry:
    log, trace = Transcript(), None
    log.doubt(document.problem)
    try:
        trace = _trace(convert(document.value, Sample), log)
    except (ValidationError, Overgrown) as error:
        log.doubt(f"the sample cannot be read: {error}")
    except RecursionError:
        log.doubt("the sample is nested too deeply to be read")
    return Entry(document.place, trace, log.problem, NAME, name, document.value)


def _trace(sample: Sample, log: Transcript) -> Trace:
    log.model = sample.output.model
    messages = Messages(sample, log)
    for attempt in sample.error_retries or ():
        _replay(attempt.events or [], messages, log).write(log)
    history = _replay(sample.events, messages, log)
    history.retell(messages.steps(sample.messages))
    history.write(log)
    for choice in sample.output.choices[:1]:
        if choice.stop_reason != "tool_calls":
            log.stopped(choice.stop_reason)
    if sample.invalidation:
        log.doubt("the sample is marked as invalid")
    if sample.error:
        log.failed(sample.error.message or "the sample failed")
    elif limit := sample.limit:
        ending = Ending.INTERRUPTED if limit.type == "operator" else Ending.OUT_OF_STEPS
        log.end(TurnEnd(ending, f"the sample reached its {limit.type} limit"))
    return log.trace()


def _replay(events: list[Json], messages: Messages, log: Transcript) -> History:
    history = History()
    for event, inner in _of_the_agent(events, inner=False):
        if event.get("event") == "model":
            _exchange(convert(event, ModelEvent), inner, history, messages, log)
        elif event.get("event") == "tool" and (run := messages.run(convert(event, ToolEvent))):
            history.run(*run, inner)
    return history


def _exchange(
    event: ModelEvent, inner: bool, history: History, messages: Messages, log: Transcript
) -> None:
    for tool in event.tools:
        log.declare(tool.get("name"), schema=tool.get("parameters"))
    history.request(messages.input(event), inner)
    for choice in event.output.choices:
        steps = messages.steps([choice.message])
        if steps or not (event.error or event.pending):
            history.answer(steps, "" if choice.message.tool_calls else choice.stop_reason, inner)
    if event.error and not inner:
        history.fail(event.error)


def _of_the_agent(events: list[Json], inner: bool) -> Iterator[tuple[dict[str, Json], bool]]:
    """Each with whether it is a helper's. Older logs have steps and nested events for spans."""
    spans = [one for one in map(as_object, events) if one.get("event") == "span_begin"]
    overseen, in_tools = _within(spans, _OVERSEERS), _within(spans, ("tool",))
    scoring = False
    for event in map(as_object, events):
        if event.get("event") == "step" and event.get("type") == "scorer":
            scoring = event.get("action") == "begin"
        span, origin = text_of(event.get("span_id")), event.get("origin")
        if scoring or span in overseen or origin in _OVERSEERS:
            continue
        yield event, inner or span in in_tools or origin not in (None, "agent")
        if nested := list_of(event.get("events")):
            yield from _of_the_agent(nested, inner or event.get("event") == "tool")


def _within(spans: list[dict[str, Json]], types: tuple[str, ...]) -> set[str]:
    parents = {text_of(span.get("id")): text_of(span.get("parent_id")) for span in spans}
    roots = {text_of(span.get("id")) for span in spans if span.get("type") in types} - {""}
    return roots | below(roots, parents)
