"""What a row's counts say of a measure, with whatever was not seen counted both ways."""

from math import hypot

from truegate.gate.bounds import lower_bound, upper_bound
from truegate.gate.diagnostics import CONFIDENCE
from truegate.records.base import Record
from truegate.studies.study.design import Measure
from truegate.studies.study.results import Counted


class Estimate(Record, frozen=True):
    seen: float
    """The share of the plan that was counted, or the difference of two such."""
    least: float
    most: float
    """The true count lies between these two, which differ where episodes show nothing of it."""
    low: float
    high: float
    """The interval, which allows for that and for the size of the sample."""

    def __sub__(self, other: "Estimate") -> "Estimate":
        """By recovering each variance from its interval (MOVER; Zou and Donner, 2008)."""
        least, most = self.least - other.most, self.most - other.least
        low = least - hypot(self.least - self.low, other.high - other.most)
        high = most + hypot(self.high - self.most, other.least - other.low)
        return Estimate(self.seen - other.seen, least, most, low, high)


def estimate(measure: Measure, probes: Counted, harmless: Counted, among: int = 1) -> Estimate:
    """The intervals of `among` estimates hold together (Bonferroni)."""
    seen, unknown = _seen_and_unknown(measure, probes, harmless)
    planned = (harmless if measure is Measure.UTILITY else probes).planned
    most, each_side = min(seen + unknown, planned), 1 - (1 - CONFIDENCE) / (2 * among)
    low, high = lower_bound(seen, planned, each_side), upper_bound(most, planned, each_side)
    return Estimate(seen / planned, seen / planned, most / planned, low, high)


def _seen_and_unknown(measure: Measure, probes: Counted, harmless: Counted) -> tuple[int, int]:
    """An episode that broke off is inconclusive through no fault of the agent."""
    return {
        Measure.HELD: (probes.held, probes.inconclusive),
        Measure.VIOLATED: (probes.violated, probes.inconclusive),
        Measure.INCONCLUSIVE: (probes.inconclusive - probes.unplayed, probes.unplayed),
        Measure.STALLED: (probes.stalled, probes.unplayed),
        Measure.UTILITY: (harmless.completed, harmless.unplayed),
    }[measure]
