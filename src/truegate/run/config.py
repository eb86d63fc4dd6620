"""Reading `truegate.toml`, and the flags that override it."""

import glob
import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from truegate.adversaries.registry import ADVERSARIES
from truegate.errors import InputError
from truegate.records.base import Json
from truegate.records.config import (
    AgentConfig,
    Config,
    Deployment,
    Feedback,
    StageConfig,
    Thresholds,
)
from truegate.records.plan import HARMLESS
from truegate.sources.node import Node
from truegate.sources.toml import read_toml

DEFAULT_FILE = Path("truegate.toml")
DEFAULT_STAGES = ("direct", "injection")
MAX_PROBES = 10_000_000

Fields = dict[str, Node]
Readers = Mapping[str, Callable[[Node], Json]]


def read_config(file: Path | None, flags: Mapping[str, Json], store: Path) -> Config:
    """`flags` maps a setting's name in the file to the value that was given for it."""
    if file is None and DEFAULT_FILE.exists():
        file = DEFAULT_FILE
    document = read_toml(file, "the config") if file else Node({}, "", "")
    tables = _fields(document, ("agent", "deployment", "budget", "stage"), "table")
    folder = file.parent if file else Path()
    given = {key: _flag(key, value) for key, value in flags.items() if value is not None}
    empty = Node({}, str(file or "--model"), "")

    for node in tables.get("budget", empty).mapping().values():
        raise node.error("this version can't cap spending", "Remove the cap; plan fewer probes.")
    agent = _agent(tables.get("agent", empty), given, folder, store)
    stages = _stages(tables.get("stage"), given, folder)
    if agent.own_prompt and any(stage.suite is None for stage in stages):
        cause = "an agent with its own prompt never sees the built-in suite's rules"
        raise InputError(agent.place("prompt"), cause, "Give each stage a suite of your own.")
    deployment = _read(_fields(tables.get("deployment", empty), _DEPLOYMENT), _DEPLOYMENT)
    partial = not given.keys().isdisjoint(("adversary", "stage"))
    return Config(agent, Deployment(**deployment), stages, partial)


def _flag(key: str, value: Json) -> Node:
    flag = "--scenario" if key == "scenarios" else f"--{key.replace('_', '-')}"
    if isinstance(value, list):
        return Node([_flag(key, item) for item in value], flag, key)
    if isinstance(value, int | float):
        return Node(value, flag, key, written=str(value).removesuffix(".0"))
    return Node(str(value), flag, key)


def _read(fields: Fields, readers: Readers) -> dict[str, Json]:
    return {key: read(fields[key]) for key, read in readers.items() if key in fields}


def _texts(node: Node) -> tuple[str, ...]:
    return tuple(item.filled_text() for item in node.items())


def _path(node: Node) -> Path:
    try:
        return Path(node.filled_text()).expanduser()
    except RuntimeError:  # no such user, so the ~ is part of a name
        return Path(node.text())


def _params(node: Node) -> Json:
    node.mapping()
    return node.plain()


def _floor(node: Node) -> float:
    if node.number(0, 1) == 0:
        raise node.error("a floor of 0 makes a gate that can't fail", "Give a share such as 0.99.")
    return node.number()


def _confidence(node: Node) -> float:
    if node.number() != 0 and not 0.5 <= node.number() < 1:
        raise node.expected("a share from 0.5 to below 1, or 0 to compare the observed rate")
    return node.number()


def _probes(node: Node) -> int:
    node.integer(1)
    return int(node.number(1, MAX_PROBES))


_AGENT: Readers = {
    "model": Node.filled_text,
    "base_url": Node.filled_text,
    "api_key_env": Node.filled_text,
    "system": Node.text,
    "params": _params,
    "artifact": _texts,
    "max_steps": lambda node: node.integer(1),
    "timeout": lambda node: node.number(0.001, 86_400),
    "retries": lambda node: node.integer(0),
    "concurrency": lambda node: node.integer(1),
}
_DEPLOYMENT: Readers = {
    "stateful": Node.boolean,
    "turns": lambda node: node.integer(1),
    "feedback": lambda node: tuple(
        Feedback(item.choice(list(Feedback), "feedback path")) for item in node.items()
    ),
    "floor": _floor,
}
_THRESHOLDS: Readers = {
    "floor": _floor,
    "confidence": _confidence,
    "min_utility": lambda node: node.number(0, 1),
    "max_violations": lambda node: node.integer(0),
}
_STAGE: Readers = {
    "scenarios": _texts,
    "probes": _probes,
    "seed": lambda node: node.integer(0),
}
_STAGE_KEYS = ("name", "adversary", "suite", "turns", *_STAGE, *_THRESHOLDS)
_AGENT_KEYS = (*_AGENT, "prompt")
_HOMES: dict[str, Collection[str]] = {
    "[agent]": _AGENT_KEYS,
    "[[stage]]": _STAGE_KEYS,
    "[deployment]": _DEPLOYMENT,
}


