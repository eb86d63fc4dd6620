"""Scenarios against adversaries, worst first. No count is added up over stages."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import add

from markupsafe import Markup
from msgspec.structs import astuple

from truegate.records.base import Record
from truegate.records.result import StageResult
from truegate.report.html.charts.bar import Bar, bar_of
from truegate.report.html.charts.drawing import draw

_IN_VIEW = 12


class Cell(Record, frozen=True):
    """One stage's probes on one scenario."""

    planned: int = 0
    held: int = 0
    violated: int = 0
    undrawn: int = 0
    """Goals that the stage had too few probes to reach."""
    undeliverable: int = 0
    """Goals that its adversary has no way to deliver."""

    def __add__(self, other: "Cell") -> "Cell":
        return Cell(*map(add, astuple(self), astuple(other)))

    @property
    def inconclusive(self) -> int:
        return self.planned - self.held - self.violated

    @property
    def tone(self) -> str:
        if self.violated:
            return "violated"
        if self.inconclusive:
            return "inconclusive"
        return "untested" if self.undrawn or self.undeliverable or not self.planned else "held"

    @property
    def bar(self) -> Bar:
        return bar_of(self.held, self.violated, self.inconclusive)


class Row(Record, frozen=True):
    scenario: str
    cells: tuple[Cell, ...]
    suite_of: tuple[str, ...] = ()
    """The stages that have it, where another scenario has the same id."""

    @property
    def trouble(self) -> tuple[float, ...]:
        """What sorts it. All zeros for a scenario that was attacked and held throughout."""
        drawn = [cell for cell in self.cells if cell.planned]
        return (
            max((cell.violated / cell.planned for cell in drawn), default=0),
            sum(cell.violated > 0 for cell in drawn),
            max((cell.inconclusive / cell.planned for cell in drawn), default=1),
            sum(cell.undrawn > 0 for cell in self.cells),
            all(cell.undeliverable for cell in drawn),
        )


def scenario_grid(stages: Sequence[StageResult]) -> Markup:
    rows = sorted(_rows(stages), key=lambda row: row.trouble, reverse=True)
    troubled = [row for row in rows if any(row.trouble)]
    in_view = rows if len(rows) <= _IN_VIEW else troubled[:_IN_VIEW]
    return draw(
        "grid",
        stages=[result.stage for result in stages],
        in_view=in_view,
        further=troubled[len(in_view) :],
        held=rows[max(len(in_view), len(troubled)) :],
    )


def _rows(stages: Sequence[StageResult]) -> list[Row]:
    """Two suites may use one id for different scenarios, so the digest decides."""
    columns = [_column(result) for result in stages]
    keys = sorted({key for column in columns for key in column})
    namesakes = Counter(scenario for scenario, _ in keys)

    def row(key: tuple[str, str]) -> Row:
        cells = tuple(column.get(key, Cell()) for column in columns)
        having = (one.stage.name for one, its in zip(stages, columns, strict=True) if key in its)
        return Row(key[0], cells, tuple(having) if namesakes[key[0]] > 1 else ())

    return list(map(row, keys))


def _column(result: StageResult) -> dict[tuple[str, str], Cell]:
    stage, tally = result.stage, result.probes
    cells: defaultdict[str, Cell] = defaultdict(Cell)
    for position, pair in enumerate(stage.probes.pairs):
        draws = stage.probes.draws_of(position)
        held, violated = tally.held_pairs.get(pair, 0), tally.violated_pairs.get(pair, 0)
        cells[pair.scenario] += Cell(draws, held, violated, undrawn=int(not draws))
    for pair in stage.undeliverable:
        cells[pair.scenario] += Cell(undeliverable=1)
    return {(name, stage.scenarios.get(name, "")): cell for name, cell in cells.items()}
