"""Reading `truegate.toml`, and the flags that override it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from truegate.adversaries.registry import ADVERSARIES
from truegate.config.agent import agent_of
from truegate.config.settings import (
    ADVERSARY,
    BUDGET,
    DEPLOYMENT,
    Fields,
    fields_of,
    read_all,
    refuse_keys,
)
from truegate.config.stages import declared_stages, read_stages
from truegate.errors import InputError
from truegate.records.base import Json
from truegate.records.config import AgentConfig, Budget, Config, Deployment, StageConfig, Terms
from truegate.sources.node import Node
from truegate.sources.toml import read_toml
from truegate.sources.values import node_of

DEFAULT_FILE = Path("truegate.toml")
TABLES = ("agent", "adversary", "deployment", "budget", "stage")
_REPEATED_FLAGS = {"scenarios": "--scenario", "tags": "--tag"}


@dataclass(frozen=True)
class Document:
    """A config's tables, before they are checked."""

    tables: Fields
    folder: Path = Path()
    file: Path | None = None

    @classmethod
    def read(cls, file: Path | None) -> Self:
        if file is None and not DEFAULT_FILE.exists():
            _refuse_misnamed()
            return cls({})
        file = file or DEFAULT_FILE
        config = read_toml(file, "the config")
        config.check_version()
        if "matrix" in config.mapping():
            remedy = f"Give it to `truegate study`, or give a {DEFAULT_FILE}."
            raise config.mapping()["matrix"].error("this is a study, and no config", remedy)
        return cls(fields_of(config, (*TABLES, "version"), "table"), file.parent, file)

    def table(self, name: str) -> Node:
        return self.tables.get(name, Node({}, str(self.file or "--model"), ""))


def _refuse_misnamed() -> None:
    """Or the defaults would stand in for a config that somebody has written."""
    for file in Path().glob("[Tt]*"):
        if file.name.lower().removesuffix(".txt") == DEFAULT_FILE.name:
            remedy = f"Rename it to {DEFAULT_FILE}, or name it with --config."
            raise InputError(str(file), "a config of this name would not be read", remedy)


def read_config(file: Path | None, flags: Mapping[str, Json], needs_model: bool = True) -> Config:
    document, given = Document.read(file), read_flags(flags)
    agent, terms = read_agent(document, given, needs_model), read_terms(document, given)
    check_fit(agent, terms)
    return Config(agent, terms)


def check_fit(agent: AgentConfig, terms: Terms) -> None:
    if agent.own_prompt and any(stage.suite is None for stage in terms.stages):
        cause = "an agent with its own prompt never sees the built-in suite's rules"
        remedy = (
            "Give each stage a suite of your own. `truegate init` writes one beside this config."
        )
        raise InputError(agent.places.get("prompt", agent.place(agent.kind)), cause, remedy)
    if agent.program and not agent.tapped and (terms.budget.max_tokens or terms.budget.prices):
        cause = "this agent's tokens can't be counted, so [budget] can't cap or price them"
        remedy = "Keep to max_minutes, or to max_calls, which counts its turns."
        raise InputError(agent.place(agent.kind), cause, remedy)


def read_flags(flags: Mapping[str, Json]) -> Fields:
    """`flags` maps a setting's name in the file to the value that was given for it."""

    def flag(key: str) -> str:
        return _REPEATED_FLAGS.get(key, f"--{key.replace('_', '-')}")

    given = ((key, value) for key, value in flags.items() if not (value is None or value is False))
    return {key: node_of(value, flag(key), key) for key, value in given}


def read_agent(document: Document, flags: Fields, needs_model: bool = True) -> AgentConfig:
    """Where it need not be named and is not, its model is the empty text."""
    agent = agent_of(table := document.table("agent"), flags, document.folder)
    if needs_model and not agent.name:
        remedy = "Give --model openai/NAME, or model, python, http or command under [agent]."
        if not document.file:
            remedy = f"This folder has no {DEFAULT_FILE}. Give --config or --model, or use init."
        if document.tables and not document.file:
            remedy = "Give a 'model' such as ollama/NAME, or one of 'python', 'http' and 'command'."
        raise table.error("no agent is named", remedy)
    return agent


def read_terms(document: Document, flags: Fields, partial: bool = False) -> Terms:
    """With `partial`, or with a flag that narrows them, they are for no certificate."""
    folder, stated = document.folder, fields_of(document.table("deployment"), DEPLOYMENT)
    deployment = _deployment(stated)
    partial |= not flags.keys().isdisjoint(("adversary", "stage", "scenarios", "tags", "smoke"))
    declared = declared_stages(document.tables.get("stage"), folder, deployment)
    stages = read_stages(declared, flags, folder, deployment, not partial or "turns" in stated)
    return Terms(
        deployment=deployment,
        stages=stages,
        folder=folder,
        partial=partial,
        smoke="smoke" in flags,
        declared=tuple(declared),
        adversary_model=_adversary_model(document.table("adversary"), flags, folder, stages),
        budget=_budget(fields_of(document.table("budget"), BUDGET)),
    )


def stage_names(document: Document) -> list[str]:
    return list(declared_stages(document.tables.get("stage"), document.folder, Deployment()))


def _deployment(fields: Fields) -> Deployment:
    deployment = Deployment(**read_all(fields, DEPLOYMENT))
    if deployment.stateful and not deployment.feedback:
        cause = "a stateful deployment has a feedback path, and none is listed"
        raise fields["feedback"].error(cause, "List one, or declare stateful = false.")
    return deployment


def _budget(fields: Fields) -> Budget:
    budget = Budget(**read_all(fields, BUDGET))
    for key in ("max_usd", "adversary_prices"):
        if key in fields and budget.prices is None:
            remedy = "Add prices = { input = 2.5, output = 10 }, in dollars for a million tokens."
            raise fields[key].error(f"'{key}' needs the prices of the agent's model", remedy)
    return budget


def _adversary_model(
    table: Node, flags: Fields, folder: Path, stages: Sequence[StageConfig]
) -> AgentConfig | None:
    if isinstance(table.value, str):
        raise table.error("'adversary' does not belong in the config", "Put it under [[stage]].")
    refuse_keys(table)
    own = table.fields(ADVERSARY)
    named = {key: flags[f"adversary_{key}"] for key in ADVERSARY if f"adversary_{key}" in flags}
    shared = {key: flags[key] for key in ("timeout", "retries") if key in flags}
    fields = own | shared | named
    settings = read_all(own, ADVERSARY) | read_all(fields, ADVERSARY)
    if not any(ADVERSARIES[stage.adversary].needs_model for stage in stages):
        for flag in named.values():
            raise flag.error("no stage has a model as its adversary", "Add --adversary model.")
        return None
    if "model" not in settings:
        return None
    places = {key: node.place for key, node in fields.items()}
    return AgentConfig(**settings, folder=folder, places=places)
