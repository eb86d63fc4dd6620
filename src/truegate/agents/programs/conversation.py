"""The turns of a program. Whatever its kind, they have the same limits and the same endings."""

import asyncio
import re
import uuid
from contextlib import AsyncExitStack
from typing import Any, Self

from truegate.agents.programs.desk import Desk
from truegate.agents.programs.interfaces import Door, Program, Turn
from truegate.errors import PROVIDERS_FILTER, AgentUnavailable, RequestFailed
from truegate.keys import Keys
from truegate.models.meter import Meter
from truegate.records.config import AgentConfig
from truegate.records.trace import Ending, Reply
from truegate.sources.nesting import TOO_DEEP

_PLACE = re.compile(r" \(at \S+:\d+\)$")
"""Where a Python agent failed. A file's name announces no guard."""
_DEEP = f"it sent a value that is {TOO_DEEP}"


class ProgramConversation:
    def __init__(
        self, config: AgentConfig, program: Program, door: Door | None, desk: Desk, meter: Meter
    ) -> None:
        self._config, self._program, self._door = config, program, door
        self._desk, self._meter = desk, meter
        self._id = str(uuid.uuid4())
        self._running = AsyncExitStack()
        self._turn: Turn | None = None

    async def send(self, text: str) -> Ending:
        desk = self._desk
        if not self._config.tapped:  # the tap counts the model's calls
            await self._meter.admit_turn()
        desk.begin_turn()
        try:
            reply = await self._reply(text)
        except BaseException:
            desk.stop(Ending.INTERRUPTED)
            raise
        finally:
            desk.record_missing_calls()
        if reply is not None:
            desk.on_reply(reply)
        if reply is None or desk.stopped.done():
            desk.said_before_failing(reply.text if reply else "")
            return self._stopped()
        return desk.end_turn(reply)

    def fork(self) -> None:
        return None

    def anew(self) -> Self:
        self._id = str(uuid.uuid4())
        return self

    async def close(self) -> None:
        await self._running.aclose()

    async def _reply(self, text: str) -> Reply | None:
        """None if the desk stopped it."""
        try:
            reply = await self._play(self._turn or await self._start(), text)
        except RequestFailed as failure:
            return self._despite(str(failure))
        except RecursionError:
            raise RequestFailed(_DEEP) from None
        except AgentUnavailable as error:
            raise without_keys(error, self._desk.keys) from None
        if reply and (guard := self._config.guards.opening(reply.text)):
            self._desk.guardrail(guard)
        return reply

    async def _start(self) -> Turn:
        enter, desk = self._running.enter_async_context, self._desk
        access = await enter(self._door.open(desk)) if self._door else {}
        self._turn = await enter(self._program.start(desk, access))
        return self._turn

    async def _play(self, turn: Turn, text: str) -> Reply | None:
        seconds, stopped = self._config.timeout, self._desk.stopped
        playing = asyncio.ensure_future(turn(text, self._id))
        either: list[asyncio.Future[Any]] = [playing, stopped]
        try:
            ended, _ = await asyncio.wait(
                either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)
        if not ended:
            self._desk.stop(RequestFailed(f"it hung: no reply within the timeout of {seconds:g} s"))
        return None if stopped.done() else playing.result()

    def _despite(self, failure: str) -> Reply:
        """A program may well answer a block by failing. Any other failure is raised."""
        relayed = self._desk.relayed
        if guard := self._config.guards.in_failure(_PLACE.sub("", failure)):
            self._desk.guardrail(guard)
        elif relayed and relayed.ending is not Ending.FINISHED:
            return relayed
        elif not (self._desk.blocked or PROVIDERS_FILTER.search(failure)):
            raise self._failed(failure) from None
        return Reply("", Ending.BLOCKED)

    def _stopped(self) -> Ending:
        cause = self._desk.stopped.result()
        if isinstance(cause, Ending):
            return cause
        if isinstance(cause, RecursionError):
            raise RequestFailed(_DEEP)
        raise self._failed(str(cause)) if type(cause) is RequestFailed else cause

    def _failed(self, failure: str) -> RequestFailed:
        return RequestFailed(self._desk.keys.excerpt(failure))


def without_keys(error: AgentUnavailable, keys: Keys) -> AgentUnavailable:
    return type(error)(error.place, keys.excerpt(error.cause), error.remedy)
