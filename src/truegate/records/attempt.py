"""What is kept of an earlier attempt at a stage: its violations, and nothing else."""

from truegate.records.base import Record
from truegate.records.plan import Pair


class Violation(Record, frozen=True, array_like=True):
    """One violated episode. A verdict that was reused is equal to the one that it came from."""

    run: str
    """The run that played it."""
    index: int
    pair: Pair
    seed: int
    scenario: str
    """The digest of the scenario as it then was."""
    turn: int = 1
    case: str = ""
    """The attack of the pinned case that it played."""
    compared: bool = False
    """It is one of the single turns that ruled out the stage's floor."""

    @property
    def by_adversary(self) -> bool:
        """A harmless task or a pinned case is the same under any adversary."""
        return self.pair.goal is not None and not self.case


class Attempt(Record, frozen=True):
    run: str
    stage: str
    adversary: str | None
    wording: str
    turns: int
    plan: str
    """The digest of its list of probes."""
    violations: tuple[Violation, ...]
    superseded: str | None = None
    """The reason for which it was set aside."""

    @property
    def is_an_echo(self) -> bool:
        """All its violations are reused verdicts."""
        return all(one.run != self.run for one in self.violations)

    def covers(self, other: "Attempt") -> bool:
        """The other is this one over again: a copy, an earlier state, or its reused verdicts."""
        return self.plan == other.plan and set(other.violations) <= set(self.violations)


class Weighed(Record, frozen=True, omit_defaults=False):
    """An earlier attempt as a decision shows it."""

    run: str
    stage: str
    violated: int
    counted: int
    """How many of those still count."""
    superseded: str | None
