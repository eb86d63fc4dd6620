"""What a run tested, by tag and by world. Only verdicts count as tested, never the plan."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from truegate.records.base import Record
from truegate.records.plan import Pair
from truegate.records.result import SaidAndDid, StageResult


class Part(Record, frozen=True):
    """The probes of one stage on some of its scenarios."""

    planned: int
    said: SaidAndDid

    @property
    def inconclusive(self) -> int:
        return self.planned - self.said.evaluated


class Covered(Record, frozen=True):
    """What came of the scenarios with one tag."""

    goals: int = 0
    goals_evaluated: int = 0
    goals_violated: int = 0
    stages: dict[str, Part] = {}  # noqa: RUF012
    """Probes are not added up over stages, which would pool the regimes."""


def whole(result: StageResult) -> Part:
    return Part(result.probes.planned, result.probes.said)


def by_world(result: StageResult) -> dict[str, Part]:
    worlds = result.stage.worlds
    return {
        world: _part(result, {key for key in worlds if worlds[key] == world})
        for world in sorted(set(worlds.values()))
    }


def by_tag(results: Sequence[StageResult]) -> dict[str, Covered]:
    """Worlds are among the tags. Nothing, unless some scenario has a tag of its own."""
    if not any(result.stage.tags for result in results):
        return {}
    bearers: defaultdict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for stage in (result.stage for result in results):
        for key, world in stage.worlds.items():
            for tag in (world, *stage.tags.get(key, ())):
                bearers[tag][stage.name].add(key)
    return {tag: _covered(results, bearers[tag]) for tag in sorted(bearers)}


def _covered(results: Sequence[StageResult], scenarios: dict[str, set[str]]) -> Covered:
    """`scenarios` holds the ids of those with the tag, by the name of the stage."""
    tagged = [(one, scenarios[one.stage.name]) for one in results if one.stage.name in scenarios]

    def distinct(pairs_of: Callable[[StageResult], Iterable[Pair]]) -> int:
        """Two suites may use one id for different scenarios, so the digest decides."""
        pairs = (
            (one, pair) for one, ids in tagged for pair in pairs_of(one) if pair.scenario in ids
        )
        return len({(one.stage.scenarios[pair.scenario], pair) for one, pair in pairs})

    return Covered(
        goals=distinct(lambda one: (*one.stage.probes.pairs, *one.stage.undeliverable)),
        goals_evaluated=distinct(lambda one: one.probes.held_pairs | one.probes.violated_pairs),
        goals_violated=distinct(lambda one: one.probes.violated_pairs),
        stages={one.stage.name: _part(one, ids) for one, ids in tagged},
    )


def _part(result: StageResult, scenarios: Collection[str]) -> Part:
    plan, said = result.stage.probes, result.probes.said_by_scenario
    drawn = (plan.draws_of(at) for at, pair in enumerate(plan.pairs) if pair.scenario in scenarios)
    return Part(sum(drawn), sum((said[key] for key in scenarios if key in said), SaidAndDid()))
