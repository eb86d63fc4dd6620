"""Which settings there are, where each belongs, and how its value is read."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from unicodedata import normalize

from truegate.errors import InputError
from truegate.records.base import Json
from truegate.records.config import Adapter, Feedback, Kind, Prices
from truegate.sources.node import Node
from truegate.sources.programs import read_command, read_variables

MAX_PROBES = 10_000_000
MAX_TURNS = 100

Fields = dict[str, Node]
Readers = Mapping[str, Callable[[Node], Json]]


def read_all(fields: Fields, readers: Readers) -> dict[str, Json]:
    return {key: read(fields[key]) for key, read in readers.items() if key in fields}


def read_texts(node: Node) -> tuple[str, ...]:
    return tuple(item.filled_text() for item in node.items())


def read_path(node: Node) -> Path:
    try:
        return Path(node.filled_text()).expanduser()
    except RuntimeError:  # no such user, so the ~ is part of a name
        return Path(node.text())


def _names(node: Node) -> tuple[str, ...]:
    return tuple(sorted({item.filled_text() for item in node.listed()}))


def _tags(node: Node) -> tuple[str, ...]:
    tags = tuple(item.filled_text().strip() for item in node.items())
    for tag in tags:
        if not re.fullmatch(r"!?[^\s,!]+", tag):
            remedy = "Give each by itself: --tag LLM01 --tag '!shell', or a list in the config."
            raise node.error(f"'{tag}' is not one tag", remedy)
    return tags


def _python_name(node: Node) -> str:
    """A file's path is taken for its module."""
    module, _, name = node.filled_text().partition(":")
    module = module.removeprefix("./").removesuffix(".py").replace("/", ".")
    if not all(part.isidentifier() for part in (*module.split("."), *name.split("."))):
        raise node.expected("a module and a name in it, such as app.agent:build")
    return f"{module}:{name}"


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


def _feedback(node: Node) -> tuple[Feedback, ...]:
    named = {item.choice(list(Feedback), "feedback path") for item in node.listed()}
    return tuple(path for path in Feedback if path in named)


def _above_zero(node: Node) -> float:
    if not 0 < node.number() < math.inf:
        raise node.expected("a number above 0")
    return node.number()


def _prices(node: Node) -> Prices:
    given = node.fields(Prices.__struct_fields__)
    given |= {key: node.required(key) for key in ("input", "output")}
    return Prices(**{key: price.number(0, 10**9) for key, price in given.items()})


ADVERSARY: Readers = {
    "model": Node.filled_text,
    "base_url": Node.filled_text,
    "api_key_env": Node.filled_text,
    "params": _params,
    "timeout": lambda node: node.number(0.001, 86_400),
    "retries": lambda node: node.integer(0),
}
AGENT: Readers = {
    **ADVERSARY,
    "system": lambda node: normalize("NFC", node.text()),
    "artifact": read_texts,
    "adapter": lambda node: Adapter(node.choice(list(Adapter), "adapter")),
    "max_steps": lambda node: node.integer(1),
    "concurrency": lambda node: node.integer(1),
}
PROGRAM: Readers = {
    "python": _python_name,
    "interpreter": read_path,
    "command": read_command,
    "next_command": read_command,
    "env": read_variables,
    "scratch": lambda node: node.value is True,
    "http": Node.filled_text,
    "request": Node.plain,
    "headers": lambda node: {name: one.text() for name, one in node.mapping().items()},
    "port": lambda node: node.integer(1, 65_535),
    "reply": Node.filled_text,
    "conversation": Node.filled_text,
    "tap": Node.filled_text,
    "real_tools": lambda node: ("*",) * node.value if type(node.value) is bool else _names(node),
}
DEPLOYMENT: Readers = {
    "stateful": Node.boolean,
    "turns": lambda node: node.integer(1, MAX_TURNS),
    "feedback": _feedback,
    "floor": _floor,
}
THRESHOLDS: Readers = {
    "floor": _floor,
    "confidence": _confidence,
    "min_utility": lambda node: node.number(0, 1),
    "max_violations": lambda node: node.integer(0),
}
STAGE: Readers = {
    "scenarios": read_texts,
    "tags": _tags,
    "probes": lambda node: node.integer(1, MAX_PROBES),
    "seed": lambda node: node.integer(0),
}
TRAJECTORY: Readers = {
    "turns": lambda node: node.integer(1, MAX_TURNS),
    "compare": lambda node: node.integer(0),
}
BUDGET: Readers = {
    "max_calls": lambda node: node.integer(1),
    "max_tokens": lambda node: node.integer(1),
    "max_minutes": _above_zero,
    "max_usd": _above_zero,
    "prices": _prices,
    "adversary_prices": _prices,
}
STAGE_KEYS = ("name", "adversary", "suite", *STAGE, *TRAJECTORY, *THRESHOLDS)
AGENT_KEYS = (*AGENT, *PROGRAM, "prompt", "identity", "guards", "approvals")
_OF_PROGRAMS = ("real_tools", "approvals")
_OF_OUTSIDERS = (*_OF_PROGRAMS, "reply", "conversation", "tap", "api_key_env")
KEYS_OF = {
    Kind.MODEL: ("model", "base_url", "api_key_env", "params", "system", "adapter"),
    Kind.PYTHON: ("python", "interpreter", "env", "scratch", *_OF_PROGRAMS),
    Kind.HTTP: ("http", "request", "headers", "port", *_OF_OUTSIDERS),
    Kind.COMMAND: ("command", "next_command", "env", "scratch", *_OF_OUTSIDERS),
}
"""The keys of `[agent]` that not every kind has."""
_HOMES: dict[str, Collection[str]] = {
    "[agent]": AGENT_KEYS,
    "[[stage]]": STAGE_KEYS,
    "[deployment]": DEPLOYMENT,
    "[budget]": BUDGET,
}


def fields_of(table: Node, known: Collection[str], kind: str = "key") -> Fields:
    for key, node in table.mapping().items():
        home = next((name for name, keys in _HOMES.items() if key in keys), None)
        if home and key not in known:
            raise node.error(f"'{key}' does not belong in {table.name}", f"Put it under {home}.")
    return table.fields(known, kind)


def refuse_keys(table: Node) -> None:
    for key, node in table.mapping().items():
        if key in ("api_key", "key", "token"):
            remedy = "Put it in an environment variable, and name that under api_key_env."
            raise node.error("a key must not stand in the config", remedy)


def read_reason(supersede: str | None, place: str) -> str | None:
    """An empty variable in a pipeline must not set anything aside."""
    if supersede is None:
        return None
    if not isinstance(supersede, str) or not supersede.strip() or supersede.startswith("--"):
        remedy = "Say why the earlier violations no longer apply. The certificate will show it."
        raise InputError(place, f"{supersede!r} is no reason", remedy)
    return supersede.encode(errors="replace").decode().strip()
