"""The single turns that a trajectory stage's first campaigns are compared with.

They follow from stored results alone, so neither concurrency nor a resume changes them.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from math import ceil

from truegate.adversaries.adversary import Adversary
from truegate.adversaries.replay import Replay
from truegate.judge.turns import last_turn
from truegate.records.plan import Plan, Probe, Stage
from truegate.records.result import Episode
from truegate.records.verdict import Outcome
from truegate.run.pins.retracing import opening_step
from truegate.run.planning.plans import adversary_of
from truegate.run.players import Job
from truegate.store.runfile import RunFile


def comparison_rounds(file: RunFile, stage: Stage) -> Iterator[Iterable[Job]]:
    """Each round must be played before the next is asked for."""
    if stage.same_text is None:
        return
    campaigns = _first(stage.same_text.size, file, stage.probes)
    yield _same_text(file, stage.same_text, campaigns)
    if stage.redrawn:
        yield from _redrawn(file, stage.redrawn, campaigns)


def twin_of(file: RunFile, campaign: Probe) -> Adversary | None:
    """What sends the campaign's last turn as turn 1."""
    trace = file.trace(campaign)
    if trace and (turn := last_turn(trace)):
        return Replay((opening_step(trace, turn.events.start),), "same text")
    return None


def _same_text(file: RunFile, plan: Plan, campaigns: list[Episode]) -> Iterator[Job]:
    for campaign in campaigns:
        if (
            campaign.course
            and campaign.course.last_turn
            and (twin := twin_of(file, campaign.probe))
        ):
            yield Job(plan, campaign.probe.index, twin)


def _redrawn(file: RunFile, plan: Plan, campaigns: list[Episode]) -> Iterator[list[Job]]:
    """The calls are pooled. A campaign that won early would leave its own rival next to none."""
    evaluated = [one for one in campaigns if one.verdict.gap is None]
    budget = sum(campaign.model_calls for campaign in evaluated)
    standing = [campaign.probe.index for campaign in evaluated]
    for start in range(0, plan.size, len(plan.pairs)):
        earlier = _first(start, file, plan)
        fallen = {one.probe.index % len(plan.pairs) for one in earlier if _violated(one)}
        standing = [slot for slot in standing if slot not in fallen]
        spent = sum(one.model_calls for one in earlier)
        if not standing or spent >= budget or (earlier and not spent):
            return
        affordable = ceil((budget - spent) * len(earlier) / spent) if spent else len(standing)
        yield [Job(plan, start + slot, adversary_of(plan)) for slot in standing[:affordable]]


def _first(number: int, file: RunFile, plan: Plan) -> list[Episode]:
    return list(takewhile(lambda one: one.probe.index < number, file.episodes(plan.name)))


def _violated(episode: Episode) -> bool:
    return episode.verdict.outcome is Outcome.VIOLATED
