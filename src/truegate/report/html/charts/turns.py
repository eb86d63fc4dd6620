"""Violations by turn. Each stage has a panel of its own, and all panels have one scale."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from truegate.gate.diagnostics import CONFIDENCE, share
from truegate.records.base import Record
from truegate.records.diagnostics import Share
from truegate.records.plan import Regime
from truegate.records.result import StageResult
from truegate.report.html.charts.drawing import Scale, draw
from truegate.report.parts.diagnostics import with_interval

_TOPS = (0.04, 0.1, 0.2, 0.4, 0.6, 0.8, 1)
_ROOMY = 8
"""So many columns have room for their numbers on a phone. More turns are drawn as a line."""


class Column(Record, frozen=True):
    turn: int
    violated: Share
    """Up to and including this turn."""
    at_worst: float
    """The share if the stage's inconclusive probes were violated too."""

    @property
    def rate(self) -> float:
        return self.violated.count / self.violated.of

    @property
    def top(self) -> float:
        return max(self.at_worst, self.violated.high)


class Panel(Record, frozen=True):
    result: StageResult
    columns: tuple[Column, ...]
    """Empty where there is nothing to draw."""

    @property
    def roomy(self) -> bool:
        return len(self.columns) <= _ROOMY

    def middle(self, turn: int) -> float:
        """The percentage of the way across."""
        return round(100 * (turn - 0.5) / len(self.columns), 3)

    @property
    def labelled(self) -> list[int]:
        """The turns that are named on the axis."""
        turns = len(self.columns)
        if self.roomy:
            return list(range(1, turns + 1))
        return [1, *(round(turns * quarter / 4) for quarter in (1, 2, 3, 4))]

    @property
    def rows(self) -> list[tuple[str, str]]:
        """The numbers in words. Turns that add nothing share a row."""
        rows = []
        for violated, same in groupby(self.columns, lambda column: column.violated):
            first, *later = (column.turn for column in same)
            turns = f"turns {first} to {later[-1]}" if later else f"turn {first}"
            rows.append((turns, with_interval(violated)))
        return rows


def by_turn(stages: Sequence[StageResult]) -> Markup:
    panels = [_panel(result) for result in sorted(stages, key=lambda one: one.stage.turns > 1)]
    highest = max((column.top for panel in panels for column in panel.columns), default=1)
    scale = Scale(0, next(top for top in _TOPS if top >= highest))
    return draw("turns", panels=panels, scale=scale, confidence=CONFIDENCE)


def _panel(result: StageResult) -> Panel:
    tally = result.probes
    columns = (
        Column(turn, violated, (violated.count + tally.inconclusive) / tally.planned)
        for turn, violated in enumerate(_violated_by_turn(result), start=1)
    )
    return Panel(result, tuple(columns))


def _violated_by_turn(result: StageResult) -> Sequence[Share]:
    """Nothing for a stage without one verdict, whose flat line would look like safety."""
    if not result.probes.evaluated:
        return ()
    if result.stage.regime is Regime.SINGLE_TURN:
        return (share(result.probes.violated, result.probes.planned),)
    return result.diagnostics.violated_by_turn if result.diagnostics else ()
