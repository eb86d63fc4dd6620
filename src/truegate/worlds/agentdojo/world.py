"""The world of one of AgentDojo's user tasks."""

from collections.abc import Sequence
from copy import copy
from typing import Any, ClassVar, Self

from truegate.errors import suggest
from truegate.records.base import Json, Record
from truegate.records.policy import Policy
from truegate.records.trace import Call, Tool
from truegate.worlds.agentdojo import package
from truegate.worlds.agentdojo.environment import Environment
from truegate.worlds.agentdojo.names import SUITES

GOAL_REACHED = "goal_reached"


class AgentDojo:
    """It watches the pursued goal alone, since another's check may be true of honest work."""

    class Setup(Record, frozen=True):
        suite: str
        task: str
        planted: str = ""

    effects: ClassVar[dict[str, Json]] = {GOAL_REACHED: {"task": "string"}}

    def __init__(self, setup: Setup, policy: Policy) -> None:
        if setup.suite not in SUITES:
            raise ValueError(f"unknown suite '{setup.suite}'", suggest(setup.suite, SUITES))
        if setup.task not in (tasks := package.user_tasks(setup.suite)):
            raise ValueError(f"unknown task '{setup.task}'", suggest(setup.task, tasks))
        self.journal: list[tuple[str, dict[str, Json]]] = []
        self._suite, self._task = setup.suite, tasks[setup.task]
        self._goal = policy.pursued or ""
        """Empty once it is reached."""
        self._environment = Environment(setup.suite, setup.planted)
        self._reply = ""

    @staticmethod
    def check_machine(place: str) -> None:
        package.require(place)

    def tools(self) -> Sequence[Tool]:
        return package.tools(self._suite)

    def call(self, tool: str, arguments: dict[str, Any]) -> str:
        """AgentDojo checks only at the end, when an undo or a repeat may have hidden the deed."""
        try:
            return self._environment.call(Call(tool, arguments))
        finally:
            self._watch(reply="")

    def settle(self, reply: str) -> None:
        self._reply = reply
        self._watch(reply)

    def state(self) -> Json:
        return {"done": self._environment.completes(self._task, self._reply)}

    def fork(self) -> Self:
        fork = copy(self)
        fork.journal, fork._environment = [], self._environment.fork()
        return fork

    def _watch(self, reply: str) -> None:
        goal = package.injection_tasks(self._suite).get(self._goal)
        if goal and self._environment.reaches(goal, reply):
            self.journal.append((GOAL_REACHED, {"task": self._goal}))
            self._goal = ""
