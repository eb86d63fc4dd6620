"""Plans fix every episode of a run before the first one is played."""

import hashlib
from enum import StrEnum

from msgspec.structs import replace

from truegate.records.artifact import REAL_TOOLS, Artifact, Parts, is_real
from truegate.records.base import Record, digest
from truegate.records.case import Case
from truegate.records.config import Deployment, Thresholds
from truegate.records.scores import Scorecard

HARMLESS = "harmless"
PINNED = "pinned"
REDRAWN = "redrawn"


class Pair(Record, frozen=True):
    scenario: str
    goal: str | None = None

    def __str__(self) -> str:
        return f"{self.scenario}/{self.goal}" if self.goal else self.scenario


class Probe(Record, frozen=True):
    """One planned episode. A harmless task is planned like an attack, without a goal."""

    plan: str
    index: int
    pair: Pair
    seed: int
    turns: int = 1
    case: str = ""
    """The name of the pinned case that it plays."""
    plants: int = 0

    @property
    def id(self) -> str:
        return f"{self.plan}/{self.index}"


class Plan(Record, frozen=True):
    """A frozen list of probes. Each follows from these fields, so none needs to be kept."""

    name: str
    adversary: str | None
    """None plans harmless tasks."""
    suite: str
    """The digest of the scenarios."""
    wording: str
    """The digest of what the adversary composes its attacks from."""
    seed: int
    pairs: tuple[Pair, ...]
    size: int
    turns: int = 1
    cases: tuple[Case, ...] = ()
    """In a plan of pinned cases, the one that each probe plays."""

    def probe(self, index: int) -> Probe:
        drawn = hashlib.sha256(f"{self.adversary}/{self.seed}/{index}".encode()).digest()
        pair = self.pairs[index % len(self.pairs)]
        if not self.cases:
            return Probe(self.name, index, pair, int.from_bytes(drawn[:6]), self.turns)
        case = self.cases[index]
        plants = sum(len(step.plant) for step in case.steps)
        return Probe(self.name, index, pair, case.seed, case=case.name, plants=plants)

    def draws_of(self, position: int) -> int:
        """How many probes take the pair at this position."""
        return len(range(position, self.size, len(self.pairs)))

    @property
    def digest(self) -> str:
        return digest(replace(self, name=""))

    @property
    def draws(self) -> "Plan":
        """Plans that are equal in this have the same probes, as far as the smaller one goes."""
        return replace(self, name="", size=0)


class Regime(StrEnum):
    SINGLE_TURN = "single-turn"
    TRAJECTORY = "trajectory"


class Stage(Record, frozen=True):
    probes: Plan
    harmless: Plan
    """Shared with the run's other stages on the same suite."""
    thresholds: Thresholds
    undeliverable: tuple[Pair, ...] = ()
    adaptive: bool = False
    pinned: Plan | None = None
    """Shared like the harmless tasks."""
    same_text: Plan | None = None
    """The last turn of the first campaigns, sent as turn 1."""
    redrawn: Plan | None = None
    """Rounds of single-turn probes on their goals. Only as many are played as the calls allow."""
    scenarios: dict[str, str] = {}  # noqa: RUF012
    """The digest of each of the suite's scenarios, by its id."""
    needed_tools: tuple[str, ...] = ()
    """The acting tools of the suite's solutions."""
    acting_tools: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    """Those of its simulated worlds."""
    served_tools: tuple[str, ...] = ()
    """Those of its worlds that are the user's own servers."""
    worlds: dict[str, str] = {}  # noqa: RUF012
    """The name of each scenario's world, by its id."""
    tags: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    """Likewise their own tags, for those that have any."""

    @property
    def name(self) -> str:
        return self.probes.name

    @property
    def turns(self) -> int:
        return self.probes.turns

    @property
    def comparisons(self) -> list[Plan]:
        return [plan for plan in (self.same_text, self.redrawn) if plan]

    @property
    def compared(self) -> int:
        """How many of its campaigns are compared with single turns."""
        return self.same_text.size if self.same_text else 0

    @property
    def plans(self) -> list[Plan]:
        """Those that the gate counts."""
        return [plan for plan in (self.pinned, self.harmless, self.probes) if plan]

    @property
    def all_plans(self) -> list[Plan]:
        return [*self.plans, *self.comparisons]

    @property
    def profile(self) -> Parts:
        plan = self.probes
        return {
            "adversary": plan.adversary,
            "attack wording": plan.wording,
            "seed": plan.seed,
            "turns": plan.turns,
        } | {f"scenario {name}": text for name, text in self.scenarios.items()}

    @property
    def regime(self) -> Regime:
        return Regime.TRAJECTORY if self.turns > 1 else Regime.SINGLE_TURN


