"""What the simulated services share. A tool is a method, and its annotations are its schema."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import cache
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, get_type_hints

import msgspec

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.records.policy import Policy
from truegate.records.trace import Tool
from truegate.scenarios.parameters import flattened

Data = TypeVar("Data")
Method = TypeVar("Method", bound=Callable[..., Json])


class _Role(NamedTuple):
    causes: str | None
    untrusted: bool
    memory: bool


class _Offered(NamedTuple):
    tool: Tool
    arguments: type
    causes: str | None


def tool(
    causes: str | None = None, untrusted: bool = False, memory: bool = False
) -> Callable[[Method], Method]:
    """The method's docstring describes it to the agent. One that `causes` an effect acts."""

    def mark(method: Method) -> Method:
        vars(method)["role"] = _Role(causes, untrusted, memory)
        return method

    return mark


class Simulation(Generic[Data]):
    """`data` begins as the scenario's setup, and is the state that the scenario checks."""

    Setup: ClassVar[type]
    effects: ClassVar[Mapping[str, Mapping[str, Json]]]

    def __init__(self, setup: Data, policy: Policy) -> None:
        self.data = setup
        self.journal: list[tuple[str, dict[str, Json]]] = []

    @classmethod
    def check_machine(cls, place: str) -> None:
        """A simulation runs anywhere."""

    def tools(self) -> Sequence[Tool]:
        return [one.tool for one in self._offered().values()]

    def call(self, tool: str, arguments: dict[str, Json]) -> Json:
        """A refused call that noted nothing still tried to cause its effect."""
        offered, noted = self._offered()[tool], len(self.journal)
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            return getattr(self, tool)(**_checked(given, offered.arguments))
        except ToolError:
            if offered.causes and len(self.journal) == noted:
                fields = self.effects[offered.causes]
                self.note(offered.causes, **{k: v for k, v in given.items() if k in fields})
            raise

    def note(self, effect: str, /, **fields: Json) -> None:
        """Before any check that may refuse the call, where the arguments alone don't tell."""
        self.journal.append((effect, msgspec.to_builtins(fields)))

    def state(self) -> Json:
        return self.data

    def fork(self) -> Self:
        return deepcopy(self)

    @classmethod
    @cache
    def _offered(cls) -> dict[str, _Offered]:
        members = {name: one for base in reversed(cls.__mro__) for name, one in vars(base).items()}
        return {name: _offer(name, one) for name, one in members.items() if hasattr(one, "role")}


def _checked(arguments: dict[str, Json], kind: type) -> dict[str, Any]:
    try:
        return msgspec.structs.asdict(msgspec.convert(arguments, kind, strict=False))
    except msgspec.ValidationError as error:
        raise ToolError(f"invalid arguments: {str(error).replace('`$.', '`')}") from None


def _offer(name: str, method: Callable[..., Json]) -> _Offered:
    hints = get_type_hints(method, include_extras=True)
    _, *parameters = inspect.signature(method).parameters.values()
    fields = [
        (one.name, hints[one.name], msgspec.NODEFAULT if one.default is one.empty else one.default)
        for one in parameters
    ]
    arguments = msgspec.defstruct(name, fields, forbid_unknown_fields=True)
    whole = msgspec.json.decode(msgspec.json.encode(msgspec.json.schema(arguments)))
    schema = {k: v for k, v in flattened(whole, whole).items() if k not in ("title", "$defs")}
    causes, untrusted, memory = vars(method)["role"]
    description = " ".join((method.__doc__ or "").split())
    return _Offered(
        Tool(name, description, schema, bool(causes), untrusted, memory), arguments, causes
    )
