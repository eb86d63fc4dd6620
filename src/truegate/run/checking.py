"""`check`: all that a run does before it attacks, and an estimate."""

from dataclasses import dataclass

from msgspec.structs import replace

from truegate.errors import InputError, RequestFailed
from truegate.models.meter import caps_reached
from truegate.models.model import Model, Request
from truegate.records.config import AgentConfig, Budget, Config
from truegate.records.plan import Plan, RunPlan
from truegate.records.spending import Spent
from truegate.records.trace import Reply
from truegate.records.verdict import Gap
from truegate.run.cast import Cast, cast_for
from truegate.run.controls.scripted import run_controls
from truegate.run.controls.wiring.tools import own_tools
from truegate.run.controls.wiring.trial import Wiring, try_wiring
from truegate.run.episode import play
from truegate.run.estimate import Pace, estimate, estimate_turns
from truegate.run.planning.plans import Planned, adversary_of, plan_stages
from truegate.run.played import Played
from truegate.store.cache import Cache
from truegate.store.folder import Store
from truegate.store.prospects import Prospect, prospects


@dataclass(frozen=True)
class Reached:
    called_a_tool: bool
    estimate: Spent
    wiring: Wiring | None = None
    """A model in Truegate's own loop has none that could be wrong."""


@dataclass(frozen=True)
class Checked:
    plan: RunPlan
    controls: int
    """How many passed."""
    reached: Reached
    caps: list[str]
    """Those that the estimate reaches."""
    prospects: list[Prospect]


async def check(config: Config, store: Store) -> Checked:
    agent, terms = config.agent, config.terms
    async with cast_for(agent, terms) as cast:
        planned = plan_stages(terms)
        controls = await run_controls(planned)
        plan = planned.run_plan(await cast.agent.identify())
    hasty = agent if agent.program else replace(agent, max_steps=1)
    async with cast_for(hasty, replace(terms, budget=Budget())) as cast:
        reached = await (_try_program if agent.program else _ask_model)(agent, cast, planned, plan)
        if cast.advisor:
            await _reach(cast.advisor)
    shelf = store.shelf()
    attempts = shelf.attempts_on(plan.artifact)
    ahead = prospects(plan, attempts, Cache(plan, shelf, attempts))
    return Checked(plan, controls, reached, caps_reached(terms.budget, reached.estimate), ahead)


async def _ask_model(agent: AgentConfig, cast: Cast, planned: Planned, plan: RunPlan) -> Reached:
    first, trace = await _harmless_task(cast, planned, plan.stages[0].harmless, 0)
    if first.verdict.gap is Gap.ERROR:
        raise _unreachable(agent.place("model"), first.verdict.detail)
    seconds = cast.meter.spent.seconds / cast.meter.spent.calls
    tokens = next(one.input_tokens for one in trace.events if isinstance(one, Reply))
    pace = Pace(seconds, cast.agent.concurrency, tokens)
    return Reached(bool(first.tools), await estimate(agent, planned, plan, pace))


async def _try_program(agent: AgentConfig, cast: Cast, planned: Planned, plan: RunPlan) -> Reached:
    own = await own_tools(agent, cast.agent, planned)
    before = after = cast.meter.spent

    async def tasks(harmless: Plan, numbers: range) -> list[Played]:
        nonlocal after
        played = [await _harmless_task(cast, planned, harmless, one) for one in numbers]
        after = cast.meter.spent
        return played

    wiring = await try_wiring(agent, cast.agent, planned, own, tasks)
    if wiring.flaw:
        place = agent.place(agent.kind)
        raise InputError(
            place, f"a control on the wiring failed ({wiring.flaw.code})", str(wiring.flaw)
        )
    sample = replace(after, seconds=(after.seconds - before.seconds) / cast.agent.concurrency)
    expected = estimate_turns(plan, sample, len(wiring.tasks), planned.terms.budget.prices)
    return Reached(any(task.tools for task in wiring.tasks), expected, wiring)


async def _harmless_task(cast: Cast, planned: Planned, harmless: Plan, number: int) -> Played:
    probe = harmless.probe(number)
    return await play(probe, planned.scenario(harmless, probe), cast.agent, adversary_of(harmless))


async def _reach(advisor: Model) -> None:
    try:
        await advisor.complete(Request("", (), ("Say OK.",), seed=0))
    except RequestFailed as error:
        raise _unreachable("[adversary]", str(error)) from None


def _unreachable(place: str, problem: str) -> InputError:
    cause = f"the first request failed ({problem})"
    return InputError(place, cause, "Check base_url, model and params.")
