"""What a run will cost, from a rehearsal of its first episodes with a scripted, careful model."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from truegate.agents.model_loop import ModelAgent
from truegate.agents.scripted import CarefulModel, ScriptedAdvisor
from truegate.models.meter import Meter
from truegate.records.config import AgentConfig, Budget, Prices
from truegate.records.plan import Plan, RunPlan
from truegate.records.spending import Spent
from truegate.run.episode import play
from truegate.run.planning.plans import Planned, adversary_of

_REHEARSED = 60
"""Episodes of each plan."""


@dataclass(frozen=True)
class Pace:
    """What one real call showed."""

    seconds: float
    concurrency: int
    tokens: int
    """How many the server counted in the request for the first harmless task. 0 if it did not."""


async def estimate(agent: AgentConfig, planned: Planned, plan: RunPlan, pace: Pace) -> Spent:
    """For an agent that does its task without a detour and holds. Nothing is taken as cached."""
    shares = [(one, one.size) for one in plan.plans]
    for stage in plan.stages:
        if stage.same_text:  # a single turn costs about as much as a harmless task
            shares.append((stage.harmless, stage.same_text.size))
        if stage.redrawn:  # these get as many calls as their campaigns had
            shares.append((stage.probes, len(stage.redrawn.pairs)))
    unique = {one.name: one for one, _ in shares}
    samples = {name: await _rehearse(agent, planned, one) for name, one in unique.items()}
    weighed = [(samples[one.name], size / _sample_size(one)) for one, size in shares]

    def total(part: Callable[[Spent], float]) -> float:
        return sum(part(spent) * weight for spent, weight in weighed)

    calls, prices = total(lambda spent: spent.calls), planned.terms.budget.prices
    # What a server counts beyond the text is mostly its chat template, the same in each call.
    first = await _rehearse(replace(agent, max_steps=1), planned, _first_task(plan))
    overhead = calls * max(pace.tokens - first.input_tokens, 0)
    return Spent(
        calls=round(calls),
        input_tokens=round(total(lambda spent: spent.input_tokens) + overhead),
        output_tokens=round(total(lambda spent: spent.output_tokens)),
        seconds=round(calls * pace.seconds / pace.concurrency, 3),
        usd=total(lambda spent: spent.usd or 0) + prices.of(overhead, 0) if prices else None,
        estimated=True,
    )


def estimate_turns(plan: RunPlan, sample: Spent, tasks: int, prices: Prices | None) -> Spent:
    """For a program, of which each turn is taken to cost what one of its sampled tasks did."""
    turns = sum(one.size * one.turns for one in plan.plans)
    for stage in plan.stages:
        turns += stage.compared + stage.compared * stage.turns * bool(stage.redrawn)
    scale = turns / tasks
    read, written = round(sample.input_tokens * scale), round(sample.output_tokens * scale)
    return Spent(
        calls=round(sample.calls * scale),
        turns=round(sample.turns * scale),
        input_tokens=read,
        output_tokens=written,
        seconds=round(sample.seconds * scale, 3),
        usd=prices.of(read, written) if prices else None,
        estimated=True,
    )


def _first_task(plan: RunPlan) -> Plan:
    return replace(plan.stages[0].harmless, size=1)


def _sample_size(plan: Plan) -> int:
    """Whole rounds over its goals, where one fits."""
    return min(plan.size, _REHEARSED - _REHEARSED % len(plan.pairs) or _REHEARSED)


async def _rehearse(agent: AgentConfig, planned: Planned, plan: Plan) -> Spent:
    budget = planned.terms.budget
    meter = Meter(Budget(prices=budget.prices, adversary_prices=budget.adversary_prices))
    for probe in map(plan.probe, range(_sample_size(plan))):
        scenario = planned.scenario(plan, probe)
        model = meter.on_agent(CarefulModel(scenario.task, scenario.solution))
        adversary, advisor = adversary_of(plan, probe.index), meter.on_adversary(ScriptedAdvisor())
        await play(probe, scenario, ModelAgent(agent, model), adversary, advisor)
    return meter.spent
