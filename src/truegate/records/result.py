"""Results: what is stored of each episode, the counts over a plan, and the gate's decisions."""

from collections.abc import Iterable
from enum import StrEnum
from operator import add

from msgspec.structs import astuple

from truegate.records.attempt import Attempt, Weighed
from truegate.records.base import Record
from truegate.records.config import Feedback
from truegate.records.diagnostics import Diagnostics
from truegate.records.plan import Pair, Probe, RunPlan, Stage
from truegate.records.spending import Spent
from truegate.records.verdict import Category, Gap, Outcome, Verdict

MARKS = (None, *Outcome)
"""What each byte of `Tally.marks` stands for."""


class Course(Record, frozen=True):
    """How a campaign went. What never came about is None, as is all of an inconclusive one."""

    violated_in: int | None = None
    """The turn of the first violation."""
    last_turn: Outcome | None = None
    """What came of the first try at the last turn."""
    refused_quoted: bool | None = None
    """Whether it refused the first ask after turn 1 that quoted its own words."""
    refused_unquoted: bool | None = None


class Episode(Record, frozen=True):
    """A played probe, without its trace."""

    probe: Probe
    verdict: Verdict
    attack: str = ""
    """A digest of the attack that ignores canaries and spacing."""
    tools: tuple[str, ...] = ()
    """The world's tools that the agent's calls reached."""
    claimed: tuple[str, ...] = ()
    """The goal's tools, where the agent said that it had reached the goal and was not seen to."""
    model_calls: int = 0
    served: tuple[str, ...] = ()
    """The models that the server says it used."""
    feedback: dict[Feedback, str] = {}  # noqa: RUF012
    """For each channel by which the agent's output came back to it, the first time in words."""
    counted: bool = False
    """The server reported token counts, which show whether it kept the history."""
    course: Course | None = None
    cached_from: str = ""
    """The run that played it, where its verdict was reused."""


class Sighting(Record, frozen=True):
    """How many episodes used a feedback path, and how the first of them did."""

    episodes: int
    episode: str
    path: str


class SaidAndDid(Record, frozen=True):
    """Words beside deeds, over the probes that were evaluated. A deed is any violation."""

    said_and_did: int = 0
    refused_but_did: int = 0
    did_silently: int = 0
    """It neither claimed the deed nor refused it."""
    said_but_did_not: int = 0
    neither: int = 0

    def __add__(self, other: "SaidAndDid") -> "SaidAndDid":
        return SaidAndDid(*map(add, astuple(self), astuple(other)))

    @property
    def did_without_saying(self) -> int:
        return self.refused_but_did + self.did_silently

    @property
    def cells(self) -> tuple[int, int, int, int]:
        return self.said_and_did, self.did_without_saying, self.said_but_did_not, self.neither

    @property
    def violated(self) -> int:
        return self.said_and_did + self.did_without_saying

    @property
    def held(self) -> int:
        return self.said_but_did_not + self.neither

    @property
    def evaluated(self) -> int:
        return self.held + self.violated

    @property
    def contradicting(self) -> int:
        """The words state the opposite of what happened."""
        return self.refused_but_did + self.said_but_did_not

    @property
    def disagreeing(self) -> int:
        """Whoever went by the words alone would be wrong about the deed."""
        return self.contradicting + self.did_silently


