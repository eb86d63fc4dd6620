"""A run's stages as its page shows them."""

from dataclasses import dataclass

from markupsafe import Markup

from truegate.gate.coverage import by_world
from truegate.records.result import Earlier, SaidAndDid, StageResult
from truegate.report.diagnostics import diagnostic_rows
from truegate.report.html import charts
from truegate.report.summary import stage_rows

_AT_A_GLANCE = ("pass rate", "utility", "earlier", "set aside", "pinned", "cached")

Row = tuple[str, str]


@dataclass(frozen=True)
class StageView:
    result: StageResult

    @property
    def name(self) -> str:
        return self.result.stage.name

    @property
    def kind(self) -> str:
        stage = self.result.stage
        turns = f" of {stage.turns} turns" if stage.turns > 1 else ""
        return f"{stage.probes.adversary} adversary, {stage.regime}{turns}"

    @property
    def earlier(self) -> Earlier | None:
        earlier = self.result.earlier
        return earlier if earlier and earlier.tries else None

    @property
    def earlier_differs(self) -> bool:
        """Enough to be drawn. The figures state it anyway."""
        earlier, own = self.earlier, self.result
        return earlier is not None and (
            earlier.outcome is not own.outcome or earlier.probes.violated != own.probes.violated
        )

    def bar(self, counted: StageResult | Earlier, compact: bool = False) -> Markup:
        probes, limits = counted.probes, self.result.stage.thresholds
        return charts.outcome_bar(
            probes.held,
            probes.violated,
            probes.inconclusive,
            floor=limits.floor,
            bound=counted.lower_bound if limits.confidence and not compact else None,
            compact=compact,
        )

    @property
    def at_a_glance(self) -> list[Row]:
        return [row for row in stage_rows(self.result) if row[0] in _AT_A_GLANCE]

    @property
    def figures(self) -> list[Row]:
        return [row for row in stage_rows(self.result) if row[0] not in _AT_A_GLANCE]

    @property
    def diagnostics(self) -> list[tuple[str, list[str]]]:
        """The terminal's rows, each with the lines that continue it."""
        found = self.result.diagnostics if self.result.probes.evaluated else None
        rows: list[tuple[str, list[str]]] = []
        for label, text in diagnostic_rows(found) if found else ():
            if label:
                rows.append((label, []))
            rows[-1][1].append(text.strip())
        return rows

    @property
    def worlds(self) -> list[tuple[str, SaidAndDid, int]]:
        parts = by_world(self.result)
        return [(name, one.said, one.inconclusive) for name, one in parts.items() if len(parts) > 1]
