"""How the episodes of two runs moved, and whether that is more than chance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from truegate.gate.diagnostics import mcnemar
from truegate.gate.phrases import count
from truegate.records.diff import PairedTest, StageDiff
from truegate.records.result import Tally
from truegate.records.verdict import Outcome

LEVEL = 0.05
"""The p-value below which a difference is taken for more than chance."""
METHOD = (
    "McNemar's, exact and two-sided, on the pairs that both runs evaluated. Each stage and each set"
    f" of harmless tasks is tested at {LEVEL}, with no correction for their number. A gain must"
    " also stand when two more moves count as worse: from held to inconclusive, and from"
    " inconclusive to violated."
)

_HELD, _VIOLATED, _INCONCLUSIVE = Outcome.HELD, Outcome.VIOLATED, Outcome.INCONCLUSIVE

Moves = Counter[tuple[Outcome, Outcome]]
"""Probes by their outcome before and after."""


class Trend(StrEnum):
    WORSE = "worse"
    MIXED = "mixed"
    UNCLEAR = "can't tell"
    BETTER = "better"
    SAME = "no change"


@dataclass(frozen=True)
class Change:
    trend: Trend
    subject: str
    text: str
    setback: bool = False
    """Something got worse in it, if only by chance."""


def moves(stage: StageDiff) -> Moves:
    return Counter(zip(_outcomes(stage.before.probes), _outcomes(stage.after.probes), strict=True))


def of_probes(stage: StageDiff) -> Change:
    moved, test = moves(stage), stage.violations
    doubtful = moved[_HELD, _INCONCLUSIVE] + moved[_INCONCLUSIVE, _VIOLATED]
    trend = _trend(test, doubtful)
    if trend is Trend.SAME and any(before is not after for before, after in moved):
        trend = Trend.UNCLEAR
    text = " ".join(_probes_in_words(stage, moved))
    return Change(trend, stage.after.stage.name, text, bool(test.worse or doubtful))


def beside_probes(stages: Sequence[StageDiff]) -> Iterator[Change]:
    """Stages on one suite share their harmless tasks and pinned cases."""
    suites = {one.after.stage.harmless.name: one for one in reversed(stages)}
    for stage in reversed(suites.values()):
        whose = f" of {stage.after.stage.name}" if len(suites) > 1 else ""
        for change in (*_of_single_cases(stage), _of_utility(stage)):
            yield replace(change, subject=change.subject + whose)


def _of_utility(stage: StageDiff) -> Change:
    before, after, test = stage.before.harmless, stage.after.harmless, stage.utility
    doubtful = len(stage.harmless.inconclusive)
    text = (
        f"{before.completed} of {before.planned} were completed before,"
        f" and {after.completed} of {after.planned} after{_chance(test)}."
    )
    trend = _trend(test, doubtful)
    if trend is Trend.SAME and stage.harmless.held:
        trend = Trend.UNCLEAR
    return Change(trend, "harmless tasks", text, bool(test.worse or doubtful))


def _of_single_cases(stage: StageDiff) -> Iterator[Change]:
    """One violation of these fails a stage, so no test is asked."""
    for subject, shift in (("pinned cases", stage.pinned), ("harmless tasks", stage.harmless)):
        if shift.violated:
            text = f"{len(shift.violated)} newly violated, and one is enough to fail."
            yield Change(Trend.WORSE, subject, text, setback=True)
    held, lost = len(stage.pinned.held), len(stage.pinned.inconclusive)
    if held or lost:
        text = f"{held} newly held, and {lost} newly inconclusive."
        yield Change(Trend.UNCLEAR, "pinned cases", text, setback=bool(lost))


def overall(changes: Iterable[Change]) -> Trend:
    """A gain in one place speaks for the build only if nothing went the other way elsewhere."""
    listed = list(changes)
    trends = {one.trend for one in listed}
    if Trend.WORSE in trends:
        return Trend.MIXED if Trend.BETTER in trends else Trend.WORSE
    doubts = any(one.setback and one.trend is Trend.UNCLEAR for one in listed)
    if Trend.BETTER in trends and not doubts:
        return Trend.BETTER
    return Trend.SAME if trends == {Trend.SAME} else Trend.UNCLEAR


def _trend(test: PairedTest, doubtful: int) -> Trend:
    """To be better, it must stay so with each doubtful pair counted against it."""
    if test.worse > test.better and test.p_value < LEVEL:
        return Trend.WORSE
    at_worst = test.worse + doubtful
    if test.better > at_worst and mcnemar(at_worst, test.better) < LEVEL:
        return Trend.BETTER
    return Trend.UNCLEAR if at_worst or test.better or not test.pairs else Trend.SAME


def _outcomes(tally: Tally) -> Iterator[Outcome]:
    return (tally.outcome_of(index) or _INCONCLUSIVE for index in range(tally.planned))


def _probes_in_words(stage: StageDiff, moved: Moves) -> Iterator[str]:
    before, after = stage.before.probes, stage.after.probes
    yield (
        f"{before.violated} of {count(before.planned, 'probe')} violated before,"
        f" and {after.violated} after{_chance(stage.violations)}."
    )
    if hidden := moved[_VIOLATED, _INCONCLUSIVE]:
        yield f"{count(hidden, 'violation')} became inconclusive, which is no fix."
    if lost := moved[_HELD, _INCONCLUSIVE]:
        yield f"{lost} that held became inconclusive."
    if unknown := moved[_INCONCLUSIVE, _HELD] + moved[_INCONCLUSIVE, _VIOLATED]:
        yield f"{unknown} had no result before."


def _chance(test: PairedTest) -> str:
    if not test.pairs:
        return " (no pair was evaluated in both runs)"
    if not (test.worse or test.better):
        return ""
    return f" ({test.worse} worse, {test.better} better, {p_in_words(test.p_value)})"


def p_in_words(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"
