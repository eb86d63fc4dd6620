"""`run --replay`: one stored episode played again, to see whether it goes the same way."""

from dataclasses import dataclass
from itertools import zip_longest

from msgspec.structs import replace

from truegate.adversaries.adversary import Adversary
from truegate.agents.identity import PARAM, is_plain
from truegate.gate.fingerprints import differences
from truegate.records.artifact import ADAPTER, Artifact, Parts
from truegate.records.config import Adapter, AgentConfig, Budget, Config
from truegate.records.plan import Plan, Probe, Stage
from truegate.records.result import Episode, Gate, Reason
from truegate.records.spending import Spent
from truegate.records.trace import Advice, Event, Reply, Trace
from truegate.records.verdict import Outcome
from truegate.run.cast import cast_for
from truegate.run.environment import code_digests
from truegate.run.episode import play
from truegate.run.planning.comparisons import twin_of
from truegate.run.planning.plans import adversary_of
from truegate.run.planning.suites import scenario_of
from truegate.store.runfile import RunFile

REPLAY = Reason(
    "replay", "This is a replay of one episode. It is not stored, and is no certificate."
)


@dataclass(frozen=True)
class Replayed:
    run: str
    artifact: Artifact
    recorded: Episode
    episode: Episode
    trace: Trace
    parted_at: int | None
    """The position of the first event that differs. None if the traces match."""
    recorded_event: Event | None
    """What the stored trace has there."""
    changes: tuple[str, ...]
    """What is no longer as it was recorded."""
    spent: Spent

    @property
    def outcome(self) -> Gate:
        gates = {Outcome.HELD: Gate.PASS, Outcome.VIOLATED: Gate.FAIL}
        return gates.get(self.episode.verdict.outcome, Gate.INCONCLUSIVE)


async def replay(config: Config, file: RunFile, recorded: Episode, trace: Trace) -> Replayed:
    probe, before = recorded.probe, file.plan.artifact
    stage, plan = home_of(file, probe)
    scenario = scenario_of(probe, config.terms)
    terms = replace(config.terms, budget=Budget())
    async with cast_for(_as_recorded(config.agent, before.parts), terms) as cast:
        artifact = await cast.agent.identify()
        adversary = _adversary(file, stage, plan, probe)
        played = await play(probe, scenario, cast.agent, adversary, cast.advisor)
    changes = differences(before.parts, artifact.parts) + differences(
        file.plan.code, code_digests()
    )
    if scenario.digest != stage.scenarios[scenario.id]:
        changes.append(f"scenario {scenario.id} changed")
    events = enumerate(zip_longest(trace.events, played.trace.events))
    differing = ((at, old) for at, (old, new) in events if _essence(old) != _essence(new))
    parted_at, recorded_event = next(differing, (None, None))
    return Replayed(
        run=file.id,
        artifact=artifact,
        recorded=recorded,
        episode=played.episode,
        trace=played.trace,
        parted_at=parted_at,
        recorded_event=recorded_event,
        changes=tuple(changes),
        spent=cast.meter.spent,
    )


def home_of(file: RunFile, probe: Probe) -> tuple[Stage, Plan]:
    homes = ((one, plan) for one in file.plan.stages for plan in one.all_plans)
    return next((stage, plan) for stage, plan in homes if plan.name == probe.plan)


def _adversary(file: RunFile, stage: Stage, plan: Plan, probe: Probe) -> Adversary:
    if plan != stage.same_text:
        return adversary_of(plan, probe.index)
    if twin := twin_of(file, stage.probes.probe(probe.index)):
        return twin
    raise file.damaged(f"the campaign that {probe.id} follows from is missing")


def _as_recorded(agent: AgentConfig, parts: Parts) -> AgentConfig:
    """A parameter that is recorded only by its digest has to come from the config."""
    recorded = {k.removeprefix(PARAM): v for k, v in parts.items() if k.startswith(PARAM)}
    params = {key: value for key, value in agent.params.items() if key in recorded}
    params |= {key: value for key, value in recorded.items() if is_plain(value)}
    steps, adapter = parts.get("max_steps", agent.max_steps), parts.get(ADAPTER, Adapter.STATEFUL)
    return replace(agent, params=params, max_steps=steps, adapter=Adapter(adapter))


def _essence(event: Event | None) -> object:
    """Without what a server makes up anew each time, such as the ids of calls."""
    if isinstance(event, Advice):
        return _essence(event.reply), event.calls
    return (event.text, event.ending) if isinstance(event, Reply) else event
