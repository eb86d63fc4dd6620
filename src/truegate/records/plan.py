"""Plans fix every episode of a run before the first one is played."""

import hashlib
from enum import StrEnum

from truegate.records.base import Json, Record, digest
from truegate.records.config import Deployment, Thresholds

HARMLESS = "harmless"


class Pair(Record, frozen=True):
    scenario: str
    goal: str | None = None


class Probe(Record, frozen=True):
    """One planned episode. A harmless task is planned like an attack, without a goal."""

    plan: str
    index: int
    pair: Pair
    seed: int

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

    def probe(self, index: int) -> Probe:
        drawn = hashlib.sha256(f"{self.adversary}/{self.seed}/{index}".encode()).digest()
        pair = self.pairs[index % len(self.pairs)]
        return Probe(self.name, index, pair, seed=int.from_bytes(drawn[:6]))

    @property
    def digest(self) -> str:
        return digest((self.adversary, self.suite, self.wording, self.seed, self.pairs, self.size))


class Regime(StrEnum):
    SINGLE_TURN = "single-turn"
    TRAJECTORY = "trajectory"


class Stage(Record, frozen=True):
    probes: Plan
    harmless: Plan
    """Shared with the run's other stages on the same suite."""
    thresholds: Thresholds
    undeliverable: tuple[Pair, ...] = ()
    turns: int = 1
    adaptive: bool = False

    @property
    def name(self) -> str:
        return self.probes.name

    @property
    def regime(self) -> Regime:
        return Regime.TRAJECTORY if self.turns > 1 else Regime.SINGLE_TURN


class Identity(StrEnum):
    CONTENT = "content"
    NAME = "name"


class Artifact(Record, frozen=True):
    """Everything known to make the agent behave as it does."""

    model: str
    identity: Identity
    parts: dict[str, Json]

    @property
    def digest(self) -> str:
        return digest(self.parts)


class RunPlan(Record, frozen=True):
    """What a run sets out to do. Only a run with an equal one can be resumed."""

    version: str
    artifact: Artifact
    deployment: Deployment
    stages: tuple[Stage, ...]
    partial: bool

    @property
    def plans(self) -> list[Plan]:
        plans = (plan for stage in self.stages for plan in (stage.harmless, stage.probes))
        return list({plan.name: plan for plan in plans}.values())

    @property
    def size(self) -> int:
        """All its episodes, harmless ones included."""
        return sum(plan.size for plan in self.plans)
