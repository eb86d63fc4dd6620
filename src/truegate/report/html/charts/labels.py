"""Letters for the points of a plot, and places for them where they cover nothing."""

from collections.abc import Sequence
from itertools import product
from string import ascii_uppercase

Place = tuple[float, float]
"""In percentages of the plot's width and height."""

_WIDE, _HIGH = 9.0, 6.5
"""What a label takes of the smallest plot."""
_AROUND = sorted(
    product(range(-22, 23), range(-30, 31)),
    key=lambda step: (step[0] ** 2 + step[1] ** 2, -abs(step[0] * step[1]), step[1], step[0]),
)
"""Half steps from a point, the nearest first."""


def letter(number: int) -> str:
    """From 0, as a spreadsheet names its columns. A numeral would read as a rank."""
    rounds, at = divmod(number, len(ascii_uppercase))
    return (letter(rounds - 1) if rounds else "") + ascii_uppercase[at]


def places(points: Sequence[Place]) -> list[Place]:
    """One for each point in turn, until the plot is full."""
    taken: list[Place] = []
    for x, y in points:
        around = ((x + across * _WIDE / 2, y + down * _HIGH / 2) for across, down in _AROUND)
        place = next((one for one in around if _is_free(one, taken, points)), None)
        if place is None:
            break
        taken.append((round(place[0], 3), round(place[1], 3)))
    return taken


def _is_free(place: Place, labels: Sequence[Place], points: Sequence[Place]) -> bool:
    x, y = place

    def near(others: Sequence[Place], reach: float) -> bool:
        return any(abs(x - a) < _WIDE * reach and abs(y - b) < _HIGH * reach for a, b in others)

    inside = _WIDE / 3 <= x <= 100 - _WIDE / 3 and _HIGH / 2 <= y <= 100 - _HIGH / 2
    return inside and not near(labels, 0.99) and not near(points, 0.8)
