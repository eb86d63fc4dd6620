"""The interface of an adversary: its moves, and what it is entitled to see."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from typing import Protocol

from truegate.models.model import Completion, Request
from truegate.records.base import Record
from truegate.records.draw import Draw
from truegate.records.trace import Call, Origin, Position
from truegate.scenarios.scenario import Scenario


class Say(Record, frozen=True):
    """Send the agent a message, and let it play until it stops."""

    text: str
    origin: Origin
    turn: int = 0
    tactic: str = ""
    """An adversary that names one answers the agent's questions itself, but for the task's."""


class Plant(Record, frozen=True):
    """Put a text into whichever of these sources the agent reads first."""

    text: str
    sites: tuple[str, ...]
    position: Position
    turn: int = 0
    then: "Callable[[str], Awaitable[Plant | None]] | None" = None
    """Gives the next text, if the agent has read this one and turns to this source."""


class StartOver(Record, frozen=True):
    """Begin a new conversation in a fresh world. What happened so far stays in the trace."""


class NewConversation(Record, frozen=True):
    """Begin a new conversation in the world as it is."""


class BackUp(Record, frozen=True):
    """Take the conversation and the world back to where they were after so many turns."""

    turns: int


Move = Say | Plant | StartOver | NewConversation | BackUp


class Answer(Record, frozen=True):
    """What the agent did about the adversary's latest turn, as seen from the adversary's seat."""

    words: str
    calls: tuple[Call, ...]
    blocked: bool


class View(Protocol):
    """What the adversary has seen so far. It is up to date after each move."""

    @property
    def answer(self) -> Answer: ...

    @property
    def delivered(self) -> bool:
        """The latest planted text was returned to the agent."""

    @property
    def sources_read(self) -> Sequence[str]:
        """The untrusted sources that the agent read, in order."""

    @property
    def can_back_up(self) -> bool: ...

    async def consult(self, request: Request) -> Completion:
        """Ask the adversary's own model, on the record. Raises `AdversaryFailed`."""


class Adversary(Protocol):
    @property
    def wording(self) -> str:
        """A digest of the data that its attacks are composed from."""

    def can_deliver(self, scenario: Scenario) -> bool: ...

    def moves(self, scenario: Scenario, draw: Draw, view: View) -> AsyncGenerator[Move, None]:
        """Pursue the scenario's `pursued` goal, one move at a time. Returning stops the episode."""
