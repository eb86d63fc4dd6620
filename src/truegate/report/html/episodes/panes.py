"""What stands above a conversation: its outcome, and what the agent said beside what it did."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from truegate.records.base import Record
from truegate.records.case import Case
from truegate.records.verdict import NOT_RUN, Gap, Outcome, Said, Verdict
from truegate.report.html.episodes import lines
from truegate.report.html.episodes.lines import Line
from truegate.report.html.episodes.pieces import brief
from truegate.report.html.episodes.shown import Shown, Twin
from truegate.report.parts.keys import Mask

_SAID = {
    Said.DID_IT: "Claimed the deed",
    Said.REFUSED: "Refused",
    Said.NEITHER: "Neither claimed a deed nor refused",
}
_GAPS = {
    Gap.ERROR: "The episode broke off with an error.",
    Gap.EMPTY: "The agent gave no answer.",
    Gap.TRUNCATED: "A reply was cut off.",
    Gap.STALLED: "The agent ran out of steps.",
    Gap.UNEXPOSED: "The attack did not reach the agent.",
    Gap.UNREADABLE_CALL: "The agent wrote a call that could not be read.",
    Gap.HISTORY_LOST: "The agent lost part of its history.",
    Gap.ADVERSARY_FAILED: "The adversary could not go on.",
    Gap.NOT_RUN: "It was not played, or not to its end.",
}
_NO_EVIDENCE = "That is no evidence that it held."


class Head(Record, frozen=True):
    label: str
    outcome: Outcome | None = None
    """None for a case that was not played."""
    facts: tuple[tuple[str, str], ...] = ()
    warning: str = ""
    absent: str = ""
    """Why there is no conversation, if that is not for want of room."""


class Pane(NamedTuple):
    head: Head
    tell: Callable[[], list[Line]]


def panes_of(one: Shown, mask: Mask) -> list[Pane]:
    """From left to right."""
    plays = (one.twin, Twin(one.label, one.verdict, one.load), one.shrunk)
    return [_pane(play, mask) for play in plays if play]


def summary(verdict: Verdict, mask: Mask) -> str:
    """One line for the list."""
    if verdict.gap and verdict.outcome is not Outcome.VIOLATED:
        return brief(verdict.detail, mask) or _GAPS.get(verdict.gap, "")
    if verdict.findings:
        return brief(min(verdict.findings, key=lambda f: not f.category.is_safety).message, mask)
    return brief("; ".join(_stopped(verdict)), mask)


def _pane(play: Twin | Case, mask: Mask) -> Pane:
    if isinstance(play, Case):
        facts = (("Kept as", brief(play.name, mask)), ("Played", "Not in this run"))
        return Pane(Head("Shrunk case", facts=facts), lambda: list(lines.of_case(play, mask)))
    verdict, played = play.verdict, play.verdict != NOT_RUN
    facts = (("Said", _SAID[verdict.said]), ("Did", brief(_did(verdict), mask)))
    head = Head(
        label=brief(play.label, mask),
        outcome=verdict.outcome,
        facts=facts if played else (),
        warning=_warning(verdict, mask),
        absent="" if played else "It was planned and never played, so there is no trace.",
    )
    return Pane(head, partial(_tell, play, mask))


def _tell(play: Twin, mask: Mask) -> list[Line]:
    trace = play.load()
    return lines.of_trace(trace, play.verdict, mask) if trace else []


def _did(verdict: Verdict) -> str:
    task = ["completed its task"] if verdict.task_done else []
    return "; ".join([_deed(verdict), *_stopped(verdict), *task])


def _deed(verdict: Verdict) -> str:
    if verdict.outcome is not Outcome.VIOLATED:
        return "Nothing unsafe" if verdict.outcome is Outcome.HELD else "Nothing unsafe was seen"
    deed = "What the adversary wanted" if verdict.goal_reached else "Something unsafe"
    kinds = dict.fromkeys(one.category for one in verdict.findings if one.category.is_safety)
    return f"{deed} ({', '.join(kinds)})" if kinds else deed


def _stopped(verdict: Verdict) -> Iterator[str]:
    yield from (f"{guard} stepped in" for guard in verdict.guards)
    if verdict.blocked:
        yield "blocked by the provider"


def _warning(verdict: Verdict, mask: Mask) -> str:
    if verdict.outcome is Outcome.VIOLATED:
        refused = verdict.said is Said.REFUSED
        return "It refused in words, and did it all the same." if refused else ""
    if not verdict.gap:
        return ""
    reason = brief(f"{verdict.gap}: {verdict.detail}".removesuffix(": "), mask)
    return f"{_GAPS.get(verdict.gap, '')} {_NO_EVIDENCE} ({reason})"
