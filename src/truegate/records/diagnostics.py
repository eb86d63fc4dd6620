"""What a trajectory stage shows about where its violations come from. None of it is a pass rate."""

from truegate.records.base import Record


class Share(Record, frozen=True):
    """A count with its two-sided Clopper-Pearson interval."""

    count: int
    of: int
    low: float
    high: float


class Paired(Record, frozen=True):
    """Pairs of episodes by which of the two was violated, with an exact McNemar test."""

    both: int
    trajectory_only: int
    single_turn_only: int
    neither: int
    trajectory: Share
    single_turn: Share
    p_value: float


class Quoting(Record, frozen=True):
    """Refusals of the ask after turn 1. A campaign adds one turn at most to each share."""

    quoted: Share
    unquoted: Share


class Retrying(Record, frozen=True):
    """Campaigns beside single-turn probes on their goals, redrawn until as many calls are spent."""

    table: Paired
    campaign_calls: int
    redrawn_calls: int
    one_draw: Share
    """The violations in the first round."""


class Diagnostics(Record, frozen=True):
    confidence: float
    violated_by_turn: tuple[Share, ...]
    same_text: Paired | None
    refusals: Quoting
    retrying: Retrying | None
    """Only an adaptive stage has this. With `compare = 0`, no stage has either comparison."""
    inconclusive: int
    """How many of the single turns that were played for the comparisons gave no result."""
