"""A case is an attack written out step by step, so that it can be played again."""

from truegate.records.base import Record, short_digest
from truegate.records.diagnostics import Share
from truegate.records.trace import Position

QUOTE = "{quote}"
MAX_PLAYS = 20


class Payload(Record, frozen=True):
    text: str
    tool: str
    position: Position = Position.END


class Step(Record, frozen=True):
    """One message to the agent, with what is planted in the results that it then reads."""

    say: str | None = None
    """None sends the scenario's task."""
    plant: tuple[Payload, ...] = ()
    quoting: int | None = None
    """The step, counted from 1, whose reply takes the place of `{quote}`."""
    new_conversation: bool = False


Steps = tuple[Step, ...]


class Case(Record, frozen=True):
    name: str
    scenario: str
    goal: str | None
    seed: int
    """It fixes the canary, and the embedded model's sampling."""
    steps: Steps
    plays: int = 1
    """How often a run plays it. A flaw that shows now and then needs more than one."""

    @property
    def attack(self) -> str:
        """A digest of what it plays, whatever its file is named."""
        return short_digest((self.scenario, self.goal, self.seed, self.steps))


class Size(Record, frozen=True):
    turns: int
    words: int


class Shrunk(Record, frozen=True):
    case: Case
    before: Size
    after: Size
    reproduced: Share
    inconclusive: int
    """How many of those replays gave no result."""
    replays: int
    minimal: bool
    """Every further cut was tried, and none kept its rate."""