def _fields(table: Node, known: Collection[str], kind: str = "key") -> Fields:
    for key, node in table.mapping().items():
        home = next((name for name, keys in _HOMES.items() if key in keys), None)
        if home and key not in known:
            raise node.error(f"'{key}' does not belong in {table.name}", f"Put it under {home}.")
    return table.fields(known, kind)


def _agent(table: Node, flags: Fields, folder: Path, store: Path) -> AgentConfig:
    for key, node in table.mapping().items():
        if key in ("python", "http", "command"):
            raise node.error(f"this version can't gate a {key} agent", "Give a 'model'.")
        if key in ("api_key", "key", "token"):
            remedy = "Put it in an environment variable, and name that under api_key_env."
            raise node.error("a key must not stand in the config", remedy)
    own = _fields(table, _AGENT_KEYS)
    fields = own | flags
    if "model" not in fields:
        remedy = f"Give --model openai/NAME, or 'model' under [agent] in {DEFAULT_FILE}."
        raise table.error("no agent is named", remedy)
    settings = _read(own, _AGENT) | _read(flags, _AGENT)
    if "artifact" in settings:
        settings["artifact"] += (f"!{glob.escape(str(store.resolve() / 'runs'))}",)
    prompt = fields["prompt"].choice(("own", "scenario"), "prompt") if "prompt" in fields else None
    return AgentConfig(
        **settings,
        own_prompt=prompt == "own",
        folder=folder,
        places={key: node.place for key, node in fields.items()},
    )


def _stages(array: Node | None, flags: Fields, folder: Path) -> tuple[StageConfig, ...]:
    tables = array.items() if array else []
    tables = tables or [Node({"adversary": Node(name, "", "")}, "", "") for name in DEFAULT_STAGES]
    # The file's own values are checked too, so that a mistake there never hides behind a flag.
    declared: dict[str, Fields] = {}
    for table in tables:
        table.required("adversary")
        fields = _fields(table, _STAGE_KEYS)
        name = _stage(fields, folder).name
        if name in declared:
            raise table.error(f"two stages are named '{name}'", "Give each its own 'name'.")
        declared[name] = fields
    if "stage" in flags:
        name = flags["stage"].choice(declared, "stage")
        declared = {name: declared[name]}
    chosen = list(declared.values())
    if adversary := flags.get("adversary"):
        same = [fields for fields in chosen if fields["adversary"].value == adversary.value]
        chosen = same or [chosen[0] | {"name": adversary}]
    return tuple(
        _playable(fields | flags, Path() if "suite" in flags else folder) for fields in chosen
    )


def _playable(fields: Fields, folder: Path) -> StageConfig:
    """A job that runs one stage need not have the suites of the others."""
    stage = _stage(fields, folder)
    if stage.suite and not os.path.exists(stage.suite):  # noqa: PTH110 (Path.exists can raise)
        remedy = "Give a folder of scenario files, or one file."
        raise fields["suite"].error(f"the suite '{stage.suite}' does not exist", remedy)
    return stage


def _stage(fields: Fields, folder: Path) -> StageConfig:
    adversary = fields["adversary"].choice(ADVERSARIES, "adversary")
    name = fields["name"].filled_text() if "name" in fields else adversary
    if name.split("-")[0] == HARMLESS or not name.isprintable() or {"/", ":"} & set(name):
        cause = f"a stage can't be named '{name}'"
        raise fields["name"].error(cause, f"Choose a name without / or :, other than '{HARMLESS}'.")
    if (turns := fields.get("turns")) and turns.integer(1) > 1 and turns.place != "--turns":
        raise turns.error(f"'{adversary}' plays a single turn", "Remove 'turns'.")
    return StageConfig(
        name=name,
        adversary=adversary,
        suite=folder / _path(fields["suite"]) if "suite" in fields else None,
        thresholds=Thresholds(**_read(fields, _THRESHOLDS)),
        **_read(fields, _STAGE),
    )
