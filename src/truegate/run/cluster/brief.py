"""What a player is told of a run, and what it has to show in return."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from truegate.records.artifact import Parts
from truegate.records.base import digest
from truegate.records.config import AgentConfig, Terms
from truegate.records.inventory import Inventory
from truegate.records.plan import RunPlan
from truegate.run.cast import Cast
from truegate.run.environment import code_digests
from truegate.run.planning.plans import Planned
from truegate.version import __version__

_FILE = "file "


@dataclass(frozen=True)
class Brief:
    """Settings alone. Files, weights and keys are the worker's own."""

    agent: AgentConfig
    terms: Terms
    plan: RunPlan
    folder: Path
    """The coordinator's working folder. Paths below it are relative to it."""
    imports: tuple[str, ...] | None
    """The coordinator's `sys.path`, for a worker on its own machine. None for any other."""

    @classmethod
    def of(cls, agent: AgentConfig, terms: Terms, plan: RunPlan, local: bool) -> Self:
        agent = replace(agent, folder=_relative(agent.folder), needs_key=True)
        if agent.program and isinstance(scratch := agent.program.scratch, Path):
            agent = replace(agent, program=replace(agent.program, scratch=_relative(scratch)))
        stages = tuple(
            replace(one, suite=one.suite and _relative(one.suite)) for one in terms.stages
        )
        terms = replace(terms, stages=stages, folder=_relative(terms.folder))
        return cls(agent, terms, plan, Path.cwd(), tuple(sys.path) if local else None)

    def project_here(self) -> Path:
        """The worker's own folder, unless only the coordinator's path has anything of the run."""
        files = (part.removeprefix(_FILE) for part in files_in(self.plan.artifact.parts))
        suites = (stage.suite for stage in self.terms.stages if stage.suite)
        named = (*suites, *(self.agent.folder / file for file in files))
        holds_some = any(not path.is_absolute() and path.exists() for path in named)
        return Path.cwd() if holds_some or not os.access(self.folder, os.X_OK) else self.folder


def files_in(artifact: Parts) -> Parts:
    return {name: value for name, value in artifact.items() if name.startswith(_FILE)}


def own_code() -> Parts:
    return {"Truegate's version": __version__} | code_digests()


async def environment_of(cast: Cast, planned: Planned, tools: Inventory | None) -> Parts:
    """All that an episode depends on beside the artifact and Truegate's code."""
    parts: Parts = {
        f"scenario {name}": scenario.digest
        for suite in planned.suites.values()
        for name, scenario in suite.scenarios.items()
    }
    digests = {key: suite.digest for key, suite in planned.suites.items()}
    parts["the suite"] = digest(digests)
    if tools:
        parts["the list of the agent's tools"] = digest(tools)
    if cast.advisor:
        parts |= {f"the adversary's {k}": v for k, v in (await cast.advisor.identify()).items()}
    return parts


def _relative(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
