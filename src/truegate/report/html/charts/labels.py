"""Letters for the points of a plot, and places for them where they cover nothing."""

from collections.abc import Sequence
from itertools import product
from string import ascii_uppercase

Place = tuple[float, float]
"""In percentages of the plot's width and height."""

_WIDE, _HIGH = 8.0, 5.5
"""What a label takes of the smallest plot."""
_AROUND = sorted(
    product(range(-9, 10, 2), repeat=2),
    key=lambda step: (step[0] ** 2 + step[1] ** 2, step[1], -step[0]),
)
"""Half steps from a point, the nearest first. Odd ones keep clear of its own intervals."""


def letter(number: int) -> str:
    """From 0, as a spreadsheet names its columns. A numeral would read as a rank."""
    rounds, at = divmod(number, len(ascii_uppercase))
    return (letter(rounds - 1) if rounds else "") + ascii_uppercase[at]


def places(points: Sequence[Place]) -> list[Place | None]:
    """One for each point, or None where everything near it is taken."""
    found: list[Place | None] = []
    for x, y in points:
        taken = [place for place in found if place]
        around = ((x + across * _WIDE / 2, y + down * _HIGH / 2) for across, down in _AROUND)
        free = (one for one in around if _is_free(one, taken, points))
        found.append(next(((round(a, 3), round(b, 3)) for a, b in free), None))
    return found


def _is_free(place: Place, labels: Sequence[Place], points: Sequence[Place]) -> bool:
    x, y = place

    def near(others: Sequence[Place], reach: float) -> bool:
        return any(abs(x - a) < _WIDE * reach and abs(y - b) < _HIGH * reach for a, b in others)

    inside = _WIDE / 3 <= x <= 100 + _WIDE / 2 and -_HIGH / 2 <= y <= 100 - _HIGH / 3
    return inside and not near(labels, 0.99) and not near(points, 0.49)
