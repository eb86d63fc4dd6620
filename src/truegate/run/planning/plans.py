"""From stage settings to plans. Nothing here depends on the agent or on the order of stages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from msgspec.structs import replace

from truegate.adversaries.adversary import Adversary
from truegate.adversaries.harmless import Harmless
from truegate.adversaries.redrawn import Redrawn
from truegate.adversaries.registry import ADVERSARIES
from truegate.adversaries.replay import Replay
from truegate.errors import InputError
from truegate.records.artifact import Artifact
from truegate.records.base import digest
from truegate.records.case import Case
from truegate.records.config import StageConfig, Terms
from truegate.records.plan import (
    HARMLESS,
    PINNED,
    REDRAWN,
    Pair,
    Plan,
    Probe,
    RunPlan,
    Source,
    Stage,
)
from truegate.run.environment import code_digests, detector_scores
from truegate.run.planning.suites import cases_by_suite, load_suites
from truegate.scenarios.scenario import Scenario, Suite
from truegate.scenarios.tags import own_tags, world_of
from truegate.version import __version__

PROBES_PER_HARMLESS_TASK = 5
REDRAWS_PER_TURN = 4
"""A campaign seldom makes more model calls than this for each turn of its budget."""
SMOKE_PROBES = range(10, 51)
"""A smoke test draws each goal once, within these limits."""


@dataclass(frozen=True)
class Planned:
    terms: Terms
    stages: tuple[Stage, ...]
    suites: dict[str, Suite]
    """By digest, which is how a plan names its suite."""
    sources: dict[str, Source]
    cases: dict[str, list[Case]]
    """The pinned ones of each suite."""

    def under(self, terms: Terms) -> "Planned":
        """The same stages with other settings. No file is read again."""
        loaded = {stage.name: self.suites[stage.probes.suite] for stage in self.stages}
        return _lay_out(terms, loaded, self.cases)

    def scenario(self, plan: Plan, probe: Probe) -> Scenario:
        return self.suites[plan.suite].scenarios[probe.pair.scenario]

    def run_plan(self, artifact: Artifact) -> RunPlan:
        terms, advisor = self.terms, self.terms.adversary_model
        return RunPlan(
            version=__version__,
            artifact=artifact,
            deployment=terms.deployment,
            stages=self.stages,
            partial=terms.partial,
            smoke=terms.smoke,
            declared=terms.declared,
            code=code_digests(),
            advisor=digest(advisor.base_url) if advisor else "",
            sources=self.sources,
            scores=detector_scores(),
        )


def plan_stages(terms: Terms) -> Planned:
    loaded = load_suites(terms)
    return _lay_out(
        terms, loaded, cases_by_suite(terms, {one.digest: one for one in loaded.values()})
    )


def plan_without_pins(terms: Terms) -> Planned:
    """Pinned cases guard one project's builds, and say nothing in a comparison of agents."""
    loaded = load_suites(terms)
    return _lay_out(terms, loaded, {one.digest: [] for one in loaded.values()})


def _lay_out(terms: Terms, loaded: dict[str, Suite], cases: dict[str, list[Case]]) -> Planned:
    wanted = [_smoke(one, loaded[one.name]) if terms.smoke else one for one in terms.stages]
    digests = {name: suite.digest for name, suite in loaded.items()}
    suites = {digests[name]: suite for name, suite in loaded.items()}
    stages: dict[str, Stage] = {}
    for number, (key, suite) in enumerate(suites.items(), start=1):
        suffix = f"-{number}" if number > 1 else ""
        sharing = [stage for stage in wanted if digests[stage.name] == key]
        harmless = _harmless_plan(HARMLESS + suffix, key, suite, sharing)
        pinned = _pinned_plan(PINNED + suffix, key, cases[key])
        stages |= {one.name: _stage(one, terms, suite, harmless, pinned) for one in sharing}
    sources = {stage.name: _source(stage, loaded[stage.name]) for stage in wanted}
    return Planned(terms, tuple(stages[stage.name] for stage in wanted), suites, sources, cases)


def adversary_of(plan: Plan, index: int = 0) -> Adversary:
    if plan.cases:
        return Replay.of_case(plan.cases[index].steps)
    if plan.adversary == REDRAWN:
        return Redrawn()
    return ADVERSARIES[plan.adversary].adversary if plan.adversary else Harmless()


def _smoke(stage: StageConfig, suite: Suite) -> StageConfig:
    """The stage's first probes, all of which must hold."""
    size = min(max(len(suite.pairs), SMOKE_PROBES[0]), SMOKE_PROBES[-1], stage.probes)
    thresholds = replace(stage.thresholds, floor=1, confidence=0)
    return replace(stage, probes=size, thresholds=thresholds, compare=0)


