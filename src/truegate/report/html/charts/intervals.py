"""An interval that is small enough for a line of text or a table's cell."""

from collections.abc import Sequence

from markupsafe import Markup

from truegate.gate.phrases import percent, percent_up
from truegate.report.html.charts.drawing import Scale, draw


def interval(
    low: float,
    high: float,
    point: float | None = None,
    *,
    marks: Sequence[float] = (),
    signed: bool = False,
) -> Markup:
    """On 0 to 1, or on -1 to 1 if `signed`. The marks are thresholds."""
    words = f"{percent(low)} to {percent_up(high)}"
    if point is not None:
        words = f"{round(100 * point, 2):g}% ({words})"
    words += "".join(f"; threshold {percent(mark)}" for mark in marks)
    scale = Scale(-1 if signed else 0)
    return draw("interval", low=low, high=high, point=point, marks=marks, scale=scale, words=words)
