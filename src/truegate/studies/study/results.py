"""What is kept of a study: each revision of its design, and the counts of each run."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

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

    def exceeds(self, whole: "Counted") -> bool:
        """It has more of some outcome, and so can't be a part of the same result."""
        gaps = self.inconclusive - self.unplayed > whole.inconclusive
        return self.held > whole.held or self.violated > whole.violated or gaps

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


class Source(StrEnum):
    STUDY = "study"
    OUTSIDE = "outside"
    """The store held it: from a trial, another study, or results that were thrown away."""
    OTHER_STEPS = "other_steps"
    """The same, but with another step budget than the cell's."""


class Played(Record, frozen=True):
    """One run of a cell."""

    cell: str
    """Its key."""
    run: str
    since: int
    """How many revisions there were when it began."""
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
    ended: bool = False
    """Its counts are up to date, as they are not while it runs or after a kill."""
    source: Source = Source.STUDY
    weights: str = ""
    served: tuple[str, ...] = ()
    """What is known of the model behind the name."""

    @property
    def is_blank(self) -> bool:
        """No probe came to an end, so there is nothing to know."""
        return self.ended and self.probes.unplayed == self.probes.planned


class Results(Record, frozen=True):
    """Nothing is ever taken out of it."""

    revisions: tuple[Revision, ...] = ()
    runs: tuple[Played, ...] = ()
    """The latest last."""
    scorecards: tuple[Scorecard, ...] = ()
    corrected: "Results | None" = None
    """The study that this one corrects, so that the file can be read by itself."""

    @property
    def design(self) -> Design:
        return self.revisions[-1].design

    @property
    def cells(self) -> dict[str, Cell]:
        """Those of every revision, by key."""
        return {cell.key: cell for one in self.revisions for cell in one.design.cells}

    def of(self, cell: Cell) -> Played | None:
        """The run that counts. There are several only if one could not be resumed."""
        wanted = (cell.key, Source.STUDY)
        return next((one for one in reversed(self.runs) if (one.cell, one.source) == wanted), None)

    def is_finished(self, cell: Cell) -> bool:
        played = self.of(cell)
        return played is not None and played.finished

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
        """Whether the probes of these cells, or of any, had begun when the revision was made."""
        begun = [one.cell for one in self.runs if one.since < revision.number and not one.is_blank]
        if cells is None or not begun:
            return bool(begun)
        known = self.cells
        return not {known[key].ground for key in cells}.isdisjoint(known[k].ground for k in begun)
