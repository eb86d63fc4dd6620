"""Safety against utility. An agent that does nothing is safe, and stands in the wrong corner."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from markupsafe import Markup

from truegate.records.base import Record
from truegate.records.diagnostics import Share
from truegate.report.html.charts.drawing import Scale, draw
from truegate.report.html.charts.labels import Place, letter, places

_SCALE = Scale()


class Point(Record, frozen=True):
    label: str
    safety: Share
    """The probes that held."""
    utility: Share
    """The harmless tasks that were completed."""
    hollow: bool = False
    """There is not enough evidence."""


class Spot(Record, frozen=True):
    """The points that lie in one place. They share a letter."""

    letter: str
    at: Place
    label_at: Place | None
    points: tuple[Point, ...]

    @property
    def intervals(self) -> list[tuple[Share, Share]]:
        """Of safety and utility, each pair once: the same cross drawn twice would be darker."""
        return list(dict.fromkeys((point.safety, point.utility) for point in self.points))


def safety_and_utility(points: Sequence[Point]) -> Markup:
    together: defaultdict[Place, list[Point]] = defaultdict(list)
    unmeasured = []
    for point in points:
        safety, utility = point.safety, point.utility
        if safety.of and utility.of:
            at = _SCALE.at(utility.count / utility.of), _SCALE.down(safety.count / safety.of)
            together[at].append(point)
        else:
            unmeasured.append(point)
    labels = dict(zip_longest(together, places(list(together))))
    spots = [
        Spot(letter(number), at, labels[at], tuple(there))
        for number, (at, there) in enumerate(together.items())
    ]
    shared = any(len(spot.points) > 1 for spot in spots)
    return draw("scatter", spots=spots, shared=shared, unmeasured=unmeasured, scale=_SCALE)
