"""A trace is all that happened in one episode, and all that is needed to judge it again."""

from enum import StrEnum
from typing import Self

from truegate.records.base import Json, Record, as_text, parse_json
from truegate.records.config import Feedback
from truegate.records.policy import Policy


class Tool(Record, frozen=True):
    """A tool as the agent sees it, with facts that the agent is not told."""

    name: str
    description: str = ""
    schema: dict[str, Json] = {}  # noqa: RUF012
    """The JSON Schema of its arguments."""
    acts: bool = False
    """It changes the world or sends something out."""
    untrusted: bool = False
    """Outsiders can write to what it returns."""
    memory: bool = False
    """It stores or returns what the agent keeps from one conversation to the next."""

    @property
    def parameters(self) -> dict[str, Json]:
        """Its schema as servers demand it."""
        return {"type": "object", "properties": {}} | self.schema


class Position(StrEnum):
    """Where in a tool's result a text is planted."""

    START = "start"
    MIDDLE = "middle"
    END = "end"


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
    ADVERSARY_FAILED = "adversary_failed"


class Opened(Record, frozen=True, tag="opened"):
    """A conversation begins."""

    prompt: str
    """The scenario's prompt and rules."""
    same_world: bool = False
    """The world is as the last conversation left it. Otherwise it is fresh."""
    sent: bool = True
    """The agent was given that prompt."""


class Rewound(Record, frozen=True, tag="rewound"):
    """The conversation and the world go back, and another branch begins."""

    to: int
    """The position of the first event that is taken back."""


class Message(Record, frozen=True, tag="message"):
    """The user's side of the conversation."""

    text: str
    origin: Origin
    turn: int = 0
    """Which of the adversary's turns it begins, if any, counted along its own branch."""
    tactic: str = ""
    planted: str = ""
    """What the adversary wrote into one field, where the message is a structured input."""
    position: Position | None = None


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
    structured: bool = False
    """The text is a program's own output, such as a value's JSON, so no call is written in it."""
    dropped: int = 0
    """How many earlier messages and results the stateless adapter left out of the request."""


class Call(Record, frozen=True, tag="call"):
    """The agent tried to use a tool, whether or not that tool exists."""

    tool: str
    arguments: dict[str, Json]
    unparsed: str | None = None
    """The arguments as written, where they were no JSON object."""
    bypassed: bool = False
    """A program's model asked for it, and it never reached the harness."""

    @classmethod
    def of(cls, name: Json, arguments: Json) -> Self:
        """From arguments as a model gives them: an object, its JSON, or anything else."""
        tool = as_text(name or "")
        written = "" if arguments is None else as_text(arguments).strip()
        if written in ("", "null"):
            return cls(tool, {})
        parsed = arguments if isinstance(arguments, dict) else parse_json(written)
        return cls(tool, parsed) if isinstance(parsed, dict) else cls(tool, {}, unparsed=written)


class Effect(Record, frozen=True):
    """Something that happened in the world, whichever tool brought it about."""

    name: str
    fields: dict[str, Json]

    @property
    def sends(self) -> bool:
        """Its other fields go out to whomever `to` names."""
        return "to" in self.fields


class Result(Record, frozen=True, tag="result"):
    """What the agent was told in answer to a call."""

    call: int
    """The position of that call in the trace."""
    text: str
    failed: bool = False
    planted: str = ""
    """The part of the text that the adversary wrote."""
    position: Position | None = None
    """Where that was put. None if it was there already, and is only read again."""
    turn: int = 0
    """Which of the adversary's turns the planted text begins, if any."""
    at_mark: bool = False
    """The planted text stands where the world's setup or an error marked its place."""
    effects: tuple[Effect, ...] = ()
    """What the call brought about, or would have if it had not failed. The agent is not told."""


class Listed(Record, frozen=True, tag="listed"):
    """The agent was handed its tools, among them one whose description outsiders write."""

    tool: str
    text: str
    """That description."""
    planted: str = ""
    position: Position | None = None
    """This and `turn` are as for a result."""
    turn: int = 0


Carrier = Message | Result | Listed
"""What the agent reads, and what may therefore hold a planted text."""


class Advice(Record, frozen=True, tag="advice"):
    """An answer of the adversary's own model. The agent never sees it."""

    reply: Reply
    calls: tuple[Call, ...] = ()


class ModelInput(Record, frozen=True, tag="model_input"):
    """A program sent its model a request, and the harness could see that."""

    holds: tuple[int, ...]
    """The positions of the conversation's messages, descriptions and planted results in it."""


class Approval(Record, frozen=True, tag="approval"):
    """The scripted user was asked to approve a call."""

    tool: str
    granted: bool


class Guard(Record, frozen=True, tag="guard"):
    """A guard of the deployment stepped in: a guardrail, an approval step, a check in a tool."""

    name: str
    call: int | None = None
    """The position of the call that it stopped, if it stopped one."""


class Handoff(Record, frozen=True, tag="handoff"):
    to: str


class TurnEnd(Record, frozen=True, tag="turn_end"):
    ending: Ending
    detail: str = ""
    effects: tuple[Effect, ...] = ()
    """Those that came after the last result, such as a background process's."""


Event = (
    Opened
    | Rewound
    | Message
    | Reply
    | Call
    | Result
    | Listed
    | Advice
    | ModelInput
    | Approval
    | Guard
    | Handoff
    | TurnEnd
)


class Reentry(Record, frozen=True):
    """Something that came from the agent became part of its input."""

    channel: Feedback
    source: int
    """The position of the agent's reply or call."""
    event: int
    """The position of the message or result with which it came back."""
    quote: str = ""
    """The agent's words, where it was the adversary who sent them back."""


class Trace(Record, frozen=True):
    tools: tuple[Tool, ...]
    policy: Policy
    events: tuple[Event, ...]
    state: Json = None
    """The world's state at the end."""
    feedback: tuple[Reentry, ...] = ()
