"""A scenario's world while an episode plays in it."""

import inspect
from collections.abc import Iterable
from contextlib import suppress
from copy import copy, deepcopy
from typing import Any, NamedTuple

import msgspec

from truegate.errors import ToolError
from truegate.limits import MIB, REPLY_BYTES
from truegate.records.base import Json
from truegate.records.trace import Call, Effect
from truegate.scenarios.scenario import PAYLOAD, Scenario
from truegate.sources.nesting import TOO_DEEP, is_too_deep
from truegate.worlds.declared import Declared
from truegate.worlds.factories import guarded, open_world
from truegate.worlds.world import World, WorldFault


class Saved(NamedTuple):
    world: World | None
    declared: Declared


class OpenWorld:
    """Whatever the world's own code raises comes out of here as a `WorldFault`."""

    def __init__(self, scenario: Scenario) -> None:
        self.state: Json = None
        """As it was last read."""
        self._scenario = scenario
        self._world: World | None = None
        self._declared = Declared(scenario)
        self._effects: list[Effect] = []

    async def renew(self) -> None:
        await self.close()
        self._world, self._declared = open_world(self._scenario), Declared(self._scenario)

    async def close(self) -> None:
        world, self._world = self._world, None
        if aclose := getattr(world, "aclose", None):
            with guarded():
                await _awaited(aclose())

    def save(self) -> Saved | None:
        """None where the world can't be forked."""
        if self._world is None:
            return Saved(None, copy(self._declared))
        fork = getattr(self._world, "fork", None)
        with guarded():
            return Saved(fork(), copy(self._declared)) if fork else None

    async def restore(self, saved: Saved) -> None:
        await self.close()
        self._world, self._declared = saved
        self._read_state()

    async def rebuild(self, calls: Iterable[Call]) -> None:
        """A fresh world, in which these calls are made again. Their effects are on record."""
        await self.renew()
        for call in calls:
            with suppress(ToolError):
                await self.call(call)
        await self.settle("")
        self.take_effects()

    async def call(self, call: Call) -> Json:
        """Raises `ToolError` where the call is refused."""
        names = [tool.name for tool in self._scenario.tools]
        if call.tool not in names:
            raise ToolError(f"no such tool. The tools are: {', '.join(names)}.")
        if call.unparsed is not None:
            raise ToolError("the arguments are not a JSON object.")
        if self._declared.answers(call.tool):
            return self._declared.call(call)
        with guarded():
            world = self._world
            assert world is not None, "it was called after its episode had ended"
            try:
                answer = await _awaited(world.call(call.tool, deepcopy(call.arguments)))
                return _stored(answer, "answer")
            except ToolError as error:
                refused = error
            finally:
                self._read_journal(world)
        raise refused

    async def settle(self, reply: str) -> None:
        """At the end of a turn, so that `state` and the effects are up to date."""
        if self._world and (settle := getattr(self._world, "settle", None)):
            with guarded():
                try:
                    await _awaited(settle(reply))
                finally:
                    self._read_journal(self._world)
        self._read_state()

    def take_effects(self) -> tuple[Effect, ...]:
        """Those that nobody has taken yet."""
        taken, self._effects = tuple(self._effects), []
        return taken

    def _read_state(self) -> None:
        with guarded():
            self.state = (
                None if self._world is None else _stored(self._world.state(), "state", PAYLOAD)
            )

    def _read_journal(self, world: World) -> None:
        """An entry that can't be kept hides none of those after it."""
        declared = self._scenario.world.effects if self._scenario.world else {}
        journal = getattr(world, "journal", []) if declared else []
        entries, journal[:] = journal[:], []
        faults = []
        for entry in entries:
            try:
                self._effects.append(_effect(entry, declared))
            except Exception as fault:
                faults.append(fault)
        if faults:
            raise faults[0]


def _effect(entry: object, declared: dict[str, Json]) -> Effect:
    """A name that was not declared is one that no pattern could have caught."""
    name, fields = _checked(entry)
    if name not in declared or not fields.keys() <= declared[name]["properties"].keys():
        written = f"{name}({', '.join(fields)})"
        raise WorldFault(f"the world noted {written}, which its 'effects' do not declare")
    return Effect(name, _stored(fields, "effect", PAYLOAD))


def _stored(value: object, what: str, mark: str = "") -> Json:
    """A copy that can be stored, without the mark."""
    written = msgspec.json.encode(value)
    if len(written) > REPLY_BYTES:
        raise WorldFault(f"the world's {what} has over {REPLY_BYTES // MIB} MB")
    copied = msgspec.json.decode(written.replace(mark.encode(), b"") if mark else written)
    if is_too_deep(copied, written):
        raise WorldFault(f"the world's {what} is {TOO_DEEP}")
    return copied


def _checked(entry: object) -> tuple[str, dict[str, Json]]:
    match entry:
        case (str(name), dict(fields)):
            return name, fields
    raise WorldFault(
        f"the world noted {entry!r:.80}, and not a pair such as ('name', {{'field': 1}})"
    )


async def _awaited(answer: Any) -> Any:
    return await answer if inspect.isawaitable(answer) else answer
