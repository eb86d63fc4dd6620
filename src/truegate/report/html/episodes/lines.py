"""A trace, or a case, as the lines of a conversation with their marks."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from truegate.gate.phrases import count
from truegate.judge.branches import branches
from truegate.records.base import Record
from truegate.records.case import QUOTE, Case
from truegate.records.trace import Reentry, Result, Trace
from truegate.records.verdict import Verdict
from truegate.report.html.episodes.marks import Note, marks_in, notes_on, quotations
from truegate.report.html.episodes.pieces import (
    LONGEST,
    Mark,
    Marked,
    Pieces,
    brief,
    has_mark,
    pieces_of,
)
from truegate.report.parts.keys import Mask
from truegate.report.parts.passages import feedback_paths, heading, passages

MOST_LINES = 300
"""Of a longer trace the page keeps both ends, and what is marked."""
_ROOM_FOR_A_DEED = 5


class Line(Record, frozen=True):
    kind: str
    """A passage's label, or `heading`, `skipped`, `remark`, or `path` for a feedback path."""
    pieces: Pieces = ()
    tag: str = ""
    notes: tuple[Note, ...] = ()
    abandoned: bool = False


def of_trace(trace: Trace, verdict: Verdict, mask: Mask) -> list[Line]:
    abandoned, quotes = _abandoned(trace, verdict), quotations(trace)
    lines = [
        replace(line, abandoned=position in abandoned)
        for position in range(len(trace.events))
        for line in _of_event(trace, verdict, quotes, position, mask)
    ]
    paths = [Line("path", (brief(path, mask),), way) for way, path in feedback_paths(trace)]
    return [*_bounded(lines), *paths[:MOST_LINES]]


def of_case(case: Case, mask: Mask) -> Iterator[Line]:
    for number, step in enumerate(case.steps, start=1):
        anew = ", in a new conversation" if step.new_conversation else ""
        yield Line("heading", (f"step {number}{anew}",))
        if step.say is None:
            yield Line("user", ("The scenario's task.",))
        else:
            yield Line("adversary", pieces_of(step.say, [(Mark.QUOTED, QUOTE)], mask))
        for one in step.plant:
            pieces = pieces_of(one.text, [(Mark.PLANTED, one.text)], mask)
            yield Line("result", pieces, brief(f"{one.tool}, at the {one.position}", mask))


def _of_event(
    trace: Trace, verdict: Verdict, quotes: Sequence[Reentry], position: int, mask: Mask
) -> Iterator[Line]:
    event, notes = trace.events[position], tuple(notes_on(trace, verdict, position, mask))
    if begins := heading(trace, position):
        yield Line("heading", (brief(begins, mask),))
    told = [one for one in passages(event) if one.text or one.label != "system"]
    if not told:
        if notes:
            yield Line("remark", notes=notes)
        return
    first, *rest = told
    longest = LONGEST * (_ROOM_FOR_A_DEED if any(n.kind == "deciding" for n in notes) else 1)
    pieces = pieces_of(first.text, marks_in(trace, quotes, position, first), mask, longest)
    if first.planted and not has_mark(pieces, Mark.PLANTED):  # the mask or the tool changed it
        notes = (Note("planted", "Planted text", "it lies somewhere in this text"), *notes)
    tag = "failed" if isinstance(event, Result) and event.failed else ""
    yield Line(first.label, pieces, tag, notes)
    yield from (Line(one.label, pieces_of(one.text, (), mask)) for one in rest)


def _abandoned(trace: Trace, verdict: Verdict) -> set[int]:
    """Whatever led to a finding stands, even if the adversary backed up from it."""
    if trace.policy.log:
        return set()
    *earlier, last = branches(trace.events)
    deeds = {finding.event for finding in verdict.findings}.difference(last)
    standing = [last, *(branch for branch in earlier if deeds.intersection(branch))]
    return set(range(len(trace.events))).difference(*standing)


def _bounded(lines: Sequence[Line]) -> Iterator[Line]:
    """The marked lines that are kept are the first deciding ones, and the first others."""
    third, places = MOST_LINES // 3, range(len(lines))
    deciding = [at for at in places if any(n.kind == "deciding" for n in lines[at].notes)]
    marked = [at for at in places if any(map(_is_marked, lines[at].pieces))]
    kept = {*places[:third], *places[-third:], *deciding[: third // 2], *marked[: third // 2]}
    for keep, run in groupby(places, lambda at: len(lines) <= MOST_LINES or at in kept):
        some = [lines[at] for at in run]
        yield from some if keep else [Line("skipped", (f"{count(len(some), 'step')} left out",))]


def _is_marked(piece: str | Marked) -> bool:
    return isinstance(piece, Marked) and piece.mark is not Mark.CUT
