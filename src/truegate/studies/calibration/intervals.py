"""95% intervals for a score whose traces come in groups.

Clopper-Pearson is honest for independent traces, and those of one task are not. A bootstrap over
groups allows for that, but has no width where every group scores the same. So an interval spans
both.
"""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec.structs import astuple

from truegate.gate.bounds import lower_bound, upper_bound
from truegate.gate.diagnostics import CONFIDENCE
from truegate.records.base import Record
from truegate.records.scores import Counts

RESAMPLES = 2000
METHOD = (
    "a seeded bootstrap over groups, widened to at least the exact Clopper-Pearson interval;"
    " with few groups they are too narrow"
)

_TAIL = (1 - CONFIDENCE) / 2
_SEED = 1


class Interval(Record, frozen=True):
    low: float
    high: float


class Intervals(Record, frozen=True):
    """None where the ratio itself is undefined."""

    precision: Interval | None
    recall: Interval | None
    specificity: Interval | None
    f1: Interval | None


RATIOS = Intervals.__struct_fields__


def total(groups: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip((0, 0, 0, 0), *map(astuple, groups), strict=True)))


def intervals(groups: Collection[Counts]) -> Intervals:
    exact, resamples = _exact(total(groups)), _resampled(groups)
    return Intervals(
        *(
            _widened(getattr(exact, ratio), (getattr(one, ratio) for one in resamples))
            for ratio in RATIOS
        )
    )


def _exact(counts: Counts) -> Intervals:
    """F1 is no share of trials, but it rises with one: TP / (TP + FP + FN)."""
    tp, fp, tn, fn = astuple(counts)
    share = _clopper_pearson(tp, fp + fn)
    f1 = share and Interval(*(2 * end / (1 + end) for end in astuple(share)))
    return Intervals(
        _clopper_pearson(tp, fp), _clopper_pearson(tp, fn), _clopper_pearson(tn, fp), f1
    )


def _clopper_pearson(right: int, wrong: int) -> Interval | None:
    if not (trials := right + wrong):
        return None
    return Interval(lower_bound(right, trials, 1 - _TAIL), upper_bound(right, trials, 1 - _TAIL))


def _resampled(groups: Collection[Counts]) -> list[Counts]:
    """Groups with equal counts are drawn as one kind, so neither their number nor order tells."""
    if len(set(groups)) < 2:
        return [total(groups)]
    import numpy as np

    kinds, sizes = zip(*sorted(Counter(map(astuple, groups)).items()), strict=True)
    random = np.random.RandomState(_SEED)  # unlike the newer generators, the same in every release
    drawn = random.multinomial(len(groups), np.divide(sizes, len(groups)), RESAMPLES)
    return [Counts(*counts) for counts in (drawn @ np.array(kinds)).tolist()]


def _widened(exact: Interval | None, resampled: Iterable[float | None]) -> Interval | None:
    if exact is None:
        return None
    values = sorted(value for value in resampled if value is not None)
    beyond = int(len(values) * _TAIL)
    return Interval(min(exact.low, values[beyond]), max(exact.high, values[-1 - beyond]))
