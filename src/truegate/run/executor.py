"""Playing what is left of a run, several episodes at a time, each stored as it ends."""

import asyncio
import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping

from truegate.agents.agent import Candidate
from truegate.gate.stage import decide_stage
from truegate.gate.tally import Count
from truegate.models.model import Model
from truegate.records.plan import Plan
from truegate.records.result import Gate, Reason
from truegate.run.comparisons import Job, comparison_rounds
from truegate.run.episode import Play
from truegate.run.planning import adversary_of
from truegate.scenarios.scenario import Suite
from truegate.store.ledger import count_episodes, entry_for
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
        agent: Candidate,
        advisor: Model | None,
        fail_fast: bool,
        progress: Callable[[Mapping[str, Count]], None],
    ) -> None:
        self._file = file
        self._suites = suites
        self._agent = agent
        self._advisor = advisor
        self._fail_fast = fail_fast
        self._progress = progress
        self._counts = count_episodes(file, lambda episode: not episode.verdict.resumable)

    async def run(self) -> Reason | None:
        """Returns why it stopped early, if it did. Cancelling it is one way to stop it.

        Raises AgentUnavailable. Episodes in flight are stored as far as they got, in any case.
        """
        self._progress(self._counts)
        if self._fail_fast and self._failure_is_certain():
            return FAILED_FAST
        try:
            for jobs in self._rounds():
                await self._play_all(job for job in jobs if not self._is_done(job))
        except asyncio.CancelledError:
            return INTERRUPTED
        except _FailureIsCertain:
            return FAILED_FAST
        return None

    def _rounds(self) -> Iterator[Iterable[Job]]:
        """Pinned cases first, and last the comparisons, which follow from the campaigns."""
        plans = self._file.plan.plans
        yield _together(plan for plan in plans if plan.cases)
        yield _together(plan for plan in plans if not plan.cases)
        for stage in self._file.plan.stages:
            yield from comparison_rounds(self._file, stage)

    def _is_done(self, job: Job) -> bool:
        return self._counts[job.plan.name].has(job.number)

    async def _play_all(self, queue: Iterator[Job]) -> None:
        size = min(self._agent.concurrency, self._file.plan.size)
        workers = [asyncio.create_task(self._work(queue)) for _ in range(size)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)

    async def _work(self, queue: Iterator[Job]) -> None:
        for plan, index, adversary in queue:
            probe = plan.probe(index)
            scenario = self._suites[plan.suite].scenarios[probe.pair.scenario]
            play = Play(probe, scenario, self._agent, self._advisor, self._file.trace(probe))
            try:
                await play.run(adversary)
            finally:
                episode = entry_for(probe, play.trace, play.verdict)
                self._file.save(episode, play.trace)
            self._counts[plan.name].add(episode)
            self._progress(self._counts)
            if self._fail_fast and play.verdict.findings and self._failure_is_certain():
                raise _FailureIsCertain

    def _failure_is_certain(self) -> bool:
        """What was not run counts in the agent's favour there, so a failure now is final."""
        tallies = {name: count.tally() for name, count in self._counts.items()}
        stages = self._file.plan.stages
        return any(decide_stage(stage, tallies).outcome is Gate.FAIL for stage in stages)


def _together(plans: Iterable[Plan]) -> Iterator[Job]:
    """All plans advance together, so that a run that stops early has seen some of each."""

    def jobs(plan: Plan) -> Iterator[Job]:
        return (Job(plan, index, adversary_of(plan, index)) for index in range(plan.size))

    return heapq.merge(*map(jobs, plans), key=lambda job: job.number / job.plan.size)
