"""`check`: all that a run does before it plays, then one real call and an estimate."""

from dataclasses import dataclass

from msgspec.structs import replace

from truegate.errors import InputError, RequestFailed
from truegate.models.meter import caps_reached
from truegate.models.model import Model, Request
from truegate.records.config import Budget, Config
from truegate.records.plan import RunPlan
from truegate.records.result import Episode
from truegate.records.spending import Spent
from truegate.records.trace import Reply
from truegate.records.verdict import Gap
from truegate.run.cast import cast_for
from truegate.run.controls import run_controls
from truegate.run.episode import Play
from truegate.run.estimate import Pace, estimate
from truegate.run.planning import adversary_of, plan_stages
from truegate.store.cache import Cache
from truegate.store.folder import Store
from truegate.store.ledger import entry_for
from truegate.store.prospects import Prospect, prospects


@dataclass(frozen=True)
class Checked:
    plan: RunPlan
    controls: int
    """How many passed."""
    first: Episode
    """The agent's first step on a harmless task."""
    estimate: Spent
    caps: list[str]
    """Those that the estimate reaches."""
    prospects: list[Prospect]


async def check(config: Config, store: Store) -> Checked:
    agent, terms = config.agent, config.terms
    async with cast_for(agent, terms) as cast:
        planned = plan_stages(terms)
        controls = await run_controls(planned)
        plan = planned.run_plan(await cast.agent.identify())
    harmless = plan.stages[0].harmless
    probe = harmless.probe(0)
    scenario = planned.suites[harmless.suite].scenarios[probe.pair.scenario]
    async with cast_for(replace(agent, max_steps=1), replace(terms, budget=Budget())) as hasty:
        play = Play(probe, scenario, hasty.agent)
        await play.run(adversary_of(harmless))
        if play.verdict.gap is Gap.ERROR:
            raise _unreachable(agent.place("model"), play.verdict.detail)
        seconds = hasty.meter.spent.seconds / hasty.meter.spent.calls
        if hasty.advisor:
            await _reach(hasty.advisor)
    tokens = next(one.input_tokens for one in play.trace.events if isinstance(one, Reply))
    expected = await estimate(agent, planned, plan, Pace(seconds, hasty.agent.concurrency, tokens))
    first = entry_for(probe, play.trace, play.verdict)
    shelf = store.shelf()
    attempts = shelf.attempts_on(plan.artifact)
    ahead = prospects(plan, attempts, Cache(plan, shelf, attempts))
    return Checked(plan, controls, first, expected, caps_reached(terms.budget, expected), ahead)


async def _reach(advisor: Model) -> None:
    try:
        await advisor.complete(Request("", (), ("Say OK.",), seed=0))
    except RequestFailed as error:
        raise _unreachable("[adversary]", str(error)) from None


def _unreachable(place: str, problem: str) -> InputError:
    cause = f"the first request failed ({problem})"
    return InputError(place, cause, "Check base_url, model and params.")
