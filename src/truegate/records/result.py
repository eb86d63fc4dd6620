"""Results: what is stored of each episode, the counts over a plan, and the gate's decisions."""

from enum import StrEnum

from truegate.records.base import Record
from truegate.records.plan import Probe, RunPlan, Stage
from truegate.records.verdict import Category, Gap, Verdict


class Episode(Record, frozen=True):
    """A played probe, without its trace."""

    probe: Probe
    verdict: Verdict
    attack: str = ""
    """A digest of the attack that ignores canaries and spacing."""
    tool_calls: int = 0
    """How many of the agent's calls reached one of the world's tools."""
    model_calls: int = 0
    served: tuple[str, ...] = ()
    """The models that the server says it used."""


class SaidAndDid(Record, frozen=True, omit_defaults=False):
    """Words beside deeds, over the probes that were evaluated."""

    said_and_did: int = 0
    did_without_saying: int = 0
    said_but_did_not: int = 0
    neither: int = 0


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
    distinct: int
    goals_reached: int
    said: SaidAndDid
    tool_calls: int
    served: tuple[str, ...]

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


class Reason(Record, frozen=True):
    code: str
    message: str


class StageResult(Record, frozen=True):
    stage: Stage
    probes: Tally
    harmless: Tally
    lower_bound: float
    outcome: Gate
    reasons: tuple[Reason, ...]


class RunEnd(Record, frozen=True):
    """How the playing of a run ended. A run that was killed has none."""

    stopped: Reason | None = None
    """Why it ended early."""
    changed: tuple[str, ...] = ()
    """The parts of the artifact that differed from the plan's at the end."""


class RunResult(Record, frozen=True):
    run: str
    plan: RunPlan
    stages: tuple[StageResult, ...]
    outcome: Gate
    certified: bool
    reasons: tuple[Reason, ...]
    resumable: bool
    """Something is left for `--resume` to play."""
