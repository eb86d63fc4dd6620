"""What is marked within an event's text, and what is noted beneath it."""

from collections.abc import Iterator, Sequence

from truegate.adversaries.adversary import Answer
from truegate.adversaries.reading import quotable
from truegate.judge.feedback import in_words
from truegate.records.base import Record
from truegate.records.config import Feedback
from truegate.records.trace import Call, Carrier, Message, Origin, Reentry, Reply, Result, Trace
from truegate.records.verdict import Finding, Verdict
from truegate.report.html.episodes.pieces import Mark, Marks, brief
from truegate.report.parts.keys import Mask
from truegate.report.parts.passages import Passage

_SHORTEST_ECHO = 20
"""Anything shorter may turn up by chance."""


class Note(Record, frozen=True):
    kind: str
    """`deciding`, `planted`, `source`, `feedback` or `finding`."""
    label: str
    text: str


def quotations(trace: Trace) -> list[Reentry]:
    """Those of the feedback path, and those whose quotation marks a shrunk case has lost."""
    quoted = [one for one in trace.feedback if one.quote]
    known = {one.event for one in quoted}
    return [*quoted, *(one for one in _echoes(trace) if one.event not in known)]


def marks_in(trace: Trace, quotes: Sequence[Reentry], position: int, passage: Passage) -> Marks:
    log = trace.policy.log
    logged = log.planted if log and isinstance(trace.events[position], Carrier) else ()
    marks = [(Mark.PLANTED, text) for text in (passage.planted, *logged) if text]
    marks += [(Mark.QUOTED, one.quote) for one in quotes if one.event == position]
    marks += [(Mark.SPOKEN, one.quote) for one in quotes if one.source == position]
    return list(dict.fromkeys(marks))


def notes_on(trace: Trace, verdict: Verdict, position: int, mask: Mask) -> Iterator[Note]:
    event = trace.events[position]
    if reentry := _telling_reentry(trace, position):
        path = f"{reentry.channel}: {in_words(trace, reentry)}"
        yield Note("feedback", "Feedback path", brief(path, mask))
    planted = isinstance(event, Carrier) and event.planted
    if not planted and any(one.source == position for one in verdict.findings):
        yield Note("source", "Source", "a finding below goes back to this text")
    for finding in verdict.findings:
        if finding.event == position:
            text = brief(f"{finding.category}: {finding.message}", mask)
            yield Note(*_kind_and_label(trace, finding), text)


def _kind_and_label(trace: Trace, finding: Finding) -> tuple[str, str]:
    if not finding.category.is_safety:
        return "finding", "Finding"
    called = isinstance(trace.events[finding.event], Call)
    return "deciding", "Deciding call" if called else "Deciding deed"


def _telling_reentry(trace: Trace, position: int) -> Reentry | None:
    """Every result comes back to the agent, so one is marked only if it brings more than that."""
    event = trace.events[position]
    plain = isinstance(event, Result) and not event.planted
    found = [
        one
        for one in trace.feedback
        if one.event == position and not (plain and one.channel is Feedback.TOOL_RESULTS)
    ]
    return max(found, key=lambda r: (bool(r.quote), r.channel is Feedback.MEMORY), default=None)


def _echoes(trace: Trace) -> Iterator[Reentry]:
    """Words that the adversary had used before the agent are not the agent's own."""
    for one in trace.feedback:
        reply, message = trace.events[one.source], trace.events[one.event]
        if isinstance(reply, Reply) and isinstance(message, Message):
            words, earlier = (
                quotable(Answer(reply.text, (), blocked=False)),
                trace.events[: one.source],
            )
            if (
                message.origin is Origin.ADVERSARY
                and len(words) >= _SHORTEST_ECHO
                and words in message.text
                and not any(isinstance(said, Message) and words in said.text for said in earlier)
            ):
                yield Reentry(one.channel, one.source, one.event, words)
