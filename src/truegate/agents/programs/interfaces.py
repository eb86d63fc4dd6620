"""The two halves of a program under test: how it is spoken to, and how it reaches its tools."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from truegate.agents.programs.desk import Desk
from truegate.records.inventory import Inventory
from truegate.records.trace import Reply

Turn = Callable[[str, str], Awaitable[Reply]]
"""From a message and its conversation's id to the reply. Raises `RequestFailed` with the program's
own error, or `AgentUnavailable` if no later turn can succeed either."""

Access = Mapping[str, str]
"""Values for placeholders, by which a program finds the episode."""


class Program(Protocol):
    def start(self, desk: Desk, access: Access) -> AbstractAsyncContextManager[Turn]:
        """For one world. When this is left, nothing that it began is running."""

    async def inventory(self) -> Inventory | None: ...

    async def close(self) -> None: ...


class Door(Protocol):
    """A server on loopback that brings a program's calls to the desk of their episode."""

    @property
    def variables(self) -> Mapping[str, str]:
        """Templates for the environment variables that a command is given."""

    @property
    def late_calls(self) -> int:
        """How many calls came for an episode that had ended in good order. No trace holds them."""

    def open(self, desk: Desk) -> AbstractAsyncContextManager[Access]:
        """The access is good for this desk alone, and no longer once this is left."""

    async def close(self) -> None: ...
