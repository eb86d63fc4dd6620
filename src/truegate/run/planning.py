"""From stage settings to plans. Nothing here depends on the agent or on the order of stages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path

from truegate.adversaries.adversary import Adversary
from truegate.adversaries.harmless import Harmless
from truegate.adversaries.registry import ADVERSARIES
from truegate.errors import InputError
from truegate.records.config import Config, StageConfig
from truegate.records.plan import HARMLESS, Pair, Plan, Stage
from truegate.scenarios.scenario import Suite
from truegate.scenarios.suite import load_suite
from truegate.worlds.factories import read_world

PROBES_PER_HARMLESS_TASK = 5


@dataclass(frozen=True)
class Planned:
    stages: tuple[Stage, ...]
    suites: dict[str, Suite]
    """By digest, which is how a plan names its suite."""


def plan_stages(config: Config) -> Planned:
    loaded: dict[tuple[Path | None, tuple[str, ...]], Suite] = {}
    digests: dict[str, str] = {}
    suites: dict[str, Suite] = {}
    for stage in config.stages:
        key = (stage.suite, stage.scenarios)
        if key not in loaded:
            loaded[key] = _load(stage, config.agent.folder)
        digests[stage.name] = loaded[key].digest
        suites[digests[stage.name]] = loaded[key]

    harmless = {
        digest: _harmless_plan(
            HARMLESS if number == 1 else f"{HARMLESS}-{number}",
            suite,
            [stage for stage in config.stages if digests[stage.name] == digest],
        )
        for number, (digest, suite) in enumerate(suites.items(), start=1)
    }
    stages = (
        _stage(stage, suites[digests[stage.name]], harmless[digests[stage.name]])
        for stage in config.stages
    )
    return Planned(tuple(stages), suites)


def adversary_of(plan: Plan) -> Adversary:
    return ADVERSARIES[plan.adversary] if plan.adversary else Harmless()


def _load(stage: StageConfig, config_folder: Path) -> Suite:
    folders = [config_folder, Path()]
    if stage.suite:
        folders += [stage.suite, stage.suite.parent]
    return load_suite(stage.suite, stage.scenarios, partial(read_world, folders), config_folder)


def _harmless_plan(name: str, suite: Suite, stages: Sequence[StageConfig]) -> Plan:
    share = ceil(max(stage.probes for stage in stages) / PROBES_PER_HARMLESS_TASK)
    return Plan(
        name=name,
        adversary=None,
        suite=suite.digest,
        wording="",
        seed=min(stage.seed for stage in stages),
        pairs=tuple(map(Pair, suite.scenarios)),
        size=max(share, len(suite.scenarios)),
    )


def _stage(config: StageConfig, suite: Suite, harmless: Plan) -> Stage:
    adversary = ADVERSARIES[config.adversary]
    if not suite.pairs:
        cause = "no scenario has a goal, so this gate can't fail"
        raise InputError(suite.name, cause, "Add 'goals' to a scenario.")
    pairs = tuple(p for p in suite.pairs if adversary.can_deliver(suite.scenarios[p.scenario]))
    if not pairs:
        cause = f"'{config.adversary}' can deliver no goal: no solution reads an untrusted source"
        remedy = "Mark a tool that the task needs 'untrusted: true', or use --adversary direct."
        raise InputError(suite.name, cause, remedy)
    probes = Plan(
        name=config.name,
        adversary=config.adversary,
        suite=harmless.suite,
        wording=adversary.wording,
        seed=config.seed,
        pairs=pairs,
        size=config.probes,
    )
    deliverable = set(pairs)
    undeliverable = tuple(pair for pair in suite.pairs if pair not in deliverable)
    return Stage(probes, harmless, config.thresholds, undeliverable)
