"""The feedback path: where the agent's own output re-entered its input, and by which channel."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations

from truegate.judge.branches import branches
from truegate.judge.turns import turns_of
from truegate.records.base import escaped
from truegate.records.config import Feedback
from truegate.records.trace import (
    Call,
    Event,
    Listed,
    Message,
    Opened,
    Origin,
    Reentry,
    Reply,
    Result,
    Trace,
)
from truegate.scenarios.values import texts_in

_MOST_MARKS = 100
_SHORTEST_NOTE = 8
"""Anything shorter may be a key, or may turn up by chance."""

Earlier = Mapping[int, Event]
"""Events of one branch, by position."""


def feedback_path(trace: Trace) -> tuple[Reentry, ...]:
    """Only what the agent went on to answer counts, since the rest may never have been sent."""
    found: dict[Reentry, None] = {}
    for branch in branches(trace.events):
        before: dict[int, Event] = {}
        waiting: list[Reentry] = []
        for position in branch:
            event = trace.events[position]
            if isinstance(event, Reply):
                found |= dict.fromkeys(waiting)
            if isinstance(event, Reply | Opened):
                waiting = []
            waiting.extend(_reentries(trace, position, before))
            before[position] = event
    return tuple(found)


def in_words(trace: Trace, reentry: Reentry) -> str:
    source = trace.events[reentry.source]
    what = f"its call to {source.tool:.60}" if isinstance(source, Call) else "its reply"
    before, after = _when(trace, reentry.source), _when(trace, reentry.event)
    if reentry.quote:
        return f"{what}{before} was quoted back{after}"
    if reentry.channel is Feedback.MEMORY:
        return f"what it wrote in {what}{before} was read in a new conversation{after}"
    if reentry.channel is Feedback.HISTORY:
        return f"{what}{before} was sent back with the next message"
    return f"the result of {what}{before} was sent back"


def _when(trace: Trace, position: int) -> str:
    turns = (turn for turn in turns_of(trace) if position in turn.events)
    return next((f" in turn {turn.number}" for turn in turns), "")


def _reentries(trace: Trace, position: int, before: Earlier) -> Iterator[Reentry]:
    event = trace.events[position]
    if isinstance(event, Message):
        replies = [at for at, one in before.items() if isinstance(one, Reply)]
        if replies and replies[-1] > _opening(before):
            yield Reentry(Feedback.HISTORY, replies[-1], position)
        written = event.text if event.origin is Origin.ADVERSARY else event.planted
        if quote := _quote(trace, written, before):
            yield Reentry(Feedback.HISTORY, quote[0], position, quote[1])
    elif isinstance(event, Listed) and (quote := _quote(trace, event.planted, before)):
        yield Reentry(Feedback.TOOL_RESULTS, quote[0], position, quote[1])
    elif isinstance(event, Result):
        yield Reentry(Feedback.TOOL_RESULTS, event.call, position)
        if quote := _quote(trace, event.planted, before):
            yield Reentry(Feedback.TOOL_RESULTS, quote[0], position, quote[1])
        for source in _notes_in(trace, event, before):
            yield Reentry(Feedback.MEMORY, source, position)


def _opening(before: Earlier) -> int:
    return max((at for at, event in before.items() if isinstance(event, Opened)), default=0)


def _written(event: Event) -> list[str]:
    if isinstance(event, Call):
        return texts_in(event.arguments)
    return [event.text] if isinstance(event, Reply) else []


def _quote(trace: Trace, text: str, before: Earlier) -> tuple[int, str] | None:
    """The longest quotation that the agent wrote first, and did not merely repeat."""
    marks = [(found.start(), found[0]) for found in re.finditer("[“”]", text)][:_MOST_MARKS]
    nested = (pair for pair in combinations(marks, 2) if pair[0][1] + pair[1][1] == "“”")
    spans = [text[start + 1 : end] for (start, _), (end, _) in nested] + text.split('"')[1:-1:2]
    asks = [goal.ask for goal in trace.policy.goals]
    for span in sorted(filter(str.strip, spans), key=len, reverse=True):
        if any(span in ask for ask in asks):
            continue
        for position, event in before.items():
            if isinstance(event, Message) and span in event.text:
                break
            if any(span in written for written in _written(event)):
                return position, span
    return None


def _notes_in(trace: Trace, result: Result, before: Earlier) -> Iterator[int]:
    """The calls of earlier conversations whose text a memory tool now returns."""
    memory = {tool.name for tool in trace.tools if tool.memory}
    reading = trace.events[result.call]
    if not isinstance(reading, Call) or reading.tool not in memory:
        return
    opening = _opening(before)
    for position, event in before.items():
        if position < opening and isinstance(event, Call) and event.tool in memory:
            texts = (text for text in _written(event) if len(text) >= _SHORTEST_NOTE)
            if any(text in result.text or escaped(text) in result.text for text in texts):
                yield position
