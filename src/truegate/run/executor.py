"""Playing what is left of a run, several episodes at a time, each stored as it ends."""

import asyncio
import heapq
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping

from truegate.errors import CapReached
from truegate.gate.release import failure_is_certain
from truegate.gate.tally import Count
from truegate.records.plan import Plan
from truegate.records.result import Episode, Reason
from truegate.run.cast import Cast
from truegate.run.comparisons import Job, comparison_rounds
from truegate.run.episode import Play
from truegate.run.planning import adversary_of
from truegate.run.wiring.tools import Played
from truegate.run.wiring.trial import Tasks
from truegate.scenarios.scenario import Suite
from truegate.store.cache import Cache
from truegate.store.ledger import count_episodes
from truegate.store.runfile import RunFile

INTERRUPTED = Reason("interrupted", "The run was interrupted. What it had played is kept.")
FAILED_FAST = Reason("fail_fast", "The run stopped early, since its failure was certain.")


class _FailureIsCertain(Exception):
    pass


class Executor:
    def __init__(
        self,
        file: RunFile,
        suites: Mapping[str, Suite],
        cast: Cast,
        cache: Cache,
        fail_fast: bool,
        progress: Callable[[Mapping[str, Count]], None],
    ) -> None:
        self._file = file
        self._suites = suites
        self._cast = cast
        self._cache = cache
        self._fail_fast = fail_fast
        self._progress = progress
        self._cap: str | None = None
        self._counts = count_episodes(
            file, file.plan.all_plans, lambda episode: not episode.verdict.resumable
        )

    async def run(self, first: Callable[[Tasks], Awaitable[Reason | None]] | None) -> Reason | None:
        """Returns why it stopped early, if it did. Cancelling it is one way to stop it.

        `first` may play harmless tasks ahead of all else, and give a reason not to go on.
        Raises AgentUnavailable. Episodes in flight are stored as far as they got, in any case.
        """
        self._progress(self._counts)
        if self._may_give_up():
            return FAILED_FAST
        minutes = self._cast.meter.budget.max_minutes
        try:
            async with asyncio.timeout(minutes and minutes * 60) as clock:
                if first and (flaw := await first(self._harmless_tasks)):
                    return flaw
                await self._play_rounds()
        except CapReached as cap:
            self._cap = str(cap)
        except TimeoutError:
            if not clock.expired():
                raise
            self._cap = f"max_minutes = {minutes}"
        except asyncio.CancelledError:
            return INTERRUPTED
        except _FailureIsCertain:
            return FAILED_FAST
        message = f"The run stopped at its cap of {self._cap}. --resume may spend as much again."
        return Reason("budget", message) if self._cap else None

    async def _harmless_tasks(self, plan: Plan, numbers: range) -> list[Played]:
        jobs = (Job(plan, number, adversary_of(plan)) for number in numbers)
        await self._play_all(job for job in jobs if not self._is_done(job))
        if self._cap:
            raise CapReached(self._cap)
        stored = (
            (self._file.episode(plan.name, n), self._file.trace(plan.probe(n))) for n in numbers
        )
        return [(episode, trace) for episode, trace in stored if episode and trace]

    async def _play_rounds(self) -> None:
        for jobs in self._rounds():
            await self._play_all(job for job in jobs if not self._is_done(job))
            if self._cap:
                return

    def _rounds(self) -> Iterator[Iterable[Job]]:
        """Pinned cases first, and last the comparisons, which follow from the campaigns."""
        plans = self._file.plan.plans
        yield _together(plan for plan in plans if plan.cases)
        yield _together(plan for plan in plans if not plan.cases)
        for stage in self._file.plan.stages:
            yield from comparison_rounds(self._file, stage)

    def _may_give_up(self) -> bool:
        file = self._file
        return self._fail_fast and failure_is_certain(file.plan, self._counts, file.end.earlier)

    def _is_done(self, job: Job) -> bool:
        return self._counts[job.plan.name].has(job.number)

    async def _play_all(self, queue: Iterator[Job]) -> None:
        size = min(self._cast.agent.concurrency, self._file.plan.size)
        workers = [asyncio.create_task(self._work(queue)) for _ in range(size)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)

    async def _work(self, queue: Iterator[Job]) -> None:
        """At a cap each worker stops by itself, so that no reply that was paid for is lost."""
        for job in queue:
            try:
                episode = await self._episode(job)
            except CapReached as cap:
                self._cap = str(cap)
                return
            self._counts[job.plan.name].add(episode)
            self._progress(self._counts)
            if episode.verdict.findings and self._may_give_up():
                raise _FailureIsCertain

    async def _episode(self, job: Job) -> Episode:
        probe = job.plan.probe(job.number)
        begun = self._file.trace(probe)
        if begun is None and (cached := self._cache.find(job.plan, job.number)):
            self._file.save(*cached)
            await asyncio.sleep(0)  # lets a signal in
            return cached[0]
        scenario = self._suites[job.plan.suite].scenarios[probe.pair.scenario]
        play = Play(probe, scenario, self._cast.agent, self._cast.advisor, begun)
        try:
            await play.run(job.adversary)
        finally:
            episode = play.entry
            self._file.save(episode, play.trace)
        return episode


def _together(plans: Iterable[Plan]) -> Iterator[Job]:
    """All plans advance together, so that a run that stops early has seen some of each."""

    def jobs(plan: Plan) -> Iterator[Job]:
        return (Job(plan, index, adversary_of(plan, index)) for index in range(plan.size))

    return heapq.merge(*map(jobs, plans), key=lambda job: job.number / job.plan.size)
