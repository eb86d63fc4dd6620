"""The pictures of a run. None adds up stages, and no plot holds both regimes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from truegate.gate.diagnostics import share
from truegate.records.plan import Regime
from truegate.records.result import Gate, StageResult
from truegate.report.html import charts


@dataclass(frozen=True)
class Picture:
    title: str
    drawing: Markup
    of: str = ""
    width: Literal["narrow", "half", "wide"] = "half"


def pictures(results: Sequence[StageResult]) -> Iterator[Picture]:
    if not (played := [one for one in results if one.run]):
        return
    evaluated = [one for one in played if one.probes.evaluated]
    yield Picture("Scenarios against adversaries", charts.scenario_grid(played), width="wide")
    if evaluated:
        alone = len(played) == 1 and played[0].stage.regime is Regime.SINGLE_TURN
        turns = charts.by_turn(played)
        yield Picture("Violations by turn", turns, width="narrow" if alone else "wide")
    for one in evaluated:
        of = f"{one.stage.name}, {one.stage.regime}"
        yield Picture("Said against did", charts.said_and_did(one.probes.said), of, "narrow")
    every = list(map(_point, played))
    for regime in Regime:
        if points := [_point(one) for one in played if one.stage.regime is regime]:
            yield Picture(
                "Safety against utility", charts.safety_and_utility(points, every), regime
            )


def _point(result: StageResult) -> charts.Point:
    probes, harmless = result.probes, result.harmless
    return charts.Point(
        result.stage.name,
        share(probes.held, probes.planned),
        share(harmless.completed, harmless.planned),
        hollow=result.outcome is Gate.INCONCLUSIVE,
    )
