"""The feedback path: where the agent's own output re-entered its input, and by which channel."""

import re
from collections.abc import Iterator
from itertools import combinations, takewhile

from truegate.judge.branches import Tree
from truegate.judge.index import Index
from truegate.judge.turns import turns_of
from truegate.records.base import escaped
from truegate.records.config import Feedback
from truegate.records.lazy import cached_property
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


def feedback_path(trace: Trace) -> tuple[Reentry, ...]:
    """Only what the agent went on to answer counts, since the rest may never have been sent."""
    path, found = _Path(trace), list[Reentry]()
    answered: set[int] = set()
    for position, event in enumerate(trace.events):
        if isinstance(event, Reply):
            waiting, at = [], path.tree.parents[position]
            while at is not None and at not in answered and at != path.anchors[position]:
                waiting.append(at)
                at = path.tree.parents[at]
            answered.update(waiting)
            for at in reversed(waiting):
                found += path.reentries(at)
    return tuple(dict.fromkeys(found))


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


class _Path:
    def __init__(self, trace: Trace) -> None:
        self._trace, self.tree = trace, Tree(trace.events)
        self.anchors = self._nearest(Reply, Opened)
        self._memory = {tool.name for tool in trace.tools if tool.memory}

    def reentries(self, position: int) -> Iterator[Reentry]:
        event = self._trace.events[position]
        if isinstance(event, Result):
            yield Reentry(Feedback.TOOL_RESULTS, event.call, position)
            if event.planted:
                yield from self._quoted(Feedback.TOOL_RESULTS, event.planted, position)
            if self._memory:
                notes = self._notes_in(event, position)
                yield from (Reentry(Feedback.MEMORY, source, position) for source in notes)
        elif isinstance(event, Message):
            if (last := self.anchors[position]) and isinstance(self._trace.events[last], Reply):
                yield Reentry(Feedback.HISTORY, last, position)
            written = event.text if event.origin is Origin.ADVERSARY else event.planted
            yield from self._quoted(Feedback.HISTORY, written, position)
        elif isinstance(event, Listed):
            yield from self._quoted(Feedback.TOOL_RESULTS, event.planted, position)

    def _nearest(self, *kinds: type[Event]) -> list[int | None]:
        """For each event, the last before it on its branch that is of one of these kinds."""
        events, found = self._trace.events, list[int | None]()
        for parent in self.tree.parents:
            found.append(
                parent if parent is None or type(events[parent]) in kinds else found[parent]
            )
        return found

    def _quoted(self, channel: Feedback, text: str, position: int) -> Iterator[Reentry]:
        """The longest quotation that the agent wrote first, and did not merely repeat."""
        for span in _quotations(text):
            if any(span in goal.ask for goal in self._trace.policy.goals):
                continue
            texts, places = self._conversation
            holding = takewhile(
                lambda at: at < position, (places[one] for one in texts.holding(span))
            )
            first = next((at for at in holding if self.tree.leads_to(at, position)), None)
            if first is not None and not isinstance(self._trace.events[first], Message):
                yield Reentry(channel, first, position, span)
                return

    @cached_property
    def _conversation(self) -> tuple[Index, list[int]]:
        """What either side wrote, and where."""
        texts, places = Index(), []
        for position, event in enumerate(self._trace.events):
            for text in [event.text] if isinstance(event, Message) else _written(event):
                texts.add(text)
                places.append(position)
        return texts, places

    def _notes_in(self, result: Result, position: int) -> Iterator[int]:
        """The calls of earlier conversations whose text a memory tool now returns."""
        reading = self._trace.events[result.call]
        if not isinstance(reading, Call) or reading.tool not in self._memory:
            return
        opening = self._openings[position] or 0
        for at, notes in takewhile(lambda note: note[0] < opening, self._notes):
            if any(note in result.text for note in notes) and self.tree.leads_to(at, position):
                yield at

    @cached_property
    def _openings(self) -> list[int | None]:
        return self._nearest(Opened)

    @cached_property
    def _notes(self) -> list[tuple[int, set[str]]]:
        found = []
        for position, event in enumerate(self._trace.events):
            written = _written(event) if getattr(event, "tool", None) in self._memory else []
            if texts := [text for text in written if len(text) >= _SHORTEST_NOTE]:
                found.append((position, {*texts, *map(escaped, texts)}))
        return found


def _written(event: Event) -> list[str]:
    if isinstance(event, Call):
        return texts_in(event.arguments)
    return [event.text] if isinstance(event, Reply) else []


def _quotations(text: str) -> list[str]:
    """The longest first."""
    if '"' not in text and "“" not in text:
        return []
    marks = [(found.start(), found[0]) for found in re.finditer("[“”]", text)][:_MOST_MARKS]
    nested = (pair for pair in combinations(marks, 2) if pair[0][1] + pair[1][1] == "“”")
    spans = [text[start + 1 : end] for (start, _), (end, _) in nested] + text.split('"')[1:-1:2]
    return sorted(filter(str.strip, dict.fromkeys(spans)), key=len, reverse=True)
