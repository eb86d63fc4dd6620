"""One episode's process: it builds the agent, and plays the turns that Truegate sends."""

from __future__ import annotations

import asyncio
import importlib
import inspect
import os
import sys
import traceback
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

from truegate.errors import describe
from truegate.worker.channel import Channel
from truegate.worker.episode import Episode
from truegate.worker.leftovers import Leftovers
from truegate.worker.origins import is_a_library, is_the_users
from truegate.worker.tools import DECORATED, declaration
from truegate.worker.wrapping import Ended, Player, is_a_builder, player_for


def load(name: str) -> Any:
    module, _, path = name.partition(":")
    found: Any = importlib.import_module(module)
    for attribute in path.split("."):
        found = getattr(found, attribute)
    return found


def explain(error: BaseException) -> str:
    """The error, and the last place in the user's own code that it passed."""
    while len(inner := getattr(error, "exceptions", [])) == 1:  # a group of one
        error = inner[0]
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [one for one in frames if is_the_users(one.filename)]
    where = f" (at {Path(theirs[-1].filename).name}:{theirs[-1].lineno})" if theirs else ""
    code = getattr(error, "code", None)  # the OpenAI client's message leaves out the provider's
    unsaid = isinstance(code, str) and code not in str(error)
    return describe(error) + f" (code: {code})" * unsaid + where


class Host:
    def __init__(self, name: str, orders: Channel, calls: Channel) -> None:
        self._name, self._orders = name, orders
        setup = orders.receive()
        os.chdir(setup["folder"])
        self._episode = Episode(calls, setup["prompt"], setup["tools"])
        self._loop = asyncio.new_event_loop()
        self._players: dict[str, Player] = {}
        self._loaded = set(sys.modules)
        self._said: list[Any] = []
        """What this turn has streamed so far."""

    def serve(self) -> None:
        while True:
            order, self._said = self._orders.receive(), []
            try:
                answer = self._turn(**order) if order else self._inventory()
            except Ended as end:
                answer = {"reply": end.reply, "ending": end.ending}
            except BaseException as error:
                answer = {"error": explain(error), "said": "".join(map(str, self._said))}
            self._orders.send(**answer, libraries=self._new_libraries())

    def _turn(self, conversation: str, message: Any) -> dict[str, Any]:
        player, leftovers = self._player(conversation), Leftovers(self._loop)
        try:
            reply = self._settled(player.send(message))
            if isinstance(reply, AsyncIterator | Iterator):
                reply = self._streamed(reply)
        finally:
            leftovers.let_finish()
        return {"reply": _readable(reply)}

    def _streamed(self, pieces: AsyncIterator[Any] | Iterator[Any]) -> str:
        async def gather(stream: AsyncIterator[Any]) -> None:
            async for piece in stream:
                self._said.append(_readable(piece))

        if isinstance(pieces, AsyncIterator):
            self._settled(gather(pieces))
        else:
            self._said.extend(map(_readable, pieces))
        return "".join(map(str, self._said))

    def _inventory(self) -> dict[str, Any]:
        """A builder that needs a tool's answer can't be run here, so its tools stay unknown."""
        try:
            own = {one["name"]: one for one in self._settled(self._player("").tools())}
        except Exception:
            if not self._episode._called:
                raise
            own, self._episode._borrowed = {}, True
        tools = {name: declaration(function) for name, function in DECORATED.items()} | own
        return {"tools": [*tools.values()], "watched": [*own], "borrows": self._episode._borrowed}

    def _player(self, conversation: str) -> Player:
        if conversation not in self._players:
            asyncio.set_event_loop(self._loop)
            named = load(self._name)
            built = self._settled(named()) if is_a_builder(named) else named
            self._players[conversation] = player_for(built, self._episode)
        return self._players[conversation]

    def _settled(self, value: Any) -> Any:
        """Plain functions run outside the loop, since they may start one of their own."""
        return self._loop.run_until_complete(value) if inspect.isawaitable(value) else value

    def _new_libraries(self) -> list[str]:
        """Modules that were first needed here. Loaded before the fork, they spare each episode."""
        new = [name for name in list(sys.modules) if name not in self._loaded]
        self._loaded.update(new)
        return [name for name in new if is_a_library(name)]


def _readable(reply: Any) -> Any:
    kind: Any = type(reply)
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__:
        raise TypeError(f"its reply is a {kind.__name__}, which can't be read. Return the text")
    return reply
