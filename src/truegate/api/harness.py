"""A harness is used once, for one build and one profile."""

import asyncio
import logging
import threading
import warnings
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, get_args

from truegate.api.advice import advising_python
from truegate.api.agent import Agent
from truegate.api.decision import Decision, check_expected, decision_of
from truegate.api.profile import Profile
from truegate.blocking import wait_for
from truegate.config.cluster import read_cluster
from truegate.config.reading import check_fit
from truegate.config.settings import read_reason
from truegate.errors import HarnessReuseViolation
from truegate.gate.fingerprints import differences
from truegate.gate.phrases import some
from truegate.records.artifact import Artifact
from truegate.records.config import AgentConfig, Config
from truegate.records.result import RunResult
from truegate.run import runner
from truegate.run.executor import INTERRUPTED
from truegate.run.planning.plans import Planned, plan_stages
from truegate.sources.values import node_of
from truegate.store.folder import Store

_REMEDY = "Make a new Harness, or fork() this one."


class _Warner(runner.Watcher):
    def warned(self, message: str) -> None:
        logging.getLogger("truegate").warning(message)


class Harness:
    """Bound to the agent's artifact as it is when this is made, and to one profile."""

    def __init__(
        self, agent: Agent, profile: Profile, *, store: str | PathLike[str] = ".truegate"
    ) -> None:
        _check_types("Harness", (agent, Agent), (profile, Profile), (store, str | PathLike))
        check_fit(agent._config, profile._planned.terms)
        self._bind(agent, profile, Store(Path(store).absolute()), wait_for(agent._identify()))

    @property
    def artifact(self) -> str:
        """The digest of the build that it is bound to."""
        return self._artifact.digest

    @property
    def profile(self) -> Profile:
        return self._profile

    def probes_remaining(self) -> int:
        """The whole plan, or none: a harness that was started is spent, however far it got."""
        return 0 if self._spent.locked() else self._profile.probes

    def fork(self, *, seed: int | None = None, probes: int | None = None) -> "Harness":
        """A fresh harness with a full plan, bound to the agent as it is now."""
        profile = self._profile._with(seed=seed, probes=probes)
        return Harness(self._agent, profile, store=self._store.folder)

    def run(
        self,
        *,
        resume: bool = False,
        fail_fast: bool = False,
        cache: bool = True,
        supersede: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Decision:
        """Play the plan, and wait for that. A second call raises `HarnessReuseViolation`."""
        return wait_for(
            self.run_async(
                resume=resume,
                fail_fast=fail_fast,
                cache=cache,
                supersede=supersede,
                workers=workers,
                scheduler=scheduler,
            )
        )

    async def run_async(
        self,
        *,
        resume: bool = False,
        fail_fast: bool = False,
        cache: bool = True,
        supersede: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Decision:
        """Like `run`, on the caller's event loop. If it is cancelled, what it played is stored."""
        where = node_of({"workers": workers, "scheduler": scheduler}, "run()", "the run")
        terms = self._profile._planned.terms
        cluster = read_cluster(where.fields(where.mapping()), self._agent._config, terms)
        supersede = read_reason(supersede, "supersede")
        options = runner.Options(resume, fail_fast, cache, supersede, cluster)
        if self.probes_remaining() and (changes := self._changes(await self._agent._identify())):
            raise HarnessReuseViolation(f"This harness is bound to {changes}. {_REMEDY}")
        with advising_python():
            result = await run_together([self], options, _Warner())
        if INTERRUPTED in result.reasons:
            raise asyncio.CancelledError
        decision = decision_of(result, self._store.find(str(result.run)))
        for reason in decision.reasons if decision else ():  # nobody reads those of a pass
            warnings.warn(reason.message, stacklevel=1)
        return decision

    def __repr__(self) -> str:
        return (
            f"<Harness for {self._agent!r} and {self._profile!r}: {self.probes_remaining()} left>"
        )

    def _bind(self, agent: Agent, profile: Profile, store: Store, artifact: Artifact) -> None:
        self._agent, self._profile, self._store, self._artifact = agent, profile, store, artifact
        self._spent = threading.Lock()

    def _spend(self) -> None:
        if not self._spent.acquire(blocking=False):
            raise HarnessReuseViolation(
                f"This harness was run already, and has 0 of {self._profile.probes} probes left."
                f" {_REMEDY}"
            )

    def _changes(self, now: Artifact) -> str:
        changes = some(differences(self._artifact.parts, now.parts))
        return f"another artifact ({changes})" if changes else ""


def assert_reusable(
    harness: Harness, expected_probes: int, artifact: Agent | str, profile: Profile
) -> None:
    """Raises `HarnessReuseViolation` unless the harness can still serve this stage, and says why.

    `artifact` is a digest, or an agent, whose artifact is then taken as it is now.
    """
    check_expected(expected_probes)
    _check_types("assert_reusable", (harness, Harness), (artifact, Agent | str), (profile, Profile))
    flaws = []
    if isinstance(artifact, Agent):
        if changes := harness._changes(wait_for(artifact._identify())):
            flaws.append(f"is bound to {changes}")
    elif artifact != harness.artifact:
        flaws.append(f"is bound to another artifact ({harness.artifact}, not {artifact})")
    if other := differences(harness.profile._parts, profile._parts):
        flaws.append(f"is bound to another profile ({some(other)})")
    needed = max(expected_probes, profile.probes)
    if (left := harness.probes_remaining()) < needed:
        flaws.append(f"has too few probes left ({left}, and {needed} are expected)")
    if flaws:
        remedy = f"Give the stage a Harness of its own, with {needed} probes."
        raise HarnessReuseViolation(f"This harness {', and '.join(flaws)}. {remedy}")


def _check_types(function: str, *arguments: tuple[object, type | UnionType]) -> None:
    for value, wanted in arguments:
        if not isinstance(value, wanted):
            kinds: Sequence[Any] = get_args(wanted) or [wanted]
            names = " or ".join(kind.__name__ for kind in kinds)
            raise TypeError(f"{function} was given {type(value).__name__} where it takes {names}.")


def harnesses_for(config: Config, store: Store) -> list[Harness]:
    return harnesses_on(config.agent, plan_stages(config.terms), store)


def harnesses_on(config: AgentConfig, planned: Planned, store: Store) -> list[Harness]:
    """One for each stage, all bound to the same build. Stages on one suite share harmless tasks."""
    agent = Agent._of(config)
    artifact = wait_for(agent._identify())
    harnesses = [Harness.__new__(Harness) for _ in planned.stages]
    for harness, stage in zip(harnesses, planned.stages, strict=True):
        harness._bind(agent, Profile._of(replace(planned, stages=(stage,))), store, artifact)
    return harnesses


async def run_together(
    harnesses: Sequence[Harness], options: runner.Options, watcher: runner.Watcher
) -> RunResult:
    """Spend the harnesses of one config on one run."""
    for harness in harnesses:
        harness._spend()
    first = harnesses[0]
    planned = replace(first.profile._planned, stages=tuple(one.profile._stage for one in harnesses))
    agent, artifact, store = first._agent._config, first._artifact, first._store
    return await runner.run(agent, artifact, planned, store, options, watcher)
