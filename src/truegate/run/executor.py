"""Playing what is left of a run, several episodes at a time, each stored as it ends."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from itertools import chain, islice

from truegate.errors import CapReached
from truegate.gate.release import failure_is_certain
from truegate.gate.tally import Count
from truegate.records.config import Budget
from truegate.records.plan import Plan
from truegate.records.result import Episode, Reason
from truegate.records.trace import Trace
from truegate.records.verdict import Outcome
from truegate.run.controls.wiring.trial import Tasks
from truegate.run.planning.comparisons import comparison_rounds
from truegate.run.planning.order import Violated, in_order
from truegate.run.planning.plans import adversary_of
from truegate.run.played import Played
from truegate.run.players import Job, Players
from truegate.store.cache import Cache
from truegate.store.ledger import count_episodes
from truegate.store.runfile import RunFile

INTERRUPTED = Reason("interrupted", "The run was interrupted. What it had played is kept.")
FAILED_FAST = Reason("fail_fast", "The run stopped early, since its failure was certain.")

_STAGGER_SECONDS = 0.25
"""Episodes that begin together go on in one wave, whose replies then wait for one another."""
_OVERSHOOT = 0.002
"""The share of further episodes that may be played after failure has become certain."""


class _FailureIsCertain(Exception):
    pass


class Executor:
    def __init__(
        self,
        file: RunFile,
        players: Players,
        cache: Cache,
        fail_fast: Violated | None,
        progress: Callable[[Mapping[str, Count]], None],
    ) -> None:
        """With `fail_fast`, it plays those probes first, and stops once failure is certain."""
        self._file = file
        self._players = players
        self._cache = cache
        self._fail_fast = fail_fast
        self._progress = progress
        self._cap: str | None = None
        self._found_more = True
        self._until_next_look = 0
        self._uncommitted = False
        self._broken_off: defaultdict[str, set[int]] = defaultdict(set)
        self._counts = count_episodes(file, file.plan.all_plans, self._stands)

    async def run(
        self, first: Callable[[Tasks], Awaitable[Reason | None]] | None, budget: Budget
    ) -> Reason | None:
        """Returns why it stopped early, if it did. Cancelling it is one way to stop it.

        `first` may play harmless tasks ahead of all else, and give a reason not to go on.
        Raises AgentUnavailable and StoreError. Episodes in flight are kept as far as they got.
        """
        minutes = budget.max_minutes
        self._progress(self._counts)
        if self._may_give_up():
            return FAILED_FAST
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
        return [Played(episode, trace) for episode, trace in stored if episode and trace]

    async def _play_rounds(self) -> None:
        for jobs in self._rounds():
            await self._play_all(job for job in jobs if not self._is_done(job))
            if self._cap:
                return

    def _rounds(self) -> Iterator[Iterable[Job]]:
        """Pinned cases first, and last the comparisons, which follow from the campaigns."""
        plans, violated = self._file.plan.plans, self._fail_fast or {}
        yield in_order([plan for plan in plans if plan.cases], violated)
        yield in_order([plan for plan in plans if not plan.cases], violated)
        for stage in self._file.plan.stages:
            yield from comparison_rounds(self._file, stage)
            if plan := stage.redrawn:  # failures left calls for rounds that are not drawn again
                yield [
                    Job(plan, n, adversary_of(plan)) for n in sorted(self._broken_off[plan.name])
                ]

    def _may_give_up(self) -> bool:
        """Only a finding can make failure certain. A look costs more as the run grows."""
        self._until_next_look -= 1
        if self._fail_fast is None or not self._found_more or self._until_next_look > 0:
            return False
        self._found_more = False
        played = sum(count.outcomes.total() for count in self._counts.values())
        self._until_next_look = int(played * _OVERSHOOT)
        return failure_is_certain(self._file.plan, self._counts, self._file.end.earlier)

    def _stands(self, stored: Episode) -> bool:
        if stored.verdict.resumable:
            self._broken_off[stored.probe.plan].add(stored.probe.index)
        return not stored.verdict.resumable

    def _is_done(self, job: Job) -> bool:
        return self._counts[job.plan.name].has(job.number)

    async def _play_all(self, queue: Iterator[Job]) -> None:
        first = list(islice(queue, self._players.concurrency))
        queue, apart = chain(first, queue), _STAGGER_SECONDS / max(len(first), 256)
        workers = [asyncio.create_task(self._work(queue, n * apart)) for n in range(len(first))]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
            self._commit()

    async def _work(self, queue: Iterator[Job], delay: float) -> None:
        """At a cap each worker stops by itself, so that no reply that was paid for is lost."""
        await asyncio.sleep(delay)
        for job in queue:
            try:
                await self._episode(job)
            except CapReached as cap:
                self._cap = str(cap)
                return
            if self._may_give_up():
                raise _FailureIsCertain
            await asyncio.sleep(0)  # lets in a signal, and other episodes to share the commit
            self._commit()

    async def _episode(self, job: Job) -> None:
        begun = None
        if job.number in self._broken_off[job.plan.name]:
            begun = self._file.trace(job.plan.probe(job.number))
        states: list[Episode] = []

        def keep(episode: Episode, trace: Trace) -> None:
            # Else a kill would leave a violation standing that a guard has since stopped.
            amends = bool(states) and states[-1].verdict.outcome is Outcome.VIOLATED
            self._file.save(episode, trace, amends)
            states.append(episode)

        try:
            if begun is None and (cached := self._cache.find(job.plan, job.number)):
                keep(*cached)
            else:
                await self._players.play(job, begun, keep)
        finally:
            if states:
                self._count(states[-1])

    def _count(self, episode: Episode) -> None:
        self._counts[episode.probe.plan].add(episode)
        self._found_more |= bool(episode.verdict.findings)
        self._uncommitted = True

    def _commit(self) -> None:
        """No worker begins an episode before its last one is safe from a kill."""
        if self._uncommitted:
            self._file.commit()
            self._uncommitted = False
            self._progress(self._counts)
