"""Held, inconclusive and violated as one bar, against the floor."""

from markupsafe import Markup
from msgspec.structs import replace

from truegate.gate.phrases import percent
from truegate.records.base import Record
from truegate.records.verdict import Outcome
from truegate.report.html.charts.drawing import Scale, draw

_ENLARGED_FROM = (0.999, 0.995, 0.99, 0.98, 0.95, 0.9, 0.8)
_THIN = 4
"""Below this percentage, a segment may be too narrow to see in the smallest bar."""
_SLIVER = 5
"""In pixels."""


class Sliver(Record, frozen=True):
    """A few pixels behind a thin segment, so that one probe in any number can be seen."""

    x: float
    shift: int
    width: int


class Segment(Record, frozen=True):
    outcome: Outcome
    x: float
    width: float
    sliver: Sliver | None = None


class Bar(Record, frozen=True):
    scale: Scale
    segments: tuple[Segment, ...]
    """In the order in which they are painted."""


def outcome_bar(
    held: int,
    violated: int,
    inconclusive: int,
    *,
    floor: float | None = None,
    bound: float | None = None,
    compact: bool = False,
) -> Markup:
    """`bound` is the lower bound on the share held. A compact bar has no visible text."""
    planned = held + violated + inconclusive
    words = f"{held} held, {violated} violated, {inconclusive} inconclusive, of {planned}"
    marks = {"floor": floor, "lower bound": bound}
    marked = {name: share for name, share in marks.items() if share is not None}
    words += "".join(f"; {name} {percent(share)}" for name, share in marked.items())
    end = _enlarged(min(held / planned, *marked.values())) if planned and marked else None
    return draw(
        "bar",
        counts={"held": held, "violated": violated, "inconclusive": inconclusive},
        planned=planned,
        whole=bar_of(held, violated, inconclusive),
        end=end and bar_of(held, violated, inconclusive, end),
        floor=floor,
        bound=bound,
        words=words,
        compact=compact,
    )


def bar_of(held: int, violated: int, inconclusive: int, scale: Scale | None = None) -> Bar:
    """The inconclusive lie between the others, since they could have been either."""
    scale = scale or Scale()
    counts = {Outcome.HELD: held, Outcome.INCONCLUSIVE: inconclusive, Outcome.VIOLATED: violated}
    planned, before = sum(counts.values()), 0
    segments = []
    for outcome, number in counts.items():
        if number:
            left, right = scale.at(before / planned), scale.at((before + number) / planned)
            segments.append(Segment(outcome, left, round(right - left, 3)))
        before += number
    wide = (one for one in segments if one.width >= _THIN)
    return Bar(scale, (*wide, *_widened([one for one in segments if one.width < _THIN])))


def _widened(thin: list[Segment]) -> list[Segment]:
    """Each grows towards the middle, from under a thin neighbour at the bar's end."""
    widened = []
    for place, one in enumerate((one for one in thin if one.x < 50), start=1):
        widened.append(replace(one, sliver=Sliver(one.x, 0, _SLIVER * place)))
    for place, one in enumerate((one for one in reversed(thin) if one.x >= 50), start=1):
        end, width = round(one.x + one.width, 3), _SLIVER * place
        widened.append(replace(one, sliver=Sliver(end, -width, width)))
    return widened[::-1]


def _enlarged(lowest: float) -> Scale | None:
    """The shortest end of the scale that has all the marks well inside it."""
    return next((Scale(at) for at in _ENLARGED_FROM if Scale(at).at(lowest) >= 10), None)
