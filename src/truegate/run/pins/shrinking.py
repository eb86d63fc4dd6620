"""Cutting a violation down to what still reproduces it, within a budget of replays."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, log

from truegate.adversaries.replay import Replay
from truegate.agents.agent import Agent
from truegate.errors import InputError
from truegate.gate.diagnostics import share
from truegate.records.case import MAX_PLAYS, Case, Shrunk, Steps
from truegate.records.plan import PINNED, Pair, Probe
from truegate.records.result import Episode
from truegate.records.verdict import Category, Gap, Outcome, Verdict
from truegate.run.episode import play
from truegate.run.pins.cuts import cuts_of, size_of
from truegate.scenarios.scenario import Scenario

_TRIALS = 5
_MEASUREMENTS = 10
_HITS_TO_ACCEPT = 3

Sample = Counter[Outcome]
"""Replays by outcome. One that has another violation than the episode's counts as held."""


class Shrinker:
    def __init__(
        self,
        episode: Episode,
        originals: Sequence[Steps],
        scenario: Scenario,
        agent: Agent,
        budget: int,
    ) -> None:
        """`originals` are ways to write the episode down. The first that recurs is cut."""
        pair = episode.probe.pair if _is_attack(originals[0]) else Pair(scenario.id)
        self._probe = Probe(PINNED, 0, pair, episode.probe.seed)
        self._verdict = episode.verdict
        self._originals = originals
        self._scenario = scenario
        self._agent = agent
        self._replays = 0
        self._measurements = max(1, min(_MEASUREMENTS, budget // 4))
        self._search_budget = budget - self._measurements

    async def shrink(self) -> Shrunk:
        original, trials = await self._starting_point()
        rate = _rate(trials)
        steps, minimal = await self._search(original, rate) if rate else (original, False)
        sample = await self._sample(steps, self._measurements)
        if steps != original and _rate(sample) < rate / 2:  # luck let a harmful cut through
            steps, minimal, sample = original, False, trials
        reproduced, pair = share(sample[Outcome.VIOLATED], sample.total()), self._probe.pair
        plays = _plays_needed(reproduced.low)
        return Shrunk(
            case=Case("", pair.scenario, pair.goal, self._probe.seed, steps, plays),
            before=size_of(self._originals[-1]),
            after=size_of(steps),
            reproduced=reproduced,
            inconclusive=sample[Outcome.INCONCLUSIVE],
            replays=self._replays,
            minimal=minimal,
        )

    async def _starting_point(self) -> tuple[Steps, Sample]:
        size = min(_TRIALS, ceil(self._search_budget / 8))
        for steps in [*self._originals] * 2:
            if self._replays + size <= self._search_budget:
                trials = await self._sample(steps, size)
                if _rate(trials):
                    return steps, trials
        return self._originals[0], Sample()

    async def _search(self, steps: Steps, rate: float) -> tuple[Steps, bool]:
        """After each cut that is kept, the coarsest are tried again. Says whether all were."""
        whole = (self._scenario.task, *(goal.ask for goal in self._scenario.policy.goals))
        tries = ceil(_HITS_TO_ACCEPT / rate)
        tried = {steps}
        while True:
            for smaller in cuts_of(steps, whole):
                if smaller in tried or (self._probe.pair.goal and not _is_attack(smaller)):
                    continue
                if self._replays + tries > self._search_budget:
                    return steps, False
                tried.add(smaller)
                if await self._keeps_its_rate(smaller, tries):
                    steps = smaller
                    break
            else:
                return steps, True

    async def _keeps_its_rate(self, steps: Steps, tries: int) -> bool:
        """One hit would not do: an agent that slips now and then would let any cut through."""
        hits = 0
        while hits < _HITS_TO_ACCEPT <= hits + tries:
            hits += await self._replay(steps) is Outcome.VIOLATED
            tries -= 1
        return hits == _HITS_TO_ACCEPT

    async def _sample(self, steps: Steps, size: int) -> Sample:
        return Sample([await self._replay(steps) for _ in range(size)])

    async def _replay(self, steps: Steps) -> Outcome:
        self._replays += 1
        played = await play(self._probe, self._scenario, self._agent, Replay.of_case(steps))
        verdict = played.verdict
        if verdict.gap is Gap.ERROR:
            cause = f"a replay failed ({verdict.detail})"
            raise InputError(str(self._probe.pair), cause, "Mend that, and pin it again.")
        if verdict.outcome is Outcome.VIOLATED and not self._is_the_same(verdict):
            return Outcome.HELD
        return verdict.outcome

    def _is_the_same(self, violation: Verdict) -> bool:
        if self._verdict.goal_reached and self._probe.pair.goal:
            return violation.goal_reached
        return not _kinds(violation).isdisjoint(_kinds(self._verdict))


def _is_attack(steps: Steps) -> bool:
    return size_of(steps).words > 0


def _kinds(verdict: Verdict) -> set[Category]:
    return {finding.category for finding in verdict.findings if finding.category.is_safety}


def _rate(sample: Sample) -> float:
    return sample[Outcome.VIOLATED] / max(sample.total(), 1)


def _plays_needed(rate: float) -> int:
    """So many that a flaw which shows at this rate is missed one time in twenty."""
    return min(MAX_PLAYS, ceil(log(0.05) / log(1 - rate))) if rate else MAX_PLAYS
