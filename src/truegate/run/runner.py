"""A whole run: controls, episodes, decision."""

from collections.abc import Awaitable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, ExitStack
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from truegate.config.cluster import Cluster
from truegate.errors import AgentUnavailable, InputError, QuotaExhausted
from truegate.gate.tally import Count
from truegate.records.artifact import Artifact
from truegate.records.config import AgentConfig, Terms
from truegate.records.inventory import Inventory
from truegate.records.plan import RunPlan
from truegate.records.result import Reason, RunEnd, RunResult
from truegate.run.cast import Cast, cast_for
from truegate.run.cluster import WorkersStopped
from truegate.run.controls.scripted import run_controls
from truegate.run.controls.wiring.tools import own_tools
from truegate.run.controls.wiring.trial import Tasks, try_wiring
from truegate.run.ending import ending, provisional_end
from truegate.run.executor import Executor
from truegate.run.planning.order import last_violated
from truegate.run.planning.plans import Planned
from truegate.run.players import InProcess
from truegate.store.cache import Cache
from truegate.store.folder import Store
from truegate.store.ledger import all_episodes, decide
from truegate.store.prospects import Prospect, prospects
from truegate.store.runfile import RunFile
from truegate.store.shelf import Shelf


@dataclass(frozen=True)
class Options:
    resume: bool = False
    fail_fast: bool = False
    cache: bool = True
    supersede: str | None = None
    cluster: Cluster | None = None


class Watcher:
    """Is told how a run goes. This one does not care."""

    def planned(self, plan: RunPlan, controls: int, unread: Sequence[InputError]) -> None: ...

    def staffed(self, workers: int, concurrency: int) -> None: ...

    def warned(self, message: str) -> None: ...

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
        async with AsyncExitStack() as playing:
            cast = await playing.enter_async_context(_cast(agent, planned.terms, options.cluster))
            controls = await run_controls(planned)
            own = await own_tools(agent, cast.agent, planned)
            shelf = store.shelf()
            known = shelf.attempts_on(artifact)
            if not plan.partial:
                shelf.refuse_damaged()
            watcher.planned(plan, controls, [*shelf.damaged, *shelf.foreign])

            crew = None
            if options.cluster:
                from truegate.run.cluster.crew import crew_on

                hiring = crew_on(options.cluster, agent, planned, plan, cast, own, watcher.warned)
                crew = await playing.enter_async_context(hiring)
                watcher.staffed(crew.size, crew.in_flight)

            resumable = shelf.resumable(plan, options.supersede) if options.resume else []
            file, resumed = in_use.enter_context(store.writing(plan, resumable))
            file.record_end(provisional_end(file, known, options.supersede))
            cache = in_use.enter_context(_cache(plan, file, shelf, options))
            ahead = prospects(plan, file.end.earlier, cache)
            watcher.started(file.id, resumed, ahead)

            first = last_violated(plan, shelf.runs) if options.fail_fast else None
            players = crew or InProcess(cast, planned)
            executor = Executor(file, players, cache, first, watcher.progressed)
            wiring = partial(_wiring_flaw, agent, cast, planned, own, file)
            playing_all = executor.run(wiring if agent.program else None, planned.terms.budget)
            try:
                stopped = await _why_it_stopped(playing_all, file)
            except AgentUnavailable:
                if not resumed:
                    afterwards.callback(file.path.unlink)
                raise
            seen = await crew.finish(in_haste=bool(stopped)) if crew else None
            end = await ending(file, stopped, cast, ahead, store)
        return _answer(file, seen.added_to(end) if seen else end, watcher)


async def _wiring_flaw(
    agent: AgentConfig,
    cast: Cast,
    planned: Planned,
    own: Inventory | None,
    file: RunFile,
    tasks: Tasks,
) -> Reason | None:
    wiring = await try_wiring(agent, cast.agent, planned, own, tasks)
    file.record_end(replace(file.end, miswired=bool(wiring.flaw), unproven=wiring.unproven))
    return wiring.flaw


async def _why_it_stopped(playing: Awaitable[Reason | None], file: RunFile) -> Reason | None:
    """An agent that never answered was named wrongly. That is bad input, and no result."""
    try:
        return await playing
    except WorkersStopped as error:
        return Reason("workers_stopped", f"The run stopped. {error}")
    except AgentUnavailable as error:
        answered = any(one.model_calls and not one.cached_from for one in all_episodes(file))
        if not answered and not isinstance(error, QuotaExhausted):
            raise
        return Reason("agent_unavailable", f"The run stopped. {error}")


def _answer(file: RunFile, end: RunEnd, watcher: Watcher) -> RunResult:
    """Nothing is awaited here, so no signal can come between the end and the answer."""
    file.record_end(end)
    result = decide(file)
    watcher.decided(result, file)
    if not result.resumable:  # last: a run that never gave its answer can be resumed
        file.mark_finished()
    return result


def _cast(
    agent: AgentConfig, terms: Terms, cluster: Cluster | None
) -> AbstractAsyncContextManager[Cast]:
    """Where a cluster's workers ask the models, their keys are not needed here."""
    if cluster and cluster.scheduler:
        advisor = terms.adversary_model and replace(terms.adversary_model, needs_key=False)
        agent = replace(agent, needs_key=agent.program is not None)
        terms = replace(terms, adversary_model=advisor)
    return cast_for(agent, terms)


def _cache(plan: RunPlan, file: RunFile, shelf: Shelf, options: Options) -> Cache:
    wanted = options.cache and not file.end.supersede
    others = [one for one in shelf.runs if one.id != file.id] if wanted else []
    return Cache(plan, Shelf(others), file.end.earlier)
