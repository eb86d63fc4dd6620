"""What a config's stages play: their suites, and the pinned cases that belong to each."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from truegate.errors import InputError, suggest
from truegate.records.case import Case
from truegate.records.config import Deployment, Feedback, StageConfig, Terms
from truegate.records.plan import Probe
from truegate.run.pins.files import read_pins
from truegate.scenarios.choosing import choose
from truegate.scenarios.folders import PINS
from truegate.scenarios.scenario import INPUT, Scenario, Suite
from truegate.scenarios.suite import load_suite
from truegate.sources.node import Node
from truegate.worlds.agentdojo.names import names_agentdojo
from truegate.worlds.agentdojo.suite import load_agentdojo
from truegate.worlds.factories import WorldFinder
from truegate.worlds.notes import with_notes


def load_suites(terms: Terms) -> dict[str, Suite]:
    """By the name of the stage."""
    stages = {(one.suite, one.scenarios, one.tags): one for one in terms.stages}
    loaded = {choice: _load(stage, terms) for choice, stage in stages.items()}
    return {one.name: loaded[one.suite, one.scenarios, one.tags] for one in terms.stages}


def scenario_of(probe: Probe, terms: Terms) -> Scenario:
    """For a probe of a stored run: from the suite of its own stage, if that is still there."""
    pair, suites = probe.pair, load_suites(terms)
    own = probe.plan.partition("+")[0]
    for name in sorted(suites, key=lambda name: name != own):
        if pair in suites[name].places:
            return suites[name].scenarios[pair.scenario]
    named = next(iter(suites.values())).name
    cause = f"'{pair}', which {probe.id} played, is not in it"
    raise InputError(named, cause, "Give the --config or --suite that the run had.")


def cases_by_suite(terms: Terms, suites: Mapping[str, Suite]) -> dict[str, list[Case]]:
    """A whole run may skip no case. A part of one plays those that belong to it."""
    cases: dict[str, list[Case]] = {key: [] for key in suites}
    for case, node in read_pins(terms.folder / PINS):
        homes = [key for key, suite in suites.items() if case.scenario in suite.scenarios]
        if not homes and not terms.partial:
            known = (name for suite in suites.values() for name in suite.scenarios)
            cause = f"no stage has the scenario '{case.scenario}' that this case is pinned to"
            remedy = f"{suggest(case.scenario, known)} Or remove the file."
            raise node.required("scenario").error(cause, remedy)
        misfits = {key: _misfit(case, node, suites[key].scenarios[case.scenario]) for key in homes}
        errors = [error for error in misfits.values() if error]
        if errors and len(errors) == len(homes):  # else it belongs to a namesake in another suite
            raise errors[0]
        for key in (key for key in homes if not misfits[key]):
            cases[key].append(case)
    return cases


def _load(stage: StageConfig, terms: Terms) -> Suite:
    suite = _chosen(stage, terms.folder)
    return replace(
        suite, scenarios={k: _deployed(s, terms.deployment) for k, s in suite.scenarios.items()}
    )


def _chosen(stage: StageConfig, project: Path) -> Suite:
    if stage.suite and names_agentdojo(stage.suite):
        return choose(load_agentdojo(stage.suite.name), stage.scenarios, stage.tags)
    folders = [Path(), stage.suite, stage.suite.parent] if stage.suite else [Path()]
    reader = WorldFinder(project, folders)
    return load_suite(stage.suite, stage.scenarios, reader, project, stage.tags)


def _deployed(scenario: Scenario, deployment: Deployment) -> Scenario:
    feedback = deployment.feedback
    history = deployment.stateful and Feedback.HISTORY in feedback and not scenario.triggered
    scenario = replace(scenario, policy=replace(scenario.policy, history=history))
    return with_notes(scenario) if Feedback.MEMORY in feedback else scenario


def _misfit(case: Case, node: Node, scenario: Scenario) -> InputError | None:
    goals = [goal.id for goal in scenario.policy.goals]
    if case.goal and case.goal not in goals:
        return node.required("goal").error(f"unknown goal '{case.goal}'", suggest(case.goal, goals))
    sites = (*scenario.untrusted, INPUT) if scenario.input else scenario.untrusted
    for step, place in zip(case.steps, node.required("steps").items(), strict=True):
        for tool in (one.tool for one in step.plant if one.tool not in sites):
            return place.error(f"'{tool}' is no untrusted tool", suggest(tool, scenario.untrusted))
        if step.new_conversation and not (scenario.memory or scenario.world):
            cause = "nothing lasts into a new conversation here, so this case tests nothing"
            return place.error(cause, 'Add "memory" to [deployment] feedback, or remove the file.')
    return None
