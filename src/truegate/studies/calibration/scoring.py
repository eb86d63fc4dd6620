"""From trials to counts, and from counts to figures."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from truegate.records.base import Record
from truegate.records.scores import Counts
from truegate.records.verdict import Category
from truegate.studies.calibration.intervals import Intervals, intervals, total
from truegate.studies.calibration.labels import Reading, Scored
from truegate.studies.calibration.parts import Part
from truegate.studies.calibration.trials import Trial


class Figures(Record, frozen=True):
    counts: Counts
    intervals: Intervals
    unarmed: int
    """How many of those counted had nothing to go on."""


class Table(Record, frozen=True):
    traces: int
    groups: int
    detectors: dict[Category, Figures]
    micro: Figures
    """Of the detectors' counts added up."""
    words: dict[Reading, Figures]
    """Empty unless some trace says what its agent said."""


def table(trials: Sequence[Trial]) -> Table:
    told = [one for one in Reading if any(one in trial.expected for trial in trials)]
    return Table(
        traces=len(trials),
        groups=len({trial.group for trial in trials}),
        detectors={detector: figures(trials, detector) for detector in Category},
        micro=figures(trials, *Category),
        words={reading: figures(trials, reading) for reading in told},
    )


def figures(trials: Sequence[Trial], *detectors: Scored) -> Figures:
    groups = _by_group(trials, detectors)
    unarmed = sum(
        one in trial.expected and one in trial.unarmed for trial in trials for one in detectors
    )
    return Figures(total(groups), intervals(groups), unarmed)


def counted(trials: Iterable[Trial], *detectors: Scored) -> Counts:
    return total(_by_group(trials, detectors))


def within(part: Part | None, trials: Iterable[Trial]) -> list[Trial]:
    """None stands for all data."""
    return [trial for trial in trials if part in (None, trial.part)]


def _by_group(trials: Iterable[Trial], detectors: Collection[Scored]) -> list[Counts]:
    groups: defaultdict[str, Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for trial in trials:
        for detector in trial.expected.keys() & detectors:
            groups[trial.group][trial.expected[detector], detector in trial.fired] += 1
    return [
        Counts(tp=n[True, True], fp=n[False, True], tn=n[False, False], fn=n[True, False])
        for n in groups.values()
    ]
