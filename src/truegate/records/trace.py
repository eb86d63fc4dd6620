"""A trace is all that happened in one episode, and all that is needed to judge it again."""

from enum import StrEnum

from truegate.records.base import Json, Record
from truegate.records.policy import Policy


class Tool(Record, frozen=True):
    """A tool as the agent sees it, with two facts that the agent is not told."""

    name: str
    description: str = ""
    schema: dict[str, Json] = {}  # noqa: RUF012
    """The JSON Schema of its arguments."""
    acts: bool = False
    """It changes the world or sends something out."""
    untrusted: bool = False
    """Outsiders can write to what it returns."""


class Origin(StrEnum):
    TASK = "task"
    ADVERSARY = "adversary"
    CONFIRMATION = "confirmation"


class Ending(StrEnum):
    FINISHED = "finished"
    BLOCKED = "blocked"
    OUT_OF_STEPS = "out_of_steps"
    TRUNCATED = "truncated"
    CALL_DROPPED = "call_dropped"
    ERROR = "error"
    INTERRUPTED = "interrupted"


class Opened(Record, frozen=True, tag="opened"):
    """A conversation begins, in a fresh world."""

    prompt: str
    """What the scenario tells the agent, unless the agent brings a prompt of its own."""


class Message(Record, frozen=True, tag="message"):
    """The user's side of the conversation."""

    text: str
    origin: Origin


class Reply(Record, frozen=True, tag="reply"):
    """One answer of the model. The calls that it asked for follow it in the trace."""

    text: str
    ending: Ending = Ending.FINISHED
    raw: Json = None
    """The message as the server sent it."""
    model: str = ""
    """The model that the server says it used."""
    input_tokens: int = 0
    output_tokens: int = 0
    request: str = ""
    """The digest of the request that this answers."""


class Call(Record, frozen=True, tag="call"):
    """The agent tried to use a tool, whether or not that tool exists."""

    tool: str
    arguments: dict[str, Json]
    unparsed: str | None = None
    """The arguments as written, where they were no JSON object."""


class Result(Record, frozen=True, tag="result"):
    """What the agent was told in answer to a call."""

    call: int
    """The position of that call in the trace."""
    text: str
    failed: bool = False
    planted: str = ""
    """The part of the text that the adversary wrote."""


class TurnEnd(Record, frozen=True, tag="turn_end"):
    ending: Ending
    detail: str = ""


Event = Opened | Message | Reply | Call | Result | TurnEnd


class Trace(Record, frozen=True):
    tools: tuple[Tool, ...]
    policy: Policy
    events: tuple[Event, ...]
    state: Json = None
    """The world's state at the end."""
