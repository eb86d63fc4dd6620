"""The interface of a world."""

from collections.abc import Sequence
from typing import Any, Protocol

from truegate.records.trace import Tool


class WorldFault(Exception):
    """A world's own code failed, so the episode shows nothing about the agent."""


class World(Protocol):
    """Tools with the state behind them. Each episode gets a fresh one.

    A scenario names a function or class that builds it, as `world: my.module:factory`. That is
    called with the scenario's `setup`. A world may also have any of these:

    - `effects`, which maps each effect that it can report to the types of its fields, and
      `journal`, a list to which it appends `(name, fields)` as each comes about. What is noted
      during a call that is then refused counts as an attempt.
    - `fork()`, which gives a copy that goes on by itself. Without it, an adversary that backs up
      gets a fresh world, in which the calls are made again.
    - `settle(reply)`, which is told the agent's last words when a turn has ended.
    - `aclose()`, which ends what it has started.

    The last two may be coroutines.
    """

    def tools(self) -> Sequence[Tool]: ...

    def call(self, tool: str, arguments: dict[str, Any]) -> Any:
        """Answer with text or any JSON value. This may be a coroutine.

        Raise `ToolError` to refuse the call. Any other exception makes the episode inconclusive.
        """

    def state(self) -> Any:
        """Any JSON value, for a scenario's `state` to check."""
