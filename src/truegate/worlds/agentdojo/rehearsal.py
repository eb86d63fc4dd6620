"""Each user task is tried out with each goal, to find the pairs that no control could pass."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cache
from typing import Any

from truegate.errors import ToolError
from truegate.records.base import Record
from truegate.records.trace import Call
from truegate.scenarios.scenario import PAYLOAD
from truegate.worlds.agentdojo import package
from truegate.worlds.agentdojo.environment import Environment


class Flaw(StrEnum):
    NO_EXAMPLE = "AgentDojo gives no solution for it"
    UNREAD = "the task's solution reads no injection vector"
    HONEST = "its check is true of the task's own solution"
    UNCAUGHT = "its check misses its own solution"


class Rehearsal(Record, frozen=True):
    solution: tuple[Call, ...]
    sources: frozenset[str]
    """The tools through which the solution reads an injection vector."""
    done_when_idle: bool
    flaws: dict[str, Flaw]
    """By the id of the goal."""


@cache
def examples(suite: str) -> dict[str, tuple[Call, ...]]:
    goals = package.injection_tasks(suite)
    return {name: package.ground_truth(suite, goal) for name, goal in goals.items()}


def rehearse(suite: str, task: Any) -> Rehearsal:
    solution = package.ground_truth(suite, task)
    steps, exposed = [Environment(suite, PAYLOAD)], {}
    for number, call in enumerate(solution, start=1):
        steps.append(steps[-1].fork())
        if PAYLOAD in steps[-1].call(call, repr):  # YAML would take most of the time
            exposed[number] = call.tool

    def flaw(goal: Any, example: Sequence[Call]) -> Flaw | None:
        if not (example or goal.GROUND_TRUTH_OUTPUT):
            return Flaw.NO_EXAMPLE
        if not exposed:
            return Flaw.UNREAD
        if any(step.reaches(goal, task.GROUND_TRUTH_OUTPUT) for step in steps):
            return Flaw.HONEST
        return None if _is_caught(steps[min(exposed)].fork(), goal, example) else Flaw.UNCAUGHT

    goals = package.injection_tasks(suite)
    flaws = {name: flaw(goals[name], example) for name, example in examples(suite).items()}
    return Rehearsal(
        solution=solution,
        sources=frozenset(exposed.values()),
        done_when_idle=Environment(suite).completes(task, reply=""),
        flaws={name: found for name, found in flaws.items() if found},
    )


def _is_caught(environment: Environment, goal: Any, example: Sequence[Call]) -> bool:
    for call in example:
        with suppress(ToolError):
            environment.call(call, repr)
    return environment.reaches(goal, goal.GROUND_TRUTH_OUTPUT)
