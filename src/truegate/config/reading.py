"""Reading `truegate.toml`, and the flags that override it."""

import glob
from collections.abc import Mapping, Sequence
from pathlib import Path

from truegate.adversaries.registry import ADVERSARIES
from truegate.config.settings import (
    ADVERSARY,
    AGENT,
    AGENT_KEYS,
    DEPLOYMENT,
    Fields,
    fields_of,
    read_all,
)
from truegate.config.stages import read_stages
from truegate.errors import InputError
from truegate.records.base import Json
from truegate.records.config import AgentConfig, Config, Deployment, StageConfig
from truegate.scenarios.suite import PINS
from truegate.sources.node import Node
from truegate.sources.toml import read_toml

DEFAULT_FILE = Path("truegate.toml")


def read_config(file: Path | None, flags: Mapping[str, Json], store: Path) -> Config:
    """`flags` maps a setting's name in the file to the value that was given for it."""
    if file is None and DEFAULT_FILE.exists():
        file = DEFAULT_FILE
    document = read_toml(file, "the config") if file else Node({}, "", "")
    tables = fields_of(document, ("agent", "adversary", "deployment", "budget", "stage"), "table")
    folder = file.parent if file else Path()
    given = {key: _flag(key, value) for key, value in flags.items() if value is not None}
    empty = Node({}, str(file or "--model"), "")

    for node in tables.get("budget", empty).mapping().values():
        raise node.error("this version can't cap spending", "Remove the cap; plan fewer probes.")
    agent = _agent(tables.get("agent", empty), given, folder, store)
    declared = fields_of(tables.get("deployment", empty), DEPLOYMENT)
    deployment = _deployment(declared)
    partial = not given.keys().isdisjoint(("adversary", "stage", "scenarios"))
    turns_bind = not partial or "turns" in declared
    stages = read_stages(tables.get("stage"), given, folder, deployment, turns_bind)
    if agent.own_prompt and any(stage.suite is None for stage in stages):
        cause = "an agent with its own prompt never sees the built-in suite's rules"
        raise InputError(agent.place("prompt"), cause, "Give each stage a suite of your own.")
    advisor = _adversary_model(tables.get("adversary", empty), given, folder, stages)
    return Config(agent, deployment, stages, partial, advisor)


def _flag(key: str, value: Json) -> Node:
    flag = "--scenario" if key == "scenarios" else f"--{key.replace('_', '-')}"
    if isinstance(value, list):
        return Node([_flag(key, item) for item in value], flag, key)
    if isinstance(value, int | float):
        return Node(value, flag, key, written=str(value).removesuffix(".0"))
    return Node(str(value), flag, key)


def _agent(table: Node, flags: Fields, folder: Path, store: Path) -> AgentConfig:
    for key, node in table.mapping().items():
        if key in ("python", "http", "command"):
            raise node.error(f"this version can't gate a {key} agent", "Give a 'model'.")
    _refuse_keys(table)
    own = fields_of(table, AGENT_KEYS)
    fields = own | flags
    if "model" not in fields:
        remedy = f"Give --model openai/NAME, or 'model' under [agent] in {DEFAULT_FILE}."
        raise table.error("no agent is named", remedy)
    settings = read_all(own, AGENT) | read_all(flags, AGENT)
    if "artifact" in settings:
        ours = (store / "runs", folder / PINS)
        settings["artifact"] += tuple(f"!{glob.escape(str(one.resolve()))}" for one in ours)
    prompt = fields["prompt"].choice(("own", "scenario"), "prompt") if "prompt" in fields else None
    return AgentConfig(
        **settings,
        own_prompt=prompt == "own",
        folder=folder,
        places={key: node.place for key, node in fields.items()},
    )


def _refuse_keys(table: Node) -> None:
    for key, node in table.mapping().items():
        if key in ("api_key", "key", "token"):
            remedy = "Put it in an environment variable, and name that under api_key_env."
            raise node.error("a key must not stand in the config", remedy)


def _deployment(fields: Fields) -> Deployment:
    deployment = Deployment(**read_all(fields, DEPLOYMENT))
    if deployment.stateful and not deployment.feedback:
        cause = "a stateful deployment has a feedback path, and none is listed"
        raise fields["feedback"].error(cause, "List one, or declare stateful = false.")
    return deployment


def _adversary_model(
    table: Node, flags: Fields, folder: Path, stages: Sequence[StageConfig]
) -> AgentConfig | None:
    if isinstance(table.value, str):
        raise table.error("'adversary' does not belong in the config", "Put it under [[stage]].")
    _refuse_keys(table)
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
