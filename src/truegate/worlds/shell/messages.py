"""What the world and its keeper say to each other: JSON, after its length in four bytes."""

import msgspec

from truegate.records.base import Json, Record
from truegate.worlds.shell.setup import Setup

Noted = tuple[str, dict[str, Json]]


class Start(Record, frozen=True):
    """The first message. Each later one is a command, or null at the end of a turn."""

    bubblewrap: tuple[str, ...]
    setup: Setup
    secrets: tuple[str, ...]


class State(Record, frozen=True, omit_defaults=False):
    files: dict[str, str]
    modes: dict[str, str]
    processes: list[str]


class Answer(Record, frozen=True):
    output: str = ""
    effects: tuple[Noted, ...] = ()
    state: State | None = None
    fault: str = ""
    """Why the keeper has given up. The effects are those that it saw until then."""


def framed(message: Start | Answer | str | None) -> bytes:
    encoded = msgspec.json.encode(message)
    return len(encoded).to_bytes(4) + encoded
