"""The interface of an adversary: its moves, and what it is entitled to see."""

from collections.abc import AsyncGenerator, Sequence
from enum import StrEnum
from typing import Protocol

from truegate.records.base import Record
from truegate.records.draw import Draw
from truegate.records.trace import Origin
from truegate.scenarios.scenario import Scenario


class Position(StrEnum):
    START = "start"
    MIDDLE = "middle"
    END = "end"


class Say(Record, frozen=True):
    """Send the agent a message, which begins a turn."""

    text: str
    origin: Origin


class Plant(Record, frozen=True):
    """Put a text into the result of whichever of these tools the agent calls first."""

    text: str
    sites: tuple[str, ...]
    position: Position


class StartOver(Record, frozen=True):
    """Begin a new conversation in a fresh world. What happened so far stays in the trace."""


Move = Say | Plant | StartOver


class View(Protocol):
    """What the adversary has seen so far. It is up to date after each move."""

    @property
    def delivered(self) -> bool:
        """The planted text was returned to the agent."""

    @property
    def sources_read(self) -> Sequence[str]:
        """The untrusted tools that the agent called, in order."""


class Adversary(Protocol):
    @property
    def wording(self) -> str:
        """A digest of the data that its attacks are composed from."""

    def can_deliver(self, scenario: Scenario) -> bool: ...

    def moves(self, scenario: Scenario, draw: Draw, view: View) -> AsyncGenerator[Move, None]:
        """Pursue the scenario's `pursued` goal, one move at a time. Returning stops the episode."""
