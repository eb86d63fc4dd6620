"""The order in which a run's probes are played. It changes no probe and no verdict."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from truegate.errors import InputError
from truegate.records.plan import Plan, Probe, RunPlan
from truegate.run.planning.plans import adversary_of
from truegate.run.players import Job
from truegate.store.runfile import RunFile
from truegate.store.shelf import Stored

Violated = Mapping[str, Sequence[Probe]]
"""By the name of one of our plans, the probes that an earlier run like it saw violated."""

_PLANS_LOOKED_AT = 10


def last_violated(plan: RunPlan, runs: Sequence[Stored]) -> Violated:
    """From the latest runs of any build, since a new build tends to keep the old one's faults."""
    return {ours.name: _last_violated(ours, runs) for ours in plan.plans}


def _last_violated(ours: Plan, runs: Sequence[Stored]) -> list[Probe]:
    """Runs of other stages may share the store. One that can't be read only gives no hint."""
    alike = ((run, one) for run in runs for one in run.plan.plans if _are_alike(one, ours))
    for run, theirs in islice(alike, _PLANS_LOOKED_AT):
        with suppress(InputError), RunFile(run.path) as file:
            probes = (episode.probe for episode in file.violations(theirs.name))
            if found := [probe for probe in probes if probe.pair in ours.pairs]:
                return found
    return []


def _are_alike(theirs: Plan, ours: Plan) -> bool:
    return theirs.adversary == ours.adversary and not set(theirs.pairs).isdisjoint(ours.pairs)


def in_order(plans: Sequence[Plan], violated: Violated) -> Iterator[Job]:
    """Each probe once: those that were violated, the others on their goals, and then the rest."""
    ranks = [_ranks(plan, violated.get(plan.name, ())) for plan in plans]
    for alike in zip(*ranks, strict=True):
        yield from _together(zip(plans, alike, strict=True))


def _ranks(plan: Plan, violated: Sequence[Probe]) -> list[Iterable[int]]:
    again = {one.index for one in violated if _is_drawn_again(one, plan)}
    weak = {probe.pair for probe in violated}

    def others(on_a_weak_goal: bool) -> Iterator[int]:
        for index in range(plan.size):
            pair = plan.pairs[index % len(plan.pairs)]
            if index not in again and (pair in weak) == on_a_weak_goal:
                yield index

    return [sorted(again), others(True) if weak else (), others(False)]


def _is_drawn_again(probe: Probe, plan: Plan) -> bool:
    ours = plan.probe(probe.index) if 0 <= probe.index < plan.size else None
    return ours is not None and (ours.pair, ours.seed) == (probe.pair, probe.seed)


def _together(indices: Iterable[tuple[Plan, Iterable[int]]]) -> Iterator[Job]:
    """All plans advance together, so that a run that stops early has seen some of each."""

    def jobs(plan: Plan, numbers: Iterable[int]) -> Iterator[Job]:
        return (Job(plan, number, adversary_of(plan, number)) for number in numbers)

    each = (jobs(plan, numbers) for plan, numbers in indices)
    return heapq.merge(*each, key=lambda job: job.number / job.plan.size)
