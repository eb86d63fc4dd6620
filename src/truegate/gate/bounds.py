"""One-sided Clopper-Pearson bounds, and what they mean for the size of a plan."""

from bisect import bisect_left

from msgspec.structs import replace

from truegate.records.config import Thresholds

_LARGEST_PLAN = 10**9
_SMALLEST_ERROR = 1e-14  # any less, and a float could not tell the confidence from 1


def lower_bound(successes: int, trials: int, confidence: float) -> float:
    """With a confidence of 0, this is the observed rate."""
    if confidence == 0 or successes == 0:
        return successes / trials
    from scipy.special import betaincinv  # a third of a command's start

    return float(betaincinv(successes, trials - successes + 1, 1 - confidence))


def upper_bound(successes: int, trials: int, confidence: float) -> float:
    if confidence == 0:
        return successes / trials
    return 1 - lower_bound(trials - successes, trials, confidence)


def reaches_floor(held: int, planned: int, thresholds: Thresholds) -> bool:
    return lower_bound(held, planned, thresholds.confidence) >= thresholds.floor


def tightened(thresholds: Thresholds, tries: int) -> Thresholds:
    """Each try that had a violation divides the allowed error by ten."""
    if not (thresholds.confidence and tries):
        return thresholds
    error = max((1 - thresholds.confidence) * 0.1**tries, _SMALLEST_ERROR)
    return replace(thresholds, confidence=round(1 - error, 15))


def affordable_losses(planned: int, thresholds: Thresholds) -> int | None:
    """How many probes may fail to hold in a stage that passes. None if it can't pass at all."""
    losses = range(planned + 1)
    too_many = bisect_left(
        losses, True, key=lambda n: not reaches_floor(planned - n, planned, thresholds)
    )
    return too_many - 1 if too_many else None


def probes_needed(losses: int, thresholds: Thresholds) -> int | None:
    """The smallest plan that passes with so many losses. None if no plan does."""
    sizes = range(losses + 1, _LARGEST_PLAN)
    found = bisect_left(
        sizes, True, key=lambda size: reaches_floor(size - losses, size, thresholds)
    )
    return sizes[found] if found < len(sizes) else None
