"""A whole run: controls, episodes, decision."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from truegate.agents.agent import Candidate
from truegate.errors import AgentUnavailable, InputError, QuotaExhausted
from truegate.gate.attempts import merged, set_aside
from truegate.gate.fingerprints import differences
from truegate.gate.release import failure_is_certain
from truegate.gate.tally import Count
from truegate.records.attempt import Attempt
from truegate.records.config import AgentConfig
from truegate.records.plan import Artifact, RunPlan
from truegate.records.result import Reason, RunEnd, RunResult
from truegate.run.cast import cast_for
from truegate.run.controls import run_controls
from truegate.run.executor import Executor
from truegate.run.planning import Planned
from truegate.store.cache import Cache
from truegate.store.folder import Store
from truegate.store.ledger import all_episodes, decide
from truegate.store.prospects import Prospect, prospects
from truegate.store.runfile import RunFile


@dataclass(frozen=True)
class Options:
    resume: bool = False
    fail_fast: bool = False
    cache: bool = True
    supersede: str | None = None


class Watcher:
    """Is told how a run goes. This one does not care."""

    def planned(self, plan: RunPlan, controls: int, unread: Sequence[InputError]) -> None: ...

    def started(self, run: str, resumed: bool, prospects: Sequence[Prospect]) -> None: ...

    def progressed(self, counts: Mapping[str, Count]) -> None: ...

    def decided(self, result: RunResult, file: RunFile) -> None: ...


async def run(
    agent: AgentConfig,
    artifact: Artifact,
    planned: Planned,
    store: Store,
    options: Options,
    watcher: Watcher,
) -> RunResult:
    plan = planned.run_plan(artifact)
    with ExitStack() as afterwards, ExitStack() as in_use:
        async with cast_for(agent, planned.terms) as cast:
            controls = await run_controls(planned)
            shelf = store.shelf()
            known = shelf.attempts_on(artifact)
            if not plan.partial:
                shelf.refuse_damaged()
            watcher.planned(plan, controls, [*shelf.damaged, *shelf.foreign])
            file, resumed = in_use.enter_context(store.writing(plan, options.resume))
            earlier = _others(file, known, options.supersede)
            reusable = options.cache and not options.supersede
            runs = [one for one in shelf.runs if reusable and one.id != file.id]
            cache = Cache(plan, runs, earlier)
            watcher.started(file.id, resumed, prospects(plan, earlier, cache))

            def is_certain(counts: Mapping[str, Count]) -> bool:
                return options.fail_fast and failure_is_certain(plan, counts, earlier)

            executor = Executor(file, planned.suites, cast, cache, is_certain, watcher.progressed)
            try:
                with cache:
                    stopped = await executor.run()
            except AgentUnavailable as error:
                if _never_began(file, error):
                    afterwards.callback(file.path.unlink)
                    raise
                stopped = Reason("agent_unavailable", f"The run stopped. {error}")
            changed = () if stopped else await _changes(cast.agent, artifact)
        # Nothing is awaited from here on, so no signal can come between the end and the answer.
        meanwhile = _others(file, store.shelf().attempts_on(artifact), supersede=None)
        end = RunEnd(
            stopped=stopped,
            changed=changed,
            served=tuple(sorted({name for one in all_episodes(file) for name in one.served})),
            earlier=merged([*earlier, *meanwhile]),
            not_reused={one.name: why for one in plan.stages if (why := cache.why_not(one))},
            spent=cast.meter.spent,
        )
        file.record_end(end)
        result = decide(file)
        watcher.decided(result, file)
        if not result.resumable:  # last: a run that never gave its answer can be resumed
            file.mark_finished()
    return result


def _others(file: RunFile, known: Sequence[Attempt], supersede: str | None) -> tuple[Attempt, ...]:
    """A run is no earlier attempt of its own, however often it is resumed."""
    others = tuple(one for one in known if one.run != file.id)
    return set_aside(file.plan, others, supersede) if supersede else others


def _never_began(file: RunFile, error: AgentUnavailable) -> bool:
    """An agent that never answered was named wrongly. That is bad input, and no result."""
    answered = any(one.model_calls and not one.cached_from for one in all_episodes(file))
    return not answered and not isinstance(error, QuotaExhausted)


async def _changes(agent: Candidate, before: Artifact) -> tuple[str, ...]:
    try:
        return tuple(differences(before.parts, (await agent.identify()).parts))
    except InputError as error:
        return (error.cause,)
