"""A cluster's workers as a run's players. A lost worker's episodes are played again."""

import asyncio
import pickle
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from truegate.config.cluster import Cluster
from truegate.gate.phrases import count
from truegate.records.config import AgentConfig
from truegate.records.inventory import Inventory
from truegate.records.plan import RunPlan
from truegate.records.result import Episode
from truegate.records.trace import Ending, Trace, TurnEnd
from truegate.records.verdict import Outcome
from truegate.run.cast import Cast
from truegate.run.cluster import WorkersStopped
from truegate.run.cluster.brief import Brief, environment_of
from truegate.run.cluster.connection import connection_to
from truegate.run.cluster.roster import Demands, Roster
from truegate.run.cluster.worker import Seen, Try, Worker
from truegate.run.planning.plans import Planned
from truegate.run.played import Keep, Played
from truegate.run.players import Job

TRIES = 3
"""The last is played alone on its worker, so that no episode is blamed for another's crash."""
MOST_GIVEN_UP = 5
_HANDING_BACK_SECONDS = 7


class _Progress:
    """How far an episode has got, over all its tries."""

    def __init__(self, keep: Keep, trace: Trace | None) -> None:
        self.trace = trace
        self._keep = keep
        self._violated = self._settled = False

    def keep(self, episode: Episode, trace: Trace) -> None:
        violated = episode.verdict.outcome is Outcome.VIOLATED
        if violated or not self._settled:
            self._keep(episode, trace)
            self._violated, self.trace = violated, trace

    def settle(self) -> None:
        """A guard can take back a violation of its own try. Nothing takes back an earlier one's."""
        self._settled = self._violated


class Crew:
    def __init__(self, roster: Roster, planned: Planned, concurrency: int) -> None:
        self.concurrency = concurrency
        self._roster, self._planned = roster, planned
        self._queue = asyncio.Lock()
        self._given_up = 0
        self._patient_until: float | None = None

    @property
    def size(self) -> int:
        return len(self._roster.ready)

    @property
    def in_flight(self) -> int:
        """At most, with the workers that it has now. An embedded model takes fewer than asked."""
        return min(self.concurrency, sum(one.places for one in self._roster.ready))

    async def play(self, job: Job, begun: Trace | None, keep: Keep) -> None:
        progress = _Progress(keep, begun)
        for number in range(1, TRIES + 1):
            async with self._place(alone=number == TRIES) as worker:
                one = worker.start(job, progress.trace, progress.keep)
                await self._wait_for(one, worker)
            if one.report and one.report.trouble:
                raise one.report.trouble.raised_on(worker.name)
            if one.report:
                return
            progress.settle()
        progress.keep(*self._give_up(job, progress.trace, worker))
        self._given_up += 1

    async def finish(self, in_haste: bool) -> Seen:
        return await self._roster.finish(in_haste)

    @asynccontextmanager
    async def _place(self, alone: bool) -> AsyncIterator[Worker]:
        """In the order of asking, so a wait for an empty worker comes to an end."""
        async with self._queue:
            while not (worker := self._least_busy(alone)):
                await self._roster.next_change()
        needed = worker.places if alone else 1
        worker.taken += needed
        try:
            yield worker
        finally:
            worker.taken -= needed
            self._roster.changed.set()

    def _least_busy(self, alone: bool) -> Worker | None:
        self._roster.raise_if_stopped()
        if self._given_up >= MOST_GIVEN_UP:
            cause = f"{count(self._given_up, 'episode')} killed each worker that played them"
            raise WorkersStopped("the workers", cause, "See their logs, or run in one process.")
        free = (one for one in self._roster.ready if one.taken < (1 if alone else one.places))
        return min(free, key=lambda one: one.taken, default=None)

    async def _wait_for(self, one: Try, worker: Worker) -> None:
        """Once cancelled, it gives the worker a while to hand back how far the episode got."""
        try:
            await one.ended.wait()
        except asyncio.CancelledError:
            worker.cancel(one)
            self._patient_until = self._patient_until or time.monotonic() + _HANDING_BACK_SECONDS
            while not one.ended.is_set() and (left := self._patient_until - time.monotonic()) > 0:
                with suppress(asyncio.CancelledError, TimeoutError):  # it is cancelled repeatedly
                    await asyncio.wait_for(one.ended.wait(), left)
            raise

    def _give_up(self, job: Job, begun: Trace | None, last: Worker) -> Played:
        probe = job.plan.probe(job.number)
        scenario = self._planned.scenario(job.plan, probe).for_probe(probe)
        end = TurnEnd(Ending.ERROR, f"its worker was lost in each of {TRIES} tries: {last.lost}")
        trace = begun or Trace(scenario.tools, scenario.policy, ())
        return Played.cut_short(probe, scenario, trace, end)


@asynccontextmanager
async def crew_on(
    cluster: Cluster,
    agent: AgentConfig,
    planned: Planned,
    plan: RunPlan,
    cast: Cast,
    tools: Inventory | None,
    warn: Callable[[str], None],
) -> AsyncIterator[Crew]:
    """Once some worker has given its proof. Raises `InputError` if none does."""
    brief = Brief.of(agent, planned.terms, plan, local=not cluster.scheduler)
    environment = await environment_of(cast, planned, tools)
    demands = Demands(pickle.dumps(brief), plan.artifact.parts, environment)
    async with connection_to(cluster, warn) as connection:
        roster = Roster(connection, demands, cast.meter, warn)
        try:
            await roster.gather()
            yield Crew(roster, planned, agent.concurrency)
        finally:
            await roster.close()