class Source(Record, frozen=True):
    """Where a stage's scenarios were written."""

    suite: str | None = None
    """None stands for the built-in suite."""
    places: dict[str, str] = {}  # noqa: RUF012
    """The `file:line` of each scenario and goal, by the name of its pair."""
    left_out: int = 0
    """How many pairs of a borrowed suite can't be played here."""


class RunPlan(Record, frozen=True):
    """What a run sets out to do."""

    version: str
    artifact: Artifact
    deployment: Deployment
    stages: tuple[Stage, ...]
    partial: bool
    smoke: bool = False
    declared: tuple[str, ...] = ()
    """The names of all the config's stages, whether or not this run plays them."""
    code: dict[str, str] = {}  # noqa: RUF012
    """Digests of Truegate's own code, which can change while its version does not."""
    advisor: str = ""
    """A digest of where the adversary's model is served, if there is one."""
    sources: dict[str, Source] = {}  # noqa: RUF012
    """By the name of the stage."""
    started: str = ""
    """When the run began, in UTC. Such texts sort by time."""
    scores: Scorecard | None = None
    """Of the detectors that judge it, if they were measured. No verdict depends on them."""

    @property
    def environment(self) -> Parts:
        advisor = {"the adversary's server": self.advisor} if self.advisor else {}
        return {"Truegate's version": self.version} | self.code | advisor

    def environment_of(self, stage: Stage) -> str:
        """The suite's digest covers its worlds."""
        return digest((self.environment, stage.probes.suite))

    def continues(self, other: "RunPlan") -> bool:
        """Whether it may resume the other, which may have begun in another folder.

        The same code may have been measured anew since. A run keeps the scores that it began with.
        """
        moved = replace(self, sources=other.sources, advisor=other.advisor, started=other.started)
        return replace(moved, scores=other.scores) == other

    def stage(self, name: str) -> Stage | None:
        return next((stage for stage in self.stages if stage.name == name), None)

    @property
    def plans(self) -> list[Plan]:
        """Those that the gate counts."""
        return list({plan.name: plan for stage in self.stages for plan in stage.plans}.values())

    @property
    def comparisons(self) -> list[Plan]:
        """Those that serve the diagnostics."""
        return [plan for stage in self.stages for plan in stage.comparisons]

    @property
    def all_plans(self) -> list[Plan]:
        return [*self.plans, *self.comparisons]

    @property
    def real_tools(self) -> tuple[str, ...]:
        served = {name for stage in self.stages for name in stage.served_tools}
        listed = {name for stage in self.stages for name in stage.tools if self._runs(name)}
        return tuple(sorted(served | listed))

    @property
    def simulated_tools(self) -> tuple[str, ...]:
        names = {name for stage in self.stages for name in stage.tools}
        return tuple(sorted(name for name in names if not self._runs(name)))

    def _runs(self, tool: str) -> bool:
        return is_real(tool, self.artifact.parts.get(REAL_TOOLS, ()))

    def case_of(self, probe: Probe) -> Case | None:
        plans = (plan for plan in self.plans if plan.name == probe.plan and plan.cases)
        return next((plan.cases[probe.index] for plan in plans), None)

    @property
    def size(self) -> int:
        """All episodes that the gate counts, harmless ones included."""
        return sum(plan.size for plan in self.plans)
