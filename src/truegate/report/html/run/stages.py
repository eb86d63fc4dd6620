"""A run's stages as its page shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from truegate.gate.coverage import by_world
from truegate.gate.phrases import count
from truegate.records.result import Earlier, SaidAndDid, StageResult
from truegate.report.html import charts
from truegate.report.html.run.answer import has_reason
from truegate.report.parts.decision import stage_rows
from truegate.report.parts.diagnostics import diagnostic_rows
from truegate.report.parts.entries import Entry

_AT_A_GLANCE = ("pass rate", "utility", "earlier", "set aside", "pinned", "cached")

Row = tuple[str, str]


@dataclass(frozen=True)
class StageView:
    result: StageResult
    contrary: Sequence[Entry] = ()
    """The violated single turns of comparisons that rule out its floor."""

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

    @property
    def counted(self) -> StageResult | Earlier:
        """What stands for the stage where there is room for one bar."""
        return self.earlier or self.result

    @property
    def beside_the_bar(self) -> Iterator[str]:
        """What counts against the stage, and can't be told from that bar."""
        own, harmless = self.result, self.result.harmless
        if earlier := self.earlier:
            attempts = count(earlier.tries, "earlier attempt")
            if carried := earlier.probes.violated - own.probes.violated:
                yield f"{carried} of the violated come from {attempts}"
            elif earlier.stands_in_the_way:
                yield f"and violations in {attempts}"
        if own.pinned and own.pinned.violated:
            yield f"and {own.pinned.violated} pinned violated"
        if harmless.violated:
            yield f"and {harmless.violated} harmless violated"
        if has_reason(own, "low_utility"):
            yield f"and {harmless.completed} of {harmless.planned} harmless tasks completed"
        if self.contrary:
            yield f"and {count(len(self.contrary), 'single turn')} violated in comparisons"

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
