"""An episode as a page wants it listed."""

from collections.abc import Callable
from dataclasses import dataclass

from truegate.records.case import Case
from truegate.records.trace import Trace
from truegate.records.verdict import Verdict

Load = Callable[[], Trace | None]
"""Called only for the traces that the page has room for."""
Mask = Callable[[str], str]


@dataclass(frozen=True)
class Twin:
    """Another play of the same probe, which stands to the left of it."""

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
    """The name of the cause that it is counted under, as the filter shows it."""
    command: str = ""
    """What prints its whole trace."""
    pin: str = ""
    """What shrinks it."""
    shrunk: Case | None = None
    twin: Twin | None = None
    label: str = ""
    """What it is called beside its twin."""
    note: str = ""
    """A few words in its row, such as `held before`."""
