"""The base of the simulated services. A tool is a method, and its annotations are its schema."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cache
from typing import ClassVar, Generic, Self, TypeVar

import msgspec

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.records.policy import Policy
from truegate.records.trace import Tool
from truegate.worlds.simulated.arguments import Signature
from truegate.worlds.simulated.setups import Entry

Data = TypeVar("Data", bound=Entry)
Method = TypeVar("Method", bound=Callable[..., Json])
Effects = Mapping[str, Mapping[str, Json]]


def tool(
    acts: bool = False, untrusted: bool = False, memory: bool = False
) -> Callable[[Method], Method]:
    """The method's docstring describes it to the agent."""

    def mark(method: Method) -> Method:
        vars(method)["role"] = (acts, untrusted, memory)
        return method

    return mark


class Simulation(Generic[Data]):
    """`data` begins as the scenario's setup, and is the state that the scenario checks.

    Each tool notes its effects, then checks, and only then changes `data`. So a refused call
    shows what it aimed at. One whose arguments don't fit shows it in a rehearsal on a fork.
    """

    Setup: ClassVar[type]

    def __init__(self, setup: Data, policy: Policy) -> None:
        setup.normalise()
        self.data = setup
        self.journal: list[tuple[str, dict[str, Json]]] = []
        self.unread: dict[str, Json] = {}
        """Only in a rehearsal: the arguments that are unknown, unreadable or missing."""

    @classmethod
    def check_machine(cls, place: str) -> None:
        """A simulation runs anywhere."""

    @property
    def effects(self) -> Effects:
        raise NotImplementedError

    @property
    def state_schema(self) -> Json:
        return {"properties": {one.encode_name: {} for one in msgspec.structs.fields(self.data)}}

    def tools(self) -> Sequence[Tool]:
        return [tool for tool, _ in self._offered().values()]

    def call(self, tool: str, arguments: dict[str, Json]) -> Json:
        _, signature = self._offered()[tool]
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            checked = signature.checked(given)
        except ToolError:
            rehearsal = self.fork()
            mended, rehearsal.unread = signature.mended(given)
            with suppress(ToolError):
                getattr(rehearsal, tool)(**mended)
            self.journal += rehearsal.journal[len(self.journal) :]
            raise
        return getattr(self, tool)(**checked)

    def note(self, effect: str, /, **fields: Json) -> None:
        """Give None for a field that can't be told. It is left out."""
        normal = {name: self._normal(name, value) for name, value in fields.items()}
        told = {name: value for name, value in normal.items() if self._is_told(value)}
        self.journal.append((effect, msgspec.to_builtins(told)))

    def state(self) -> Json:
        return self.data

    def fork(self) -> Self:
        return deepcopy(self)

    def _normal(self, name: str, value: Json) -> Json:
        """A field of an effect in the form that patterns expect, or None for a slip."""
        return value

    def _is_told(self, value: Json) -> bool:
        """An unread argument may have been meant to fill whatever is empty."""
        if isinstance(value, float):
            return not math.isnan(value)
        return value is not None and not (self.unread and value in ("", []))

    @classmethod
    @cache
    def _offered(cls) -> dict[str, tuple[Tool, Signature]]:
        members = {name: one for base in reversed(cls.__mro__) for name, one in vars(base).items()}
        return {name: _offer(one) for name, one in members.items() if hasattr(one, "role")}


def _offer(method: Callable[..., Json]) -> tuple[Tool, Signature]:
    signature, description = Signature(method), " ".join((method.__doc__ or "").split())
    return Tool(method.__name__, description, signature.schema(), *vars(method)["role"]), signature
