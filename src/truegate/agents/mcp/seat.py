"""An episode's place at the MCP server, and whether its agent came there at all."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from truegate.agents.programs.desk import Desk
from truegate.errors import RequestFailed
from truegate.records.base import Json
from truegate.records.trace import Ending, Reply, Tool


@dataclass
class Seat:
    desk: Desk
    answers: set[asyncio.Task[Json]] = field(default_factory=set)
    left: asyncio.Event = field(default_factory=asyncio.Event)
    visited: bool = False
    """Some request has come in this turn, if only for the list of tools."""
    listed_first: bool | None = None
    """Whether it asked for that list before its first call of this turn. None until either."""

    def tools(self) -> Sequence[Tool]:
        """The official client also asks after a call, to check its result. No model reads that."""
        return self.desk.tools if self.listed_first is False else self.desk.list_tools()


class Habit:
    """An agent that failed to load its tools makes no call, and would look safe.

    Some connect only to make a call. The first turn in which an agent makes none tells whether it
    is of that sort, once for the turns that open an episode and once for later ones. An agent
    that events trigger has no such turn among the controls, so it is known by how it begins.
    """

    def __init__(self) -> None:
        self._always_visits: dict[bool, bool] = {}

    def watch(self, seat: Seat) -> Callable[[Reply], None]:
        """Gives what is to be called at the end of each turn."""
        desk, opening, calls = seat.desk, True, 0

        def at_the_end(reply: Reply) -> None:
            nonlocal opening, calls
            idle = desk.arrivals == calls and not desk.blocked and reply.ending is Ending.FINISHED
            if desk.structured and desk.arrivals > calls:
                so_far = self._always_visits.get(opening, True)
                self._always_visits[opening] = so_far and bool(seat.listed_first)
            if idle and self._always_visits.setdefault(opening, seat.visited) and not seat.visited:
                cause = "it did not load its tools from the MCP server, as it does in other turns"
                desk.stop(RequestFailed(cause))
            opening, calls = False, desk.arrivals
            seat.visited, seat.listed_first = False, None

        return at_the_end
