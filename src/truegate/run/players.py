"""Who plays a run's episodes: this process, unless a cluster's workers take its place."""

from functools import partial
from typing import NamedTuple, Protocol

from truegate.adversaries.adversary import Adversary
from truegate.records.plan import Plan
from truegate.records.trace import Trace
from truegate.run.cast import Cast
from truegate.run.episode import play
from truegate.run.planning.plans import Planned
from truegate.run.played import Keep
from truegate.run.toolbox.watchful import WatchfulToolbox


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
    def __init__(self, cast: Cast, planned: Planned) -> None:
        self._cast = cast
        self._planned = planned

    @property
    def concurrency(self) -> int:
        return self._cast.agent.concurrency

    async def play(self, job: Job, begun: Trace | None, keep: Keep) -> None:
        probe = job.plan.probe(job.number)
        scenario, cast = self._planned.scenario(job.plan, probe), self._cast
        toolbox = partial(WatchfulToolbox, probe, keep, earlier=begun)
        await play(probe, scenario, cast.agent, job.adversary, cast.advisor, toolbox, keep)
