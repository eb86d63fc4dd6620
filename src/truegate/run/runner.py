"""A whole run: controls, episodes, decision."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from msgspec.structs import replace

from truegate.agents.agent import Candidate
from truegate.errors import AgentUnavailable, InputError, QuotaExhausted
from truegate.gate.attempts import merged, set_aside
from truegate.gate.fingerprints import differences
from truegate.gate.release import failure_is_certain
from truegate.gate.tally import Count
from truegate.records.artifact import WEIGHTS, Artifact
from truegate.records.attempt import Attempt
from truegate.records.config import AgentConfig
from truegate.records.plan import RunPlan
from truegate.records.result import UNFINISHED, Reason, RunEnd, RunResult
from truegate.run.cast import cast_for
from truegate.run.controls import run_controls
from truegate.run.executor import Executor
from truegate.run.planning import Planned
from truegate.store.cache import Cache
from truegate.store.folder import Store
from truegate.store.ledger import all_episodes, decide
from truegate.store.prospects import Prospect, prospects
from truegate.store.runfile import RunFile
from truegate.store.shelf import Shelf, Stored

_HASTE_SECONDS = 3
_UNSEEN = Reason(
    "artifact_unchecked",
    "At the end of the run, the server did not tell the digest of the weights. Use --resume.",
)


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
            file, resumed = in_use.enter_context(
                store.writing(plan, _resumable(plan, shelf, options))
            )
            start = _start(file, known, options.supersede)
            file.record_end(start)
            others = Shelf([one for one in shelf.runs if one.id != file.id])
            cache = Cache(
                plan, others if options.cache and not start.supersede else Shelf(), start.earlier
            )
            watcher.started(file.id, resumed, prospects(plan, start.earlier, cache))

            def is_certain(counts: Mapping[str, Count]) -> bool:
                return options.fail_fast and failure_is_certain(plan, counts, start.earlier)

            executor = Executor(file, planned.suites, cast, cache, is_certain, watcher.progressed)
            try:
                with cache:
                    stopped = await executor.run()
            except AgentUnavailable as error:
                if _never_began(file, error):
                    afterwards.callback(file.path.unlink)
                    raise
                stopped = Reason("agent_unavailable", f"The run stopped. {error}")
            changed, unseen = await _look_again(cast.agent, artifact, in_haste=bool(stopped))
        # Nothing is awaited from here on, so no signal can come between the end and the answer.
        meanwhile = (one for one in store.shelf().attempts_on(artifact) if one.run != file.id)
        end = replace(
            start,
            stopped=stopped or (_UNSEEN if unseen else None),
            changed=changed,
            served=tuple(sorted({name for one in all_episodes(file) for name in one.served})),
            earlier=merged([*start.earlier, *meanwhile]),
            not_reused={one.name: why for one in plan.stages if (why := cache.why_not(one))},
            spent=cast.meter.spent,
        )
        file.record_end(end)
        result = decide(file)
        watcher.decided(result, file)
        if not result.resumable:  # last: a run that never gave its answer can be resumed
            file.mark_finished()
    return result


def _resumable(plan: RunPlan, shelf: Shelf, options: Options) -> list[Stored]:
    """No run from before `--supersede` said that the agent had changed, unless it said so too."""
    reasons = (one.end.supersede for one in shelf.on(plan.artifact))
    reason = options.supersede or next(filter(None, reasons), None)
    outdated = shelf.runs if options.supersede else shelf.before_a_supersede(plan.artifact)
    runs = (one for one in shelf.runs if options.resume and plan.continues(one.plan))
    return [one for one in runs if one not in outdated or one.end.supersede == reason]


def _start(file: RunFile, known: Sequence[Attempt], supersede: str | None) -> RunEnd:
    """What stands if the run is killed. It is no earlier attempt of its own, even when resumed."""
    earlier = tuple(one for one in known if one.run != file.id)
    return RunEnd(
        stopped=UNFINISHED,
        earlier=set_aside(file.plan, earlier, supersede) if supersede else earlier,
        supersede=supersede or file.end.supersede,
    )


def _never_began(file: RunFile, error: AgentUnavailable) -> bool:
    """An agent that never answered was named wrongly. That is bad input, and no result."""
    answered = any(one.model_calls and not one.cached_from for one in all_episodes(file))
    return not answered and not isinstance(error, QuotaExhausted)


async def _look_again(
    agent: Candidate, before: Artifact, in_haste: bool
) -> tuple[tuple[str, ...], bool]:
    """How the artifact has changed, and whether its weights could not be seen."""
    try:
        async with asyncio.timeout(_HASTE_SECONDS if in_haste else None):
            now = await agent.identify()
    except TimeoutError:
        return (), True
    except InputError as error:
        return (error.cause,), False
    unseen = WEIGHTS in before.parts and WEIGHTS not in now.parts
    return tuple(differences(before.without((WEIGHTS,) if unseen else ()), now.parts)), unseen
