"""From a study's `[[matrix]]` tables to its cells, each with the config that plays it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from unicodedata import normalize

from msgspec import structs

from truegate.adversaries.registry import ADVERSARIES
from truegate.agents.identity import stated_parts
from truegate.config.reading import Document, check_fit, read_agent, read_terms
from truegate.config.settings import STAGE, Fields, refuse_keys
from truegate.gate.phrases import count
from truegate.records.artifact import Parts
from truegate.records.base import digest
from truegate.records.config import Adapter, AgentConfig, Terms
from truegate.run.planning.plans import Planned, plan_without_pins
from truegate.sources.node import ABSENT, Node
from truegate.sources.values import node_of
from truegate.studies.study.design import Cell, Subject, settings_of

_AXES = ("models", "adapters", "max_steps", "adversaries", "seeds")
_SHARED_BY_STAGES = ("suite", "scenarios", "tags", "probes", "turns")
_HOMES = {
    "model": "models",
    "adapter": "adapters",
    "adversary": "adversaries",
    "seed": "seeds",
    "steps": "max_steps",
    "step_budgets": "max_steps",
}
_MOST_CELLS = 10_000


@dataclass(frozen=True)
class Setup:
    cell: Cell
    agent: AgentConfig
    planned: Planned


def read_matrix(document: Document, matrix: Node) -> list[Setup]:
    """The tables add up. A cell that several of them have is played once."""
    tables = [_axes(table) for table in matrix.items()]
    adversaries = {one.text(): one for axes in tables for one in axes["adversaries"]}
    planned = plan_without_pins(_terms(document, adversaries))
    _refuse_undrawn_goals(planned, document.table("stage"))
    setups: dict[str, Setup] = {}
    for axes in tables:
        for model, setup in _setups(document, axes, planned):
            if setups.setdefault(str(setup.cell), setup).cell != setup.cell:
                cause = f"two different agents are named '{setup.cell.subject.model}'"
                raise model.error(cause, "Give each its own 'name'.")
            if len(setups) > _MOST_CELLS:
                raise matrix.error(f"this makes over {_MOST_CELLS} cells", "Split the study.")
    if not setups:
        raise matrix.expected("at least one [[matrix]] table")
    return list(setups.values())


def _axes(table: Node) -> dict[str, list[Node]]:
    """An axis that is left out has one value: that of `[agent]`, or the default."""
    for key, node in table.mapping().items():
        if key in _HOMES:
            raise node.error(f"unknown key '{key}' in matrix", f"Did you mean '{_HOMES[key]}'?")
    fields = table.fields(_AXES)
    table.required("adversaries")
    for node in fields.values():
        if not node.listed():
            raise node.error(f"'{node.name}' is an empty list", "List a value, or remove it.")
    return {axis: fields[axis].listed() if axis in fields else [ABSENT] for axis in _AXES}


def _terms(document: Document, adversaries: dict[str, Node]) -> Terms:
    """With a stage for each adversary, so that the suite is read once."""
    table = document.table("stage")
    if isinstance(table.value, list):
        raise table.error("a study has one [stage], for all its cells", "Write single brackets.")
    for key, node in table.mapping().items():
        if key in _HOMES:
            remedy = f"List it under [[matrix]] as '{_HOMES[key]}'."
            raise node.error(f"'{key}' is an axis of the study", remedy)
    shared = table.fields(_SHARED_BY_STAGES)

    def stage(adversary: Node) -> Node:
        fields = shared | {"adversary": adversary}
        if ADVERSARIES[adversary.choice(ADVERSARIES, "adversary")].trajectory:
            fields["compare"] = node_of(0, table.place, "compare")
        else:
            fields.pop("turns", None)
        return replace(table, value=fields, name="stage")

    stages = replace(table, value=[stage(one) for one in adversaries.values()])
    whole = replace(document, tables=document.tables | {"stage": stages})
    return read_terms(whole, {}, partial=True)


def _refuse_undrawn_goals(planned: Planned, table: Node) -> None:
    """Every seed would leave out the same ones, and the intervals would not show it."""
    plan = max((stage.probes for stage in planned.stages), key=lambda one: len(one.pairs))
    if plan.size < (goals := len(plan.pairs)):
        cause = f"{count(plan.size, 'probe')} can't draw each of the {goals} goals"
        remedy = f"Give {goals} probes or more, or choose fewer scenarios."
        raise table.mapping().get("probes", table).error(cause, remedy)


def _setups(
    document: Document, axes: dict[str, list[Node]], planned: Planned
) -> Iterator[tuple[Node, Setup]]:
    stages = {stage.name: stage for stage in planned.terms.stages}
    for model, adapter, steps in product(axes["models"], axes["adapters"], axes["max_steps"]):
        name, agent = _agent(document, model, {"adapter": adapter, "max_steps": steps})
        check_fit(agent, planned.terms)
        parts = stated_parts(agent)
        for adversary, seed in product(axes["adversaries"], axes["seeds"]):
            stage = stages[adversary.text()]
            if seed is not ABSENT:
                stage = structs.replace(stage, seed=STAGE["seed"](seed))
            own = planned.under(structs.replace(planned.terms, stages=(stage,)))
            subject = Subject(name, agent.adapter, agent.max_steps, stage.adversary)
            yield model, Setup(_cell(subject, parts, own), agent, own)


def _agent(document: Document, model: Node, axes: Fields) -> tuple[str, AgentConfig]:
    """A model is a name, or a table with any keys of `[agent]`."""
    own = dict(model.value) if isinstance(model.value, dict) else {"model": model}
    name = own.pop("name", None)
    shared = document.table("agent")
    refuse_keys(shared)
    given = {key: node for key, node in (own | axes).items() if node is not ABSENT}
    fields = shared.mapping() | given
    if fields.get("adapter", ABSENT).value == Adapter.STATEFUL:
        del fields["adapter"]  # as a program is, which takes no such key
    table = Node(fields, model.place or shared.place, "agent")
    agent = read_agent(replace(document, tables={"agent": table}), {}, needs_model=False)
    if not agent.name:
        raise table.error("no agent is named", "List 'models' under [[matrix]].")
    return normalize("NFC", name.filled_text() if name else agent.model or agent.name), agent


def _cell(subject: Subject, agent: Parts, planned: Planned) -> Cell:
    [stage], terms = planned.stages, planned.terms
    settings = {key: value for key, value in agent.items() if key not in ("adapter", "max_steps")}
    plan = stage.probes
    settings |= settings_of(plan) | {"deployment": digest(terms.deployment)}
    return Cell(subject, plan.seed, plan.turns, plan.size, stage.harmless.size, settings)