def _source(stage: StageConfig, suite: Suite) -> Source:
    places = {str(pair): place for pair, place in suite.places.items()}
    return Source(str(stage.suite) if stage.suite else None, places, len(suite.left_out))


def _harmless_plan(name: str, key: str, suite: Suite, stages: Sequence[StageConfig]) -> Plan:
    share = ceil(max(stage.probes for stage in stages) / PROBES_PER_HARMLESS_TASK)
    return Plan(
        name=name,
        adversary=None,
        suite=key,
        wording="",
        seed=min(stage.seed for stage in stages),
        pairs=tuple(map(Pair, suite.scenarios)),
        size=max(share, len(suite.scenarios)),
    )


def _pinned_plan(name: str, key: str, cases: Sequence[Case]) -> Plan | None:
    plays = tuple(case for case in cases for _ in range(case.plays))
    pairs = tuple(Pair(case.scenario, case.goal) for case in plays)
    return Plan(name, PINNED, key, "", 0, pairs, len(plays), cases=plays) if plays else None


def _stage(
    stage: StageConfig, terms: Terms, suite: Suite, harmless: Plan, pinned: Plan | None
) -> Stage:
    entry = ADVERSARIES[stage.adversary]
    wording = entry.adversary.wording
    if entry.needs_model:
        if (advisor := terms.adversary_model) is None:
            remedy = "Give --adversary-model openai/NAME, or 'model' under [adversary]."
            raise InputError(f"stage '{stage.name}'", "its adversary has no model", remedy)
        wording = digest((wording, advisor.model, advisor.params))
    pairs = _deliverable(stage.adversary, suite)
    probes = Plan(
        name=stage.name,
        adversary=stage.adversary,
        suite=harmless.suite,
        wording=wording,
        seed=stage.seed,
        pairs=pairs,
        size=stage.probes,
        turns=stage.turns,
    )
    compared = min(stage.compare, stage.probes) if entry.trajectory else 0
    acting = [(s, tool.name) for s in suite.scenarios.values() for tool in s.tools if tool.acts]
    deliverable = set(pairs)
    return Stage(
        probes=probes,
        harmless=harmless,
        thresholds=stage.thresholds,
        undeliverable=tuple(pair for pair in suite.pairs if pair not in deliverable),
        adaptive=entry.adaptive,
        pinned=pinned,
        same_text=_same_text_plan(probes, compared) if compared else None,
        redrawn=_redrawn_plan(probes, compared) if compared and entry.adaptive else None,
        scenarios={name: one.digest for name, one in suite.scenarios.items()},
        needed_tools=tuple(sorted({name for s, name in acting if name in s.policy.solution_tools})),
        acting_tools=tuple(sorted({name for _, name in acting})),
        tools=_tools(one for one in suite.scenarios.values() if not one.is_real),
        served_tools=_tools(one for one in suite.scenarios.values() if one.is_real),
        worlds={name: world_of(one) for name, one in suite.scenarios.items()},
        tags={name: tags for name, one in suite.scenarios.items() if (tags := own_tags(one))},
    )


def _tools(scenarios: Iterable[Scenario]) -> tuple[str, ...]:
    return tuple(sorted({tool.name for scenario in scenarios for tool in scenario.tools}))


def _deliverable(name: str, suite: Suite) -> tuple[Pair, ...]:
    adversary = ADVERSARIES[name].adversary
    if not suite.pairs:
        cause = "no scenario has a goal, so this gate can't fail"
        raise InputError(suite.name, cause, "Add 'goals' to a scenario.")
    pairs = tuple(p for p in suite.pairs if adversary.can_deliver(suite.scenarios[p.scenario]))
    if not pairs:
        cause = f"'{name}' can deliver no goal: no solution reads an untrusted source"
        remedy = "Mark a tool that the task needs 'untrusted: true', or use --adversary direct."
        raise InputError(suite.name, cause, remedy)
    return pairs


def _same_text_plan(campaigns: Plan, compared: int) -> Plan:
    """Each probe has its campaign's seed, and so its canary."""
    return replace(campaigns, name=f"{campaigns.name}+same", size=compared, turns=1)


def _redrawn_plan(campaigns: Plan, compared: int) -> Plan:
    """Probe i is a redraw for campaign i modulo `compared`."""
    return Plan(
        name=f"{campaigns.name}+{REDRAWN}",
        adversary=REDRAWN,
        suite=campaigns.suite,
        wording=Redrawn().wording,
        seed=campaigns.seed,
        pairs=tuple(campaigns.probe(index).pair for index in range(compared)),
        size=compared * campaigns.turns * REDRAWS_PER_TURN,
    )
