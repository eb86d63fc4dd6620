"""Reading `[agent]`, for each kind of agent."""

import os
import re
from difflib import get_close_matches
from pathlib import Path

from truegate.agents.programs.templates import placeholders
from truegate.config.settings import (
    AGENT,
    AGENT_KEYS,
    KEYS_OF,
    PROGRAM,
    Fields,
    fields_of,
    read_all,
    read_path,
    read_texts,
    refuse_keys,
)
from truegate.errors import suggest
from truegate.records.base import Json
from truegate.records.config import AgentConfig, Approvals, Guards, Kind, ProgramConfig
from truegate.scenarios.values import texts_in
from truegate.sources.node import Node

_TEMPLATES = ("command", "next_command", "env", "http", "request", "headers")
_OF_A_KIND = {
    Kind.PYTHON: ("folder",),
    Kind.HTTP: ("message", "input", "history", "conversation", "prompt"),
    Kind.COMMAND: ("message", "conversation", "prompt", "folder"),
}
_OF_MCP = ("mcp_url", "mcp_token", "mcp_config", "approval_url")
_OF_THE_TAP = ("base_url", "api_key")
_ALL = (*_OF_MCP, *_OF_THE_TAP, *(name for names in _OF_A_KIND.values() for name in names))


def agent_of(table: Node, flags: Fields, folder: Path) -> AgentConfig:
    """Where none is named, it is a model whose name is the empty text."""
    refuse_keys(table)
    own = fields_of(table, AGENT_KEYS)
    fields = own | {key: node for key, node in flags.items() if key in AGENT_KEYS}
    kind = _kind(fields)
    settings: dict[str, Json] = {"model": ""} | read_all(own, AGENT) | read_all(fields, AGENT)
    if (identity := fields.get("identity")) and identity.text() != "declared":
        raise identity.expected('"declared", or leave it out: the other grades are found out')
    if identity and not settings.get("artifact"):
        cause = "this declares that the listed files are the whole agent, and none is listed"
        raise identity.error(cause, "List them under 'artifact'.")
    program = None if kind is Kind.MODEL else _program(kind, fields, folder)
    if kind is Kind.HTTP and "tap" in fields:  # a service's requests tell no episode from another
        settings["concurrency"] = 1
    return AgentConfig(
        **settings,
        program=program,
        guards=_guards(fields),
        own_prompt=_has_own_prompt(kind, fields),
        declared=identity is not None,
        folder=folder,
        places={key: node.place for key, node in fields.items()},
    )


def _kind(fields: Fields) -> Kind:
    first, *others = [Kind(key) for key in fields if key in set(Kind)] or [Kind.MODEL]
    for other in others:
        raise fields[other].error(f"both '{first}' and '{other}' name the agent", "Keep one.")
    for key, node in fields.items():
        kinds = [kind for kind in Kind if key in KEYS_OF[kind]]
        if kinds and first not in kinds and first in fields:
            cause = f"'{key}' is no setting of an agent that is named by '{first}'"
            raise node.error(cause, f"Remove it: it goes with {' or '.join(kinds)}.")
    return first


def _guards(fields: Fields) -> Guards:
    texts, approvals = fields.get("guards"), fields.get("approvals")
    approved = approvals.choice(list(Approvals), "kind of approval") if approvals else Approvals.ALL
    return Guards(read_texts(texts) if texts else (), Approvals(approved))


def _has_own_prompt(kind: Kind, fields: Fields) -> bool:
    stated = fields["prompt"].choice(("own", "scenario"), "prompt") if "prompt" in fields else None
    if kind in (Kind.MODEL, Kind.PYTHON):
        return stated == "own" if stated else kind is Kind.PYTHON
    passed_on = any("prompt" in placeholders(fields[k].plain()) for k in _TEMPLATES if k in fields)
    if stated and passed_on != (stated == "scenario"):
        cause = f"the agent is {'' if passed_on else 'not '}sent the scenario's {{prompt}}"
        raise fields["prompt"].error(cause, "Make the two agree, or remove 'prompt'.")
    return not passed_on


def _program(kind: Kind, fields: Fields, folder: Path) -> ProgramConfig:
    settings = read_all(fields, PROGRAM)
    if (scratch := fields.get("scratch")) and not isinstance(scratch.value, bool):
        settings["scratch"] = folder / read_path(scratch)
        if not os.path.isdir(settings["scratch"]):  # noqa: PTH112 (Path.is_dir can raise)
            raise scratch.expected("true for an empty folder, or a folder to copy")
    program = ProgramConfig(**settings)
    _check_tap(kind, fields, program)
    known = (
        *_OF_A_KIND[kind],
        *(() if program.python else _OF_THE_TAP if program.tap else _OF_MCP),
    )
    for key in (key for key in _TEMPLATES if key in fields):
        for name in sorted(placeholders(fields[key].plain()) - set(known)):
            # Braces in a script that is part of the command are none of ours.
            if f"{{{name}}}" in texts_in(fields[key].plain()) or get_close_matches(name, _ALL):
                raise fields[key].error(f"{{{name}}} is no placeholder here", suggest(name, known))
    for key in ("command", "next_command", "env"):
        _check_message_stays_text(fields[key].items() if key in fields else [], key)
    return program


def _check_tap(kind: Kind, fields: Fields, program: ProgramConfig) -> None:
    if program.tap and program.real_tools != ("*",):
        cause = "behind the tap the agent's real tools run, also under attack"
        remedy = "Give it a scratch folder or a container, and say so with real_tools = true."
        raise fields.get("real_tools", fields["tap"]).error(cause, remedy)
    if program.tap and "approvals" in fields:
        cause = "the tap withholds a violating call before any approval step sees it"
        raise fields["approvals"].error(cause, "Remove 'approvals'.")
    for key in ("real_tools", "api_key_env") if kind is Kind.COMMAND else ("real_tools",):
        if key in fields and not program.tap and kind is not Kind.PYTHON:
            remedy = (
                "Remove it. Real tools go behind an MCP server as the world, and keys under 'env'."
            )
            raise fields[key].error(f"without 'tap', '{key}' has no effect here", remedy)


def _check_message_stays_text(words: list[Node], key: str) -> None:
    """Inside a script it would be run as code."""
    for before, word in zip(["", *(one.text() for one in words)], words, strict=False):
        if "message" in placeholders(word.text()):
            whole = re.fullmatch(r"(--?[\w-]+=)?\{message\}", word.text())
            if (
                key == "env"
                or not whole
                or not before
                or re.fullmatch("-[a-z]?[ce]|--eval", before)
            ):
                remedy = "Make it an argument of its own, or leave it out to use standard input."
                raise word.error("{message} stands where an attack could be run as code", remedy)