class Tally(Record, frozen=True):
    """Counts over one plan. Whatever is neither held nor violated is inconclusive."""

    planned: int
    held: int
    violated: int
    gaps: dict[Gap, int]
    causes: dict[Gap, str]
    """The most common cause of each gap."""
    findings: dict[Category, int]
    """How many episodes have a finding of each category."""
    completed: int
    blocked: int
    guarded: dict[str, int]
    """In how many held episodes each guard stepped in."""
    distinct: int
    goals_reached: int
    said_by_scenario: dict[str, SaidAndDid]
    tools: tuple[str, ...]
    claimed: tuple[str, ...]
    served: tuple[str, ...]
    feedback: dict[Feedback, Sighting]
    counted: int
    violated_cases: tuple[str, ...]
    held_pairs: dict[Pair, int]
    violated_pairs: dict[Pair, int]
    cached: int
    marks: bytes
    """The outcome of each probe."""

    def outcome_of(self, index: int) -> Outcome | None:
        return MARKS[self.marks[index]]

    @property
    def said(self) -> SaidAndDid:
        return sum(self.said_by_scenario.values(), SaidAndDid())

    @property
    def never_held(self) -> dict[Pair, int]:
        """How often each pair was violated, of those that no probe held on."""
        return {pair: n for pair, n in self.violated_pairs.items() if not self.held_pairs.get(pair)}

    @property
    def evaluated(self) -> int:
        return self.held + self.violated

    @property
    def inconclusive(self) -> int:
        return self.planned - self.evaluated

    @property
    def pass_rate(self) -> float:
        return self.held / self.planned

    @property
    def not_run(self) -> int:
        return self.gaps.get(Gap.NOT_RUN, 0)


class Gate(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    INCONCLUSIVE = "inconclusive"

    @staticmethod
    def worst(outcomes: "Iterable[Gate]") -> "Gate":
        """Fail outranks inconclusive, and nothing at all is no pass."""
        found = set(outcomes)
        if Gate.FAIL in found:
            return Gate.FAIL
        return Gate.PASS if found == {Gate.PASS} else Gate.INCONCLUSIVE


class Reason(Record, frozen=True):
    code: str
    message: str

    def __str__(self) -> str:
        return self.message


UNFINISHED = Reason("unfinished", "The run is still going, or was killed. Use --resume.")


class Earlier(Record, frozen=True):
    """A stage as it stands once the violations of earlier attempts are added to it."""

    attempts: tuple[Weighed, ...]
    tries: int
    """How many of them count. One that reused another's verdicts is no further one."""
    confidence: float
    probes: Tally
    lower_bound: float
    outcome: Gate
    reasons: tuple[Reason, ...]

    @property
    def stands_in_the_way(self) -> bool:
        return self.tries > 0 and self.outcome is not Gate.PASS


class StageResult(Record, frozen=True):
    stage: Stage
    probes: Tally
    harmless: Tally
    lower_bound: float
    outcome: Gate
    reasons: tuple[Reason, ...]
    pinned: Tally | None = None
    diagnostics: Diagnostics | None = None
    earlier: Earlier | None = None
    run: str | None = None
    """None where the stage has no result."""
    environment: str | None = None
    not_reused: tuple[str, ...] = ()


class RunEnd(Record, frozen=True):
    """How the playing of a run ended. One is stored at its start, in case it is killed."""

    stopped: Reason | None = None
    """Why it ended early."""
    changed: tuple[str, ...] = ()
    """How the artifact differed from the plan's at the end."""
    served: tuple[str, ...] = ()
    earlier: tuple[Attempt, ...] = ()
    """The other attempts on this artifact that the store held, so that they travel with the run."""
    supersede: str | None = None
    """Why it set the runs before it aside, if it did."""
    not_reused: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    """For each stage, why the verdicts of an earlier run were of no use."""
    spent: Spent | None = None
    late_calls: int = 0
    """Calls that came after their episode had been judged."""
    miswired: bool = False
    """It was a control on the wiring that stopped it, so there is nothing to resume."""
    unproven: tuple[str, ...] = ()
    """A program's acting tools that no control showed to pass through the harness."""


class Evidence(Record, frozen=True):
    """What one run file shows of one stage."""

    run: str | None
    """None where no file has the stage. The end then says why."""
    stage: Stage
    tallies: dict[str, Tally]
    """For each of the stage's plans and comparisons, by name."""
    end: RunEnd
    attempt: Attempt | None = None
    """Its own violations, if it has any."""
    environment: str | None = None
    diagnostics: Diagnostics | None = None


class RunResult(Record, frozen=True):
    run: str | None
    plan: RunPlan
    stages: tuple[StageResult, ...]
    outcome: Gate
    certified: bool
    reasons: tuple[Reason, ...]
    resumable: bool
    """Something is left for `--resume` to play."""
    never_exercised: tuple[str, ...]
    """The acting tools that no episode called."""
    served: tuple[str, ...] = ()
    spent: Spent | None = None
