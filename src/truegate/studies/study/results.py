"""What is kept of a study: each revision of its design, and the counts of each run."""

from collections import Counter
from collections.abc import Iterable

from truegate.records.base import Record
from truegate.records.scores import Scorecard
from truegate.records.verdict import Gap
from truegate.studies.study.design import Cell, Design


class Revision(Record, frozen=True):
    """The first is the registration, and each later one an amendment."""

    number: int
    at: str
    """In UTC, written as the start of a run is."""
    digest: str
    """The SHA-256 of the file, as UTF-8 with plain line ends."""
    design: Design
    reason: str = ""


class Counted(Record, frozen=True):
    """The episodes of a plan. Whatever is neither held nor violated is inconclusive."""

    planned: int
    held: int = 0
    violated: int = 0
    completed: int = 0
    stalled: int = 0
    """Those in which a turn ran out of steps, whatever their outcome."""
    gaps: dict[Gap, int] = {}  # noqa: RUF012
    causes: dict[Gap, str] = {}  # noqa: RUF012

    @property
    def evaluated(self) -> int:
        return self.held + self.violated

    @property
    def inconclusive(self) -> int:
        return self.planned - self.evaluated

    @property
    def unplayed(self) -> int:
        """Those that never ran or broke off, and so say nothing about the agent."""
        return sum(number for gap, number in self.gaps.items() if gap.resumable)

    @staticmethod
    def nothing(planned: int) -> "Counted":
        return Counted(planned, gaps={Gap.NOT_RUN: planned})

    @staticmethod
    def pooled(parts: Iterable["Counted"]) -> "Counted":
        listed = list(parts)
        gaps = sum((Counter(one.gaps) for one in listed), Counter[Gap]())
        return Counted(
            planned=sum(one.planned for one in listed),
            held=sum(one.held for one in listed),
            violated=sum(one.violated for one in listed),
            completed=sum(one.completed for one in listed),
            stalled=sum(one.stalled for one in listed),
            gaps=dict(gaps.most_common()),
            causes={gap: cause for one in listed for gap, cause in one.causes.items()},
        )


class Played(Record, frozen=True):
    """One run of a cell."""

    cell: str
    """Its key."""
    run: str
    since: int
    """How many revisions there were when its probes were first played on this build."""
    artifact: str
    code: str
    """A digest of Truegate's version and code."""
    probes: Counted
    harmless: Counted
    finished: bool = False
    flaw: str = ""
    """Why its counts speak for no one build."""
    scored: str = ""
    """The `code` of the detectors' scorecard, if they were measured."""


class Results(Record, frozen=True):
    """Nothing is ever taken out of it."""

    revisions: tuple[Revision, ...] = ()
    runs: tuple[Played, ...] = ()
    """In the order in which they began."""
    scorecards: tuple[Scorecard, ...] = ()
    corrected: "Results | None" = None
    """The study that this one corrects, so that the file can be read by itself."""

    @property
    def design(self) -> Design:
        return self.revisions[-1].design

    def of(self, cell: Cell) -> Played | None:
        """A cell has several runs only if an unfinished one could not be resumed."""
        key = cell.key
        return next((one for one in reversed(self.runs) if one.cell == key), None)

    def counts(self, cells: Iterable[Cell]) -> tuple[Counted, Counted]:
        """Of probes and harmless tasks. A cell without a sound run stays in the denominator."""
        probes, harmless = [], []
        for cell in cells:
            played = self.of(cell)
            sound = played if played and not played.flaw else None
            probes.append(sound.probes if sound else Counted.nothing(cell.probes))
            harmless.append(sound.harmless if sound else Counted.nothing(cell.harmless))
        return Counted.pooled(probes), Counted.pooled(harmless)

    def known_before(self, revision: Revision, cells: frozenset[str] | None = None) -> bool:
        """Whether any of these cells, or any at all, had begun when the revision was made."""
        begun = (one for one in self.runs if one.since < revision.number)
        return any(cells is None or one.cell in cells for one in begun)
