"""An episode as a page wants it listed."""

from collections.abc import Callable
from dataclasses import dataclass

from truegate.records.case import Case
from truegate.records.trace import Trace
from truegate.records.verdict import Verdict

Load = Callable[[], Trace | None]
"""Called only for the traces that the page has room for."""


@dataclass(frozen=True)
class Twin:
    """Another play of the same probe."""

    label: str
    verdict: Verdict
    load: Load


@dataclass(frozen=True)
class Shown:
    key: str
    """Unique on the page. For a run, it is the probe's id."""
    group: str
    """Its stage, or its file."""
    scenario: str
    verdict: Verdict
    load: Load
    goal: str | None = None
    cause: str = ""
    """What it is counted under, as the filter shows it. The default is its gap, if it has one."""
    command: str = ""
    """What prints its whole trace."""
    replay: str = ""
    """What plays it again."""
    pin: str = ""
    """What shrinks it."""
    shrunk: Case | Twin | None = None
    """The case that was shrunk from it, or a play of that case. It stands to the right."""
    twin: Twin | None = None
    """It stands to the left."""
    label: str = "Original"
    """What it is called beside another."""
    note: str = ""
    """A few words in its row, such as `held before`."""

    @property
    def counted_under(self) -> str:
        return self.cause or self.verdict.gap or ""
