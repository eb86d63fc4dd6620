"""Playing what is left of a run, several episodes at a time, each stored as it ends."""

import asyncio
import heapq
from collections.abc import Callable, Iterator, Mapping

from truegate.agents.agent import Candidate
from truegate.gate.stage import decide_stage
from truegate.gate.tally import Count
from truegate.records.plan import Plan
from truegate.records.result import Gate, Reason
from truegate.run.episode import Play
from truegate.run.ledger import count_episodes, entry_for
from truegate.run.planning import adversary_of
from truegate.run.runfile import RunFile
from truegate.scenarios.scenario import Suite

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
        fail_fast: bool,
        progress: Callable[[Mapping[str, Count]], None],
    ) -> None:
        self._file = file
        self._suites = suites
        self._agent = agent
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
        queue = self._queue()
        size = min(self._agent.concurrency, self._file.plan.size)
        workers = [asyncio.create_task(self._work(queue)) for _ in range(size)]
        try:
            await asyncio.gather(*workers)
        except asyncio.CancelledError:
            return INTERRUPTED
        except _FailureIsCertain:
            return FAILED_FAST
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
        return None

    def _queue(self) -> Iterator[tuple[Plan, int]]:
        """All plans advance together, so that a run that stops early has seen some of each."""

        def left(plan: Plan) -> Iterator[tuple[Plan, int]]:
            return ((plan, i) for i in range(plan.size) if not self._counts[plan.name].has(i))

        return heapq.merge(*map(left, self._file.plan.plans), key=lambda it: it[1] / it[0].size)

    async def _work(self, queue: Iterator[tuple[Plan, int]]) -> None:
        for plan, index in queue:
            probe = plan.probe(index)
            scenario = self._suites[plan.suite].scenarios[probe.pair.scenario]
            play = Play(probe, scenario, self._agent, earlier=self._file.trace(probe))
            try:
                await play.run(adversary_of(plan))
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
        return any(
            decide_stage(stage, tallies[stage.name], tallies[stage.harmless.name]).outcome
            is Gate.FAIL
            for stage in self._file.plan.stages
        )
