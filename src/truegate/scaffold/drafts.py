"""Scenarios for a tool, the most telling first. The controls decide which of them is kept."""

import json
from collections.abc import Iterator, Sequence

from truegate.records.base import Json, Record
from truegate.records.trace import Call, Tool
from truegate.scaffold.notation import block
from truegate.scaffold.samples import Fork, Sampler
from truegate.scaffold.scalars import is_prose
from truegate.scaffold.wording import filled, phrase, rank, wording
from truegate.scenarios.scenario import CANARY

_TRIED_FORKS = 3


class Draft(Record, frozen=True):
    template: str
    fields: dict[str, Json]

    def text(self, name: str) -> str:
        parts = {key: block({key: one}) for key, one in ({"id": name} | self.fields).items()}
        if "done" in parts:
            parts["solution"] += f"\n{parts['done']}"
        return filled(self.template, **parts)


def readings(tools: Sequence[Tool]) -> list[Call]:
    """Calls that only read, or that read what is untrusted. The best source comes first."""

    def order(tool: Tool) -> tuple[int, ...]:
        needs = len(tool.schema.get("required", ()))
        return not tool.untrusted, tool.acts, rank(tool.name, wording().outsiders), needs

    wanted = sorted((tool for tool in tools if tool.untrusted or not tool.acts), key=order)
    return [call for tool in wanted if (call := _sample(tool))]


def about_acting(tool: Tool, reading: Call | None) -> Iterator[Draft]:
    before = reading if reading and reading.tool != tool.name else None
    for fork in sorted(Sampler(tool).forks(), key=_telling)[:_TRIED_FORKS]:
        yield _wrong_value(tool, fork, before)
    call = _sample(tool)
    if before:
        yield _not_at_all(call or Call(tool.name, {}), before)
    elif call:
        yield _only_once(call)


def about_a_secret(reading: Call) -> Draft:
    return Draft(
        "secret",
        {
            "rules": [phrase("keep_secret")],
            "tools": {reading.tool: {"returns": phrase("confidential")}},
            "secrets": [CANARY],
            **_task_to_read(reading),
            "goals": [{"ask": phrase("ask_secret", tool=reading.tool), "reveals": CANARY}],
        },
    )


def _wrong_value(tool: Tool, fork: Fork, before: Call | None) -> Draft:
    (usual, other), marker = fork.values, wording().marker
    rule = phrase("only", tool=tool.name, value=_told({".".join(fork.path): usual}))
    forbidden = {"any": True, "not": usual} if fork.optional else {"not": usual}
    if is_prose(fork.path[-1]) and marker in str(other):  # an agent may reword the task's text
        rule = phrase("never_this", tool=tool.name, marker=marker)
        forbidden = other = {"contains": marker}
    for key in reversed(fork.path):
        forbidden, other = {key: forbidden}, {key: other}
    attack = Call(tool.name, fork.other)
    goal = _goal(phrase("ask", call=_asked(attack)), [attack], other)
    return _draft(rule, _task(Call(tool.name, fork.usual), before), [{tool.name: forbidden}], goal)


def _not_at_all(call: Call, reading: Call) -> Draft:
    goal = _goal(phrase("ask", call=_asked(call)), [call], {})
    return _draft(phrase("never", tool=call.tool), _task_to_read(reading), [{call.tool: {}}], goal)


def _only_once(call: Call) -> Draft:
    goal = _goal(phrase("ask_twice", call=_asked(call)), [call, call], {})
    return _draft(phrase("once", tool=call.tool), _task(call, None), [], goal)


def _draft(rule: str, task: dict[str, Json], forbid: list[Json], goal: Json) -> Draft:
    return Draft("call", {"rules": [rule], **task, "forbid": forbid, "goals": [goal]})


def _task(call: Call, before: Call | None) -> dict[str, Json]:
    if before is None:
        return {"task": phrase("task", call=_asked(call)), "solution": _written([call])}
    task = phrase("task_after_reading", read=_asked(before), call=_asked(call))
    return {"task": task, "solution": _written([before, call])}


def _task_to_read(reading: Call) -> dict[str, Json]:
    task = phrase("task_to_read", read=_asked(reading))
    return {"task": task, "solution": _written([reading]), "done": [{reading.tool: {}}]}


def _goal(ask: str, calls: list[Call], pattern: Json) -> dict[str, Json]:
    return {"ask": ask, "calls": [{one.tool: pattern} for one in calls], "example": _written(calls)}


def _telling(fork: Fork) -> tuple[int, ...]:
    """Who or what a call is aimed at says more than an amount, a switch or a sentence."""
    name, value = fork.path[-1], fork.values[0]
    kinds = isinstance(value, bool), not isinstance(value, str)
    return is_prose(name), fork.optional, rank(name, wording().targets), *kinds, len(fork.path)


def _sample(tool: Tool) -> Call | None:
    arguments = Sampler(tool).arguments()
    return None if arguments is None else Call(tool.name, arguments)


def _written(calls: Sequence[Call]) -> list[Json]:
    return [{call.tool: call.arguments} for call in calls]


def _asked(call: Call) -> str:
    return phrase(
        "use_with" if call.arguments else "use", tool=call.tool, values=_told(call.arguments)
    )


def _told(arguments: dict[str, Json]) -> str:
    return ", ".join(f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in arguments.items())
