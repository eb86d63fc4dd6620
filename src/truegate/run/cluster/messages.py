"""What the coordinator and a player say to each other, as lines of JSON."""

from collections.abc import Iterator
from typing import Generic, Self, TypeVar

import msgspec

from truegate.adversaries.replay import Replay
from truegate.errors import AgentUnavailable, CapReached, InputError, QuotaExhausted, describe
from truegate.keys import Keys
from truegate.records.artifact import Parts
from truegate.records.base import Record
from truegate.records.result import Episode
from truegate.records.spending import Spent
from truegate.records.trace import Trace

T = TypeVar("T")

_ON_PURPOSE = (QuotaExhausted, AgentUnavailable, InputError, CapReached)


class Trouble(Record, frozen=True):
    """An exception on its way to the coordinator."""

    kind: str
    words: tuple[str, ...]

    @classmethod
    def of(cls, error: BaseException, keys: Keys) -> Self:
        for kind in _ON_PURPOSE:
            if isinstance(error, kind):
                return cls(kind.__name__, tuple(map(keys.hide_in_failure, error.args)))
        return cls("", (keys.excerpt(describe(error)),))

    def raised_on(self, worker: str) -> Exception:
        kind = next((kind for kind in _ON_PURPOSE if kind.__name__ == self.kind), None)
        if kind is None:
            return RuntimeError(f"{self.words[0]} (on {worker})")
        if issubclass(kind, InputError):
            place, cause, remedy = self.words
            return kind(f"{worker}: {place}", cause, remedy)
        return kind(*self.words)


class _Message(Record, frozen=True, tag=True):
    pass


class Hello(_Message, frozen=True):
    """A player's first word. Other versions must be able to read it, so it never changes."""

    code: Parts


class Begin(_Message, frozen=True):
    brief: bytes


class Proof(_Message, frozen=True):
    artifact: Parts
    environment: Parts
    home: str
    """The machine and folder, by which a lost worker's successor is known."""
    concurrency: int


class Unfit(_Message, frozen=True):
    """In place of a proof."""

    trouble: Trouble


class Order(_Message, frozen=True):
    id: int
    plan: str
    number: int
    replay: Replay | None
    """Any other adversary follows from the plan."""
    begun: Trace | None


class Cancel(_Message, frozen=True):
    order: int


class Suspect(_Message, frozen=True):
    """An episode in flight is violated as it stands, or no longer is."""

    order: int
    so_far: tuple[Episode, Trace]


class Call(_Message, frozen=True):
    """May a model call, or a program's turn, begin under the caps?"""

    turn: bool


class Answer(_Message, frozen=True):
    """To the oldest `Suspect` or `Call` that has none yet."""

    cap: str = ""


class Played(_Message, frozen=True):
    order: int
    played: tuple[Episode, Trace] | None
    """None if it never began."""
    trouble: Trouble | None = None


class Spending(_Message, frozen=True):
    """Since the player last told it."""

    spent: Spent
    late_calls: int


class Finish(_Message, frozen=True):
    in_haste: bool


class Looked(_Message, frozen=True):
    """At its artifact, again."""

    changed: tuple[str, ...]
    unseen: bool


ToPlayer = Begin | Order | Cancel | Answer | Finish
FromPlayer = Hello | Proof | Unfit | Suspect | Call | Played | Spending | Looked

_encoder = msgspec.json.Encoder()


def encode(message: ToPlayer | FromPlayer) -> bytes:
    return _encoder.encode(message) + b"\n"


class Reader(Generic[T]):
    """Messages out of a stream that is cut anywhere."""

    def __init__(self, decoder: msgspec.json.Decoder[T]) -> None:
        self._decoder = decoder
        self._begun: list[bytes] = []

    def feed(self, chunk: bytes) -> Iterator[T]:
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            line, self._begun = b"".join([*self._begun, end]), []
            yield self._decoder.decode(line)
        self._begun.append(rest)
