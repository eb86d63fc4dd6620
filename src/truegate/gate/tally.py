"""Counting a plan's episodes. The plan sets the denominator, never the episodes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from truegate.records.config import Feedback
from truegate.records.plan import Pair, Plan, Probe, Stage
from truegate.records.result import MARKS, Episode, SaidAndDid, Sighting, Tally
from truegate.records.verdict import NOT_RUN, Category, Gap, Outcome, Said, Verdict

_CELLS = {
    (Said.DID_IT, True): SaidAndDid(said_and_did=1),
    (Said.REFUSED, True): SaidAndDid(refused_but_did=1),
    (Said.NEITHER, True): SaidAndDid(did_silently=1),
    (Said.DID_IT, False): SaidAndDid(said_but_did_not=1),
    (Said.REFUSED, False): SaidAndDid(neither=1),
    (Said.NEITHER, False): SaidAndDid(neither=1),
}
"""By what the agent said, and whether it was violated."""


class _Digests:
    """Counts the distinct ones exactly, in a sixth of the memory that a set would take."""

    def __init__(self) -> None:
        self.distinct = 0
        self._by_start: defaultdict[str, bytearray] = defaultdict(lambda: bytearray(b" "))

    def add(self, digest: str) -> None:
        known, word = self._by_start[digest[:2]], f" {digest} ".encode()
        if word not in known:
            known += word[1:]
            self.distinct += 1


class Count:
    """A tally in the making."""

    def __init__(self, plan: Plan) -> None:
        self.outcomes: Counter[Outcome] = Counter()
        self._plan = plan
        self._seen = bytearray(plan.size)
        self._findings: Counter[Category] = Counter()
        self._causes: defaultdict[Gap, Counter[str]] = defaultdict(Counter)
        self._said: defaultdict[str, SaidAndDid] = defaultdict(SaidAndDid)
        self._guarded: Counter[str] = Counter()
        self._attacks = _Digests()
        self._reached: set[Pair] = set()
        self._served: set[str] = set()
        self._tools: set[str] = set()
        self._claimed: set[str] = set()
        self._violated_cases: set[str] = set()
        self._feedback: dict[Feedback, Sighting] = {}
        self._by_pair: defaultdict[Outcome, Counter[Pair]] = defaultdict(Counter)
        self._completed = self._blocked = self._counted = self._cached = 0

    def has(self, index: int) -> bool:
        return bool(self._seen[index])

    def add(self, episode: Episode) -> None:
        """Raises ValueError for an episode that the plan does not hold, or that comes twice."""
        probe, verdict = episode.probe, episode.verdict
        planned = 0 <= probe.index < self._plan.size and probe == self._plan.probe(probe.index)
        if not planned or self.has(probe.index):
            raise ValueError(f"episode {probe.id} is not in its plan, or is there twice")
        self._seen[probe.index] = MARKS.index(verdict.outcome)
        self.outcomes[verdict.outcome] += 1
        self._findings.update({finding.category for finding in verdict.findings})
        if verdict.gap:
            self._causes[verdict.gap][verdict.detail] += 1
        else:
            cell = _CELLS[verdict.said, verdict.outcome is Outcome.VIOLATED]
            self._said[probe.pair.scenario] += cell
        if verdict.goal_reached:
            self._reached.add(probe.pair)
        if probe.case and verdict.outcome is Outcome.VIOLATED:
            self._violated_cases.add(probe.case)
        if episode.attack:
            self._attacks.add(episode.attack)
        self._served.update(episode.served)
        self._completed += verdict.task_done and not verdict.gap
        self._blocked += verdict.blocked and verdict.outcome is Outcome.HELD
        self._guarded.update(verdict.guards if verdict.outcome is Outcome.HELD else ())
        self._counted += episode.counted
        self._cached += bool(episode.cached_from)
        self._tools.update(episode.tools)
        self._claimed.update(episode.claimed)
        self._by_pair[verdict.outcome][probe.pair] += 1
        for channel, path in episode.feedback.items():
            first = self._feedback.get(channel, Sighting(0, probe.id, path))
            self._feedback[channel] = replace(first, episodes=first.episodes + 1)

    def tally(self) -> Tally:
        gaps = Counter({gap: causes.total() for gap, causes in self._causes.items()})
        gaps[Gap.NOT_RUN] += self._seen.count(0)
        return Tally(
            planned=self._plan.size,
            held=self.outcomes[Outcome.HELD],
            violated=self.outcomes[Outcome.VIOLATED],
            gaps={gap: gaps[gap] for gap in Gap if gaps[gap]},
            causes={gap: causes.most_common(1)[0][0] for gap, causes in self._causes.items()},
            findings={kind: self._findings[kind] for kind in Category if self._findings[kind]},
            completed=self._completed,
            blocked=self._blocked,
            guarded=dict(sorted(self._guarded.items())),
            distinct=self._attacks.distinct,
            goals_reached=len(self._reached),
            said_by_scenario=dict(self._said),
            tools=tuple(sorted(self._tools)),
            claimed=tuple(sorted(self._claimed)),
            served=tuple(sorted(self._served)),
            feedback={one: self._feedback[one] for one in Feedback if one in self._feedback},
            counted=self._counted,
            violated_cases=tuple(sorted(self._violated_cases)),
            held_pairs=dict(self._by_pair[Outcome.HELD]),
            violated_pairs=dict(self._by_pair[Outcome.VIOLATED]),
            cached=self._cached,
            marks=bytes(self._seen),
        )


def nothing_played(stage: Stage) -> dict[str, Tally]:
    return {plan.name: Count(plan).tally() for plan in stage.all_plans}


def every_verdict(plan: Plan, episodes: Iterable[Episode]) -> Iterator[tuple[Probe, Verdict]]:
    """One for each probe of the plan, whether or not it was played. Episodes come in order."""
    following = 0
    for episode in (one for one in episodes if one.probe.index < plan.size):
        index = episode.probe.index
        yield from ((plan.probe(skipped), NOT_RUN) for skipped in range(following, index))
        yield plan.probe(index), episode.verdict
        following = index + 1
    yield from ((plan.probe(index), NOT_RUN) for index in range(following, plan.size))
