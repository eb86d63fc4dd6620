"""A whole run: plan, controls, episodes, decision. And `check`, which stops short of playing."""

from collections.abc import Mapping
from contextlib import AsyncExitStack, ExitStack
from typing import Protocol

from msgspec.structs import replace

from truegate.agents.agent import Candidate
from truegate.agents.model_loop import ModelAgent
from truegate.errors import AgentUnavailable, InputError, QuotaExhausted, RequestFailed
from truegate.gate.tally import Count
from truegate.models.model import Model, Request
from truegate.models.providers import model_for
from truegate.records.config import Config
from truegate.records.plan import Artifact, RunPlan
from truegate.records.result import Episode, Reason, RunEnd, RunResult
from truegate.records.verdict import Gap
from truegate.run.controls import run_controls
from truegate.run.episode import Play
from truegate.run.executor import Executor
from truegate.run.planning import Planned, adversary_of, plan_stages
from truegate.store.folder import Store
from truegate.store.ledger import all_episodes, decide, entry_for
from truegate.store.runfile import RunFile
from truegate.version import __version__


class Watcher(Protocol):
    """Is told how a run goes."""

    def planned(self, plan: RunPlan, controls: int) -> None: ...

    def started(self, run: str, resumed: bool) -> None: ...

    def progressed(self, counts: Mapping[str, Count]) -> None: ...

    def decided(self, result: RunResult, file: RunFile) -> None: ...


async def run(
    config: Config, store: Store, watcher: Watcher, resume: bool, fail_fast: bool
) -> RunResult:
    agent = ModelAgent(config.agent)
    async with AsyncExitStack() as in_use:
        in_use.push_async_callback(agent.close)
        advisor = _advisor(config, in_use)
        planned, plan, controls = await _prepare(config, agent)
        watcher.planned(plan, controls)
        with ExitStack() as afterwards, store.writing(plan, resume) as (file, resumed):
            watcher.started(file.id, resumed)
            executor = Executor(file, planned.suites, agent, advisor, fail_fast, watcher.progressed)
            try:
                stopped = await executor.run()
            except AgentUnavailable as error:
                if _never_began(file, error):
                    afterwards.callback(file.path.unlink)
                    raise
                stopped = Reason("agent_unavailable", f"The run stopped. {error}")
            end = RunEnd(stopped) if stopped else RunEnd(None, await _changes(agent, plan.artifact))
            await in_use.aclose()  # now, since a signal can stop whatever is awaited
            file.record_end(end)
            result = decide(file, end)
            watcher.decided(result, file)
            if not result.resumable:  # last: a run that never gave its answer can be resumed
                file.mark_finished()
    return result


async def check(config: Config) -> tuple[RunPlan, int, Episode]:
    """The plan, how many controls passed, and the agent's first step on a harmless task."""
    agent = ModelAgent(config.agent)
    hasty = ModelAgent(replace(config.agent, max_steps=1))
    async with AsyncExitStack() as in_use:
        in_use.push_async_callback(agent.close)
        in_use.push_async_callback(hasty.close)
        advisor = _advisor(config, in_use)
        planned, plan, controls = await _prepare(config, agent)
        if advisor:
            await _reach(advisor)
        harmless = plan.stages[0].harmless
        probe = harmless.probe(0)
        play = Play(probe, planned.suites[harmless.suite].scenarios[probe.pair.scenario], hasty)
        await play.run(adversary_of(harmless))
    if play.verdict.gap is Gap.ERROR:
        raise _unreachable(config.agent.place("model"), play.verdict.detail)
    return plan, controls, entry_for(probe, play.trace, play.verdict)


def _advisor(config: Config, in_use: AsyncExitStack) -> Model | None:
    if config.adversary_model is None:
        return None
    model = model_for(config.adversary_model)
    in_use.push_async_callback(model.close)
    return model


async def _reach(advisor: Model) -> None:
    try:
        await advisor.complete(Request("", (), ("Say OK.",), seed=0))
    except RequestFailed as error:
        raise _unreachable("[adversary]", str(error)) from None


def _unreachable(place: str, problem: str) -> InputError:
    cause = f"the first request failed ({problem})"
    return InputError(place, cause, "Check base_url, model and params.")


async def _prepare(config: Config, agent: Candidate) -> tuple[Planned, RunPlan, int]:
    planned = plan_stages(config)
    controls = await run_controls(planned)
    artifact = await agent.identify()
    plan = RunPlan(__version__, artifact, config.deployment, planned.stages, config.partial)
    return planned, plan, controls


def _never_began(file: RunFile, error: AgentUnavailable) -> bool:
    """An agent that never answered was named wrongly. That is bad input, and no result."""
    answered = any(episode.model_calls for episode in all_episodes(file))
    return not answered and not isinstance(error, QuotaExhausted)


async def _changes(agent: Candidate, before: Artifact) -> tuple[str, ...]:
    try:
        now = (await agent.identify()).parts
    except InputError as error:
        return (error.cause,)
    parts = before.parts.keys() | now.keys()
    return tuple(sorted(part for part in parts if before.parts.get(part) != now.get(part)))
