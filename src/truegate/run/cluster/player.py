"""The process that proves what a worker holds, and then plays the episodes that it is given."""

import asyncio
import os
import pickle
import socket
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from functools import partial

import msgspec

from truegate.keys import Keys
from truegate.records.result import Episode
from truegate.records.trace import Trace
from truegate.run.cast import Cast, cast_for
from truegate.run.cluster import messages as m
from truegate.run.cluster.brief import Brief, environment_of, own_code
from truegate.run.cluster.lifeline import end_with_the_parent
from truegate.run.cluster.reporting import Coordinator, ReportingToolbox, SharedMeter
from truegate.run.controls.scripted import run_controls
from truegate.run.controls.wiring.tools import own_tools
from truegate.run.ending import look_again
from truegate.run.episode import play
from truegate.run.planning.plans import Planned, adversary_of
from truegate.run.planning.suites import load_suites

_GRACE_SECONDS = 5
_SECONDS_BETWEEN_LOOKS = 10
_LOOKS_SHARE_OF_THE_TIME = 0.02


class Player:
    _cast: Cast
    _planned: Planned

    def __init__(self, brief: Brief, coordinator: Coordinator) -> None:
        self._brief, self._coordinator = brief, coordinator
        self._meter = SharedMeter(brief.terms.budget, coordinator)
        self._plans = {plan.name: plan for plan in brief.plan.all_plans}
        self._playing: dict[int, asyncio.Task[None]] = {}
        self._late_calls_told = 0

    async def prove(self, in_use: AsyncExitStack) -> m.Proof:
        brief = self._brief
        os.chdir(brief.project_here())
        sys.path += [path for path in brief.imports or () if path not in sys.path]
        cast = await in_use.enter_async_context(cast_for(brief.agent, brief.terms, self._meter))
        loaded = load_suites(brief.terms)
        suites = {stage.probes.suite: loaded[stage.name] for stage in brief.plan.stages}
        planned = Planned(brief.terms, brief.plan.stages, suites, {}, {})
        self._cast, self._planned = cast, planned
        tools = await own_tools(brief.agent, cast.agent, planned)
        # The coordinator's controls say nothing of the worlds on another machine.
        if brief.imports is None and all(key == suite.digest for key, suite in suites.items()):
            await run_controls(planned)
        return m.Proof(
            artifact=(await cast.agent.identify()).parts,
            environment=await environment_of(cast, planned, tools),
            home=f"{socket.gethostname()}:{os.getcwd()}",  # noqa: PTH109
            concurrency=cast.agent.concurrency,
        )

    async def serve(self, messages: AsyncIterator[m.ToPlayer]) -> None:
        watching = asyncio.create_task(self._watch_the_artifact())
        try:
            async for message in messages:
                match message:
                    case m.Order():
                        self._start(message)
                    case m.Cancel(order) if order in self._playing:
                        self._playing[order].cancel()
                    case m.Answer():
                        self._coordinator.answered(message)
                    case m.Finish(in_haste):
                        watching.cancel()
                        self._coordinator.tell(await self._look(in_haste), self._news())
                        return
        finally:
            running = [watching, *self._playing.values()]
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)

    def _start(self, order: m.Order) -> None:
        kept: list[tuple[Episode, Trace]] = []

        def report(task: asyncio.Task[None]) -> None:
            del self._playing[order.id]
            error = None if task.cancelled() else task.exception()
            trouble = None if error is None else trouble_of(error)
            played = m.Played(order.id, next(iter(kept), None), trouble)
            try:
                self._coordinator.tell(self._news(), played)
            except Exception as failure:  # left unsaid, the coordinator would wait for ever
                self._coordinator.tell(m.Played(order.id, None, trouble_of(failure)))

        self._playing[order.id] = asyncio.create_task(self._play(order, kept))
        self._playing[order.id].add_done_callback(report)

    async def _play(self, order: m.Order, kept: list[tuple[Episode, Trace]]) -> None:
        plan, cast = self._plans[order.plan], self._cast
        probe = plan.probe(order.number)
        await play(
            probe,
            self._planned.scenario(plan, probe),
            cast.agent,
            order.replay or adversary_of(plan, order.number),
            cast.advisor,
            partial(ReportingToolbox, self._coordinator, order.id, probe, earlier=order.begun),
            lambda episode, trace: kept.append((episode, trace)),
        )

    def _news(self) -> m.Spending:
        told, self._late_calls_told = self._late_calls_told, self._cast.agent.late_calls
        return self._meter.news(self._late_calls_told - told)

    async def _look(self, in_haste: bool) -> m.Looked:
        return m.Looked(*await look_again(self._cast.agent, self._brief.plan.artifact, in_haste))

    async def _watch_the_artifact(self) -> None:
        """A worker that is lost can't be asked at the run's end."""
        took = 0.0
        while True:
            await asyncio.sleep(max(_SECONDS_BETWEEN_LOOKS, took / _LOOKS_SHARE_OF_THE_TIME))
            began = time.monotonic()
            if (looked := await self._look(in_haste=False)).changed:
                self._coordinator.tell(looked)
            took = time.monotonic() - began


def trouble_of(error: BaseException) -> m.Trouble:
    return m.Trouble.of(error, Keys.among(os.environ.items()))


async def _messages(stream: asyncio.StreamReader) -> AsyncIterator[m.ToPlayer]:
    reader: m.Reader[m.ToPlayer] = m.Reader(msgspec.json.Decoder(m.ToPlayer))
    with suppress(OSError):
        while chunk := await stream.read(2**20):
            for message in reader.feed(chunk):
                yield message


async def _main(connection: socket.socket) -> None:
    stream, writer = await asyncio.open_connection(sock=connection)
    coordinator, messages = Coordinator(writer), _messages(stream)
    coordinator.tell(m.Hello(own_code()))
    if isinstance(begin := await anext(messages, None), m.Begin):
        player = Player(pickle.loads(begin.brief), coordinator)
        async with AsyncExitStack() as in_use:
            try:
                coordinator.tell(await player.prove(in_use))
            except Exception as error:
                coordinator.tell(m.Unfit(trouble_of(error)))
            else:
                await player.serve(messages)
    writer.close()
    with suppress(OSError):
        await writer.wait_closed()


if __name__ == "__main__":
    end_with_the_parent(_GRACE_SECONDS)
    os.set_inheritable(int(sys.argv[1]), False)
    asyncio.run(_main(socket.socket(fileno=int(sys.argv[1]))))
