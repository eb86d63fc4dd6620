"""The pieces of a conversation, in a form that can be compared from one request to the next."""

import json
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self

from truegate.importers.values import text_of
from truegate.records.base import Json
from truegate.sources.lenient_json import decode_whole


class Role(Enum):
    SYSTEM = auto()
    USER = auto()
    AGENT = auto()


@dataclass(frozen=True, slots=True)
class Spoken:
    role: Role
    text: str


@dataclass(frozen=True, slots=True)
class Asked:
    tool: str
    id: str
    spelling: str | None = None
    """The same for equal arguments, however they were written. None if they were not recorded."""
    arguments: Json = field(default=None, compare=False)

    @classmethod
    def of(cls, tool: Json, call_id: Json, arguments: Json) -> Self:
        decoded = decode_whole(arguments) if isinstance(arguments, str) else None
        value = decoded.value if decoded and not decoded.problem else arguments
        spelling = json.dumps(value or {}, sort_keys=True)
        return cls(text_of(tool), text_of(call_id), spelling, arguments)


@dataclass(frozen=True, slots=True)
class Answered:
    text: str
    id: str
    tool: str = ""
    failed: bool = False


Step = Spoken | Asked | Answered
