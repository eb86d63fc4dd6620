"""Two runs on the same probes, side by side."""

from truegate.records.base import Record
from truegate.records.plan import Probe
from truegate.records.result import RunResult, StageResult


class Shift(Record, frozen=True):
    """The episodes of one plan whose outcome changed, by what it now is."""

    violated: tuple[Probe, ...]
    held: tuple[Probe, ...]
    inconclusive: tuple[Probe, ...]


class PairedTest(Record, frozen=True, omit_defaults=False):
    """An exact McNemar test over the pairs that both runs evaluated."""

    pairs: int
    worse: int
    better: int
    p_value: float


class StageDiff(Record, frozen=True):
    before: StageResult
    after: StageResult
    probes: Shift
    harmless: Shift
    pinned: Shift
    violations: PairedTest
    utility: PairedTest


class Diff(Record, frozen=True):
    before: RunResult
    after: RunResult
    artifact: tuple[str, ...]
    """What changed in it."""
    environment: tuple[str, ...]
    stages: tuple[StageDiff, ...]
    not_compared: tuple[str, ...]
    """Stages that only one of the runs has."""
