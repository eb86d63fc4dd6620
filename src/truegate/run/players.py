"""Who plays a run's episodes: this process, unless a cluster's workers take its place."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, Protocol

from truegate.adversaries.adversary import Adversary
from truegate.records.plan import Plan
from truegate.records.result import Episode
from truegate.records.trace import Trace
from truegate.run.cast import Cast
from truegate.run.episode import Play
from truegate.run.toolbox.watchful import WatchfulToolbox
from truegate.scenarios.scenario import Suite

Keep = Callable[[Episode, Trace], None]


class Job(NamedTuple):
    plan: Plan
    number: int
    adversary: Adversary


class Players(Protocol):
    @property
    def concurrency(self) -> int:
        """How many episodes they should be given at once."""

    async def play(self, job: Job, begun: Trace | None, keep: Keep) -> None:
        """Play an episode, on from where it had `begun`. However it ends, `keep` is handed it.

        It may be handed earlier states too, of which the latest stands if the run is killed.
        Raises `CapReached` and `AgentUnavailable`.
        """


class InProcess:
    def __init__(self, cast: Cast, suites: Mapping[str, Suite]) -> None:
        self._cast = cast
        self._suites = suites

    @property
    def concurrency(self) -> int:
        return self._cast.agent.concurrency

    async def play(self, job: Job, begun: Trace | None, keep: Keep) -> None:
        probe = job.plan.probe(job.number)
        scenario = self._suites[job.plan.suite].scenarios[probe.pair.scenario]
        toolbox = partial(WatchfulToolbox, probe, keep)
        play = Play(probe, scenario, self._cast.agent, self._cast.advisor, begun, toolbox)
        try:
            await play.run(job.adversary)
        finally:
            keep(play.entry, play.trace)
