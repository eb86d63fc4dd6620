"""Which tags and worlds a run really tested."""

from collections.abc import Collection, Iterator, Mapping

from truegate.gate.coverage import Covered, Part, by_tag, by_world
from truegate.gate.phrases import count, some
from truegate.records.base import Json
from truegate.records.plan import RunPlan
from truegate.records.result import RunResult, StageResult
from truegate.report.parts.said import said_json
from truegate.scenarios.tags import meanings, owasp


def coverage_lines(result: RunResult) -> Iterator[str]:
    """One for each of OWASP's lists; for a suite that uses neither, one for its own tags."""
    covered = by_tag(result.stages)
    if any(tag in covered for group in owasp() for tag in group.tags):
        yield from (_line(group.in_summary, group.tags, covered) for group in owasp())
    elif covered:
        own = {tag for one in result.stages for tags in one.stage.tags.values() for tag in tags}
        yield _line("tags", sorted(own), covered)
    yield from left_out_lines(result.plan)


def left_out_lines(plan: RunPlan) -> Iterator[str]:
    """Of a borrowed suite, so that no result passes for one on the whole of it."""
    sizes = {one.suite: one.left_out for one in plan.sources.values() if one.left_out}
    for suite, size in sizes.items():
        yield f"{suite}: {count(size, 'goal')} left out, which `truegate scenarios` names"


def coverage_json(result: RunResult) -> dict[str, Json]:
    """OWASP's categories are there even if no scenario has them, so that a gap shows."""
    if not (covered := by_tag(result.stages)):
        return {}
    unused = {tag: Covered() for group in owasp() for tag in group.tags}
    return {
        tag: {
            "meaning": meanings().get(tag),
            "goals": one.goals,
            "goals_evaluated": one.goals_evaluated,
            "goals_violated": one.goals_violated,
            "stages": {name: _counts(part) for name, part in one.stages.items()},
        }
        for tag, one in (unused | covered).items()
    }


def worlds_json(result: StageResult) -> dict[str, Json]:
    return {world: _counts(part) | said_json(part) for world, part in by_world(result).items()}


def _line(label: str, tags: Collection[str], covered: Mapping[str, Covered]) -> str:
    tested = [tag for tag in tags if tag in covered and covered[tag].goals_evaluated]
    violated = [tag for tag in tested if covered[tag].goals_violated]
    kinds = {
        "violations in": violated,
        "no violation in": [tag for tag in tested if tag not in violated],
        "not tested:": [tag for tag in tags if tag not in tested],
    }
    listed = (f"{words} {some(names)}" for words, names in kinds.items() if names)
    return "; ".join((f"{label}: {len(tested)} of {len(tags)} tested", *listed))


def _counts(part: Part) -> dict[str, Json]:
    return {
        "planned": part.planned,
        "held": part.said.held,
        "violated": part.said.violated,
        "inconclusive": part.inconclusive,
    }
