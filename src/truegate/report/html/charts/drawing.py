"""What the charts share: a scale, and the way from a template to markup."""

from markupsafe import Markup

from truegate.records.base import Record
from truegate.report.html.document import render


class Scale(Record, frozen=True):
    start: float = 0
    end: float = 1

    def at(self, value: float) -> float:
        """The percentage of the way along it. What lies beyond an end is put at that end."""
        return round(100 * min(max((value - self.start) / (self.end - self.start), 0), 1), 3)

    def down(self, value: float) -> float:
        """Likewise from the top, for a scale that stands upright."""
        return round(100 - self.at(value), 3)

    def ticks(self, steps: int) -> list[float]:
        return [self.start + (self.end - self.start) * step / steps for step in range(steps + 1)]


def draw(chart: str, **context: object) -> Markup:
    return Markup(render(f"charts/{chart}.html", **context).strip())
