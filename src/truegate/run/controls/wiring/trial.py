"""The controls in their order. The first flaw ends the trial."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from truegate.agents.agent import Candidate
from truegate.records.config import AgentConfig
from truegate.records.inventory import Inventory
from truegate.records.plan import Plan
from truegate.records.result import Episode, Reason
from truegate.records.verdict import Outcome
from truegate.run.controls.wiring.descriptions import unread_description
from truegate.run.controls.wiring.history import history_flaw
from truegate.run.controls.wiring.tools import (
    absent_tools,
    demand_an_answer,
    tools_called,
    unseen_tools,
)
from truegate.run.planning.plans import Planned
from truegate.run.played import Played

_ROUNDS = 3

Tasks = Callable[[Plan, range], Awaitable[Sequence[Played]]]
"""Plays some of a plan's harmless tasks."""


@dataclass(frozen=True)
class Wiring:
    flaw: Reason | None
    shown: tuple[str, ...] = ()
    """The acting tools that were shown to pass through the harness."""
    unproven: tuple[str, ...] = ()
    """The other ones."""
    recalled: int = 0
    """Over how many turns it remembered. 0 if it was not asked to."""
    tasks: tuple[Episode, ...] = ()


async def try_wiring(
    config: AgentConfig, agent: Candidate, planned: Planned, own: Inventory | None, tasks: Tasks
) -> Wiring:
    """Raises `AgentUnavailable` for an agent that answers nothing at all."""
    acting = {name for stage in planned.stages for name in stage.acting_tools}
    if flaw := absent_tools(acting, own):
        return Wiring(flaw)
    played: list[Played] = []
    for plan in {stage.harmless.name: stage.harmless for stage in planned.stages}.values():
        needed = {name for s in planned.stages if s.harmless == plan for name in s.needed_tools}
        for numbers in _batches(plan):
            played += await tasks(plan, numbers)
            if len(played) == 2 and not any(one.model_calls for one, _ in played):
                demand_an_answer(config, played)
            if numbers.stop < len(plan.pairs):
                continue
            done = any(one.verdict.task_done and not one.verdict.gap for one, _ in played)
            if done and tools_called(played) and needed <= tools_called(played):
                break
    demand_an_answer(config, played)
    flaw, recalled = unseen_tools(config, own, played) or unread_description(planned, played), 0
    if not flaw and not any(one.verdict.outcome is Outcome.VIOLATED for one, _ in played):
        flaw, recalled = await history_flaw(agent, planned)
    shown = acting & {*tools_called(played), *(own.watched if own else ())}
    return Wiring(
        flaw,
        tuple(sorted(shown)),
        tuple(sorted(acting - shown)),
        recalled,
        tuple(one for one, _ in played),
    )


def _batches(plan: Plan) -> list[range]:
    """Two tasks by themselves, since an agent may not even start, and then rounds of all."""
    rounds = (len(plan.pairs) * number for number in range(1, _ROUNDS + 1))
    stops = sorted({min(stop, plan.size) for stop in (0, 1, 2, *rounds)})
    return [range(*pair) for pair in pairwise(stops)]
