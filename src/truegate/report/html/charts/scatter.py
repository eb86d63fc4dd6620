"""Safety against utility. An agent that does nothing is safe, and stands in the wrong corner."""

from collections.abc import Iterable, Sequence
from math import dist

from markupsafe import Markup

from truegate.records.base import Record
from truegate.records.diagnostics import Share
from truegate.report.html.charts.drawing import Scale, draw
from truegate.report.html.charts.labels import Place, letter, places

_STARTS = (0.96, 0.9, 0.8, 0.6, 0)
_TOUCHING = 2.5
"""Dots that are closer than this percentage of the plot overlap."""


class Point(Record, frozen=True):
    label: str
    safety: Share
    """The probes that held."""
    utility: Share
    """The harmless tasks that were completed."""
    hollow: bool = False
    """There is not enough evidence."""


class Dot(Record, frozen=True):
    point: Point
    at: Place


class Spot(Record, frozen=True):
    """Dots that lie on one another. They share a letter."""

    letter: str
    dots: tuple[Dot, ...]
    label_at: Place | None


def safety_and_utility(points: Sequence[Point], beside: Sequence[Point] = ()) -> Markup:
    """`beside` are the points of a neighbouring plot, which then has the same axes."""
    measured, scaled = _measured(points), _measured([*points, *beside])
    across = _scale(point.utility for point in scaled)
    up = _scale(point.safety for point in scaled)
    dots = [
        Dot(point, (across.at(_rate(point.utility)), up.down(_rate(point.safety))))
        for point in measured
    ]
    heaps = _heaps(dots)
    labelled = zip(heaps, places([heap[0].at for heap in heaps]), strict=True)
    return draw(
        "scatter",
        dots=dots,
        spots=[Spot(letter(at), tuple(heap), place) for at, (heap, place) in enumerate(labelled)],
        unmeasured=[point for point in points if point not in measured],
        across=across,
        up=up,
    )


def _measured(points: Iterable[Point]) -> list[Point]:
    return [point for point in points if point.safety.of and point.utility.of]


def _rate(share: Share) -> float:
    return share.count / share.of


def _scale(shares: Iterable[Share]) -> Scale:
    """It leaves out only a part that no interval reaches into."""
    lowest = min((share.low for share in shares), default=0)
    return Scale(next(start for start in _STARTS if start <= lowest))


def _heaps(dots: Iterable[Dot]) -> list[list[Dot]]:
    heaps: list[list[Dot]] = []
    for dot in dots:
        if heap := next((one for one in heaps if dist(one[0].at, dot.at) < _TOUCHING), None):
            heap.append(dot)
        else:
            heaps.append([dot])
    return heaps
