"""A study's numbers in print. No rounding narrows an interval, or moves it across a threshold."""

import math
from collections.abc import Callable, Iterable, Sequence

from truegate.records.diagnostics import Share
from truegate.studies.study.design import Prediction
from truegate.studies.study.estimates import Estimate
from truegate.studies.study.leaderboard import Board, Row

_MOST_DIGITS = 6
_UNKNOWN = "unknown"


def was_played(row: Row) -> bool:
    return row.probes.unplayed < row.probes.planned


def share_interval(share: Share, row: Row) -> str:
    """No violation in no episode bounds nothing."""
    if not was_played(row):
        return _UNKNOWN
    return _range(*_outwards(share.low, share.high, digits=int(share.of > 100)))


def safety_intervals(board: Board) -> list[str]:
    """Of each row, with enough digits to show the gaps on which the ranks rest."""
    found = [row.safety for row in board.rows]
    return [_range(*_outwards(one.low, one.high, _gaps(one, found))) for one in found]


def thresholds(prediction: Prediction) -> list[float]:
    return [at for at in (prediction.at_least, prediction.at_most) if at is not None]


def predicted(prediction: Prediction) -> str:
    signed = bool(prediction.minus)
    limits = (("at least", prediction.at_least), ("at most", prediction.at_most))
    return " and ".join(
        f"{word} {_range(100 * at, 100 * at, signed)}" for word, at in limits if at is not None
    )


def counted(found: Estimate, prediction: Prediction) -> str:
    """A range, where some episodes show nothing of the measure."""
    if (found.least, found.most) == (-1 if prediction.minus else 0, 1):
        return _UNKNOWN
    ends = (_nearest(found.least), _nearest(found.most))
    return _range(*ends, signed=bool(prediction.minus))


def check_interval(found: Estimate, prediction: Prediction) -> str:
    ends = _outwards(found.low, found.high, thresholds(prediction))
    return _range(*ends, signed=bool(prediction.minus))


def _gaps(own: Estimate, others: Iterable[Estimate]) -> list[float]:
    """The middle of each gap between its interval and another."""
    ends = ((max(own.low, one.low), min(own.high, one.high)) for one in others)
    return [(low + high) / 2 for low, high in ends if low > high]


def _outwards(
    low: float, high: float, marks: Sequence[float] = (), digits: int = 0
) -> tuple[float, float]:
    return _rounded(low, math.floor, marks, digits), _rounded(high, math.ceil, marks, digits)


def _nearest(share: float) -> float:
    """Some never prints as none, nor most as all."""
    return _rounded(share, round, (-1, 0, 1), digits=1)


def _rounded(
    share: float, to_whole: Callable[[float], int], marks: Sequence[float], digits: int
) -> float:
    """As a percentage, with as many more digits as keep it on its side of each mark."""
    scale: int = 10**digits
    whole = to_whole(round(share * 100 * scale, _MOST_DIGITS))
    moved = any(_side(whole / (100 * scale), mark) != _side(share, mark) for mark in marks)
    if moved and digits < _MOST_DIGITS:
        return _rounded(share, to_whole, marks, digits + 1)
    return whole / scale


def _side(share: float, mark: float) -> int:
    return (share > mark) - (share < mark)


def _range(low: float, high: float, signed: bool = False) -> str:
    ends = dict.fromkeys(f"{end:{'+' if signed and end else ''}.9g}" for end in (low, high))
    return f"{' to '.join(ends)} points" if signed else f"{'-'.join(ends)}%"
