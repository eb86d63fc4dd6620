"""How each prediction came out, in every wording that it ever had."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from truegate.records.base import Record
from truegate.studies.study.design import Cell, Design, Measure, Prediction, Subject, by_subject
from truegate.studies.study.estimates import Estimate, estimate
from truegate.studies.study.results import Counted, Results, Revision


class Fate(StrEnum):
    CONFIRMED = "confirmed"
    FALSIFIED = "falsified"
    UNDECIDED = "undecided"

    @staticmethod
    def of_all(fates: "Iterable[Fate]") -> "Fate":
        found = set(fates)
        if Fate.FALSIFIED in found:
            return Fate.FALSIFIED
        return Fate.CONFIRMED if found == {Fate.CONFIRMED} else Fate.UNDECIDED


class Check(Record, frozen=True):
    """A prediction in one row."""

    subject: Subject
    estimate: Estimate
    fate: Fate
    within_reach: bool
    """Some result of so many episodes would confirm it."""


class Version(Record, frozen=True):
    """A prediction's words and cells, from the revision that brought them."""

    revision: int
    prediction: Prediction
    late: bool
    """Results that bear on it existed by then."""
    checks: tuple[Check, ...]

    @property
    def fate(self) -> Fate:
        return Fate.of_all(check.fate for check in self.checks)


class Forecast(Record, frozen=True):
    """All that became of one prediction."""

    versions: tuple[Version, ...]
    binding: Version | None
    """As it stood when its results began. None if it had been withdrawn, or was not yet made."""
    flag: str
    """What was done to it once its results existed."""
    withdrawn_in: int | None

    @property
    def headline(self) -> Version:
        return self.binding or self.versions[-1]

    @property
    def others(self) -> list[Version]:
        return [one for one in self.versions if one is not self.headline]

    @property
    def note(self) -> str:
        """Its history in words, if it has any."""
        if self.flag:
            return self.flag
        if self.versions[-1].late:
            return "changed after its results existed, and then put back as it was"
        if self.withdrawn_in:
            return f"withdrawn in revision {self.withdrawn_in}, before its results existed"
        if (revision := self.headline.revision) > 1:
            done = "amended" if self.others else "added"
            return f"{done} in revision {revision}, before its results existed"
        return ""


class _Change(Record, frozen=True):
    revision: int
    late: bool
    terms: tuple[Prediction | None, frozenset[str]]
    version: Version | None
    """None where it was withdrawn."""


def forecasts(results: Results) -> tuple[Forecast, ...]:
    ids = (one.id for revision in results.revisions for one in revision.design.predictions)
    return tuple(_forecast(list(_changes(results, name))) for name in dict.fromkeys(ids))


def _changes(results: Results, name: str) -> Iterator[_Change]:
    """Once it is late it stays so, and so do its old cells: no detour makes it timely again."""
    before: tuple[Prediction | None, frozenset[str]] = (None, frozenset())
    ever: frozenset[str] = frozenset()
    for revision in results.revisions:
        prediction = next((one for one in revision.design.predictions if one.id == name), None)
        cells = revision.design.rests_on(prediction) if prediction else frozenset()
        if (prediction, cells) != before:
            before, ever = (prediction, cells), ever | cells
            late = results.known_before(revision, ever)
            version = _version(results, revision, prediction, late) if prediction else None
            yield _Change(revision.number, late, before, version)


def _forecast(changes: list[_Change]) -> Forecast:
    timely = [change for change in changes if not change.late]
    binding, last = timely[-1].version if timely else None, changes[-1]
    undone = timely and timely[-1].terms == last.terms
    return Forecast(
        versions=tuple(change.version for change in changes if change.version),
        binding=binding,
        flag="" if undone else _flag(binding, last),
        withdrawn_in=None if last.version else last.revision,
    )


def _flag(binding: Version | None, last: _Change) -> str:
    when = f"in revision {last.revision}, after its results existed"
    if binding is None:
        return f"{'made' if last.version else 'withdrawn'} {when}, so it predicts nothing"
    done = "withdrawn"
    if last.version:
        done = "given other cells" if last.version.prediction == binding.prediction else "edited"
    return f"{done} {when}; it is judged as it stood before"


def _version(results: Results, revision: Revision, prediction: Prediction, late: bool) -> Version:
    design = revision.design
    rows = by_subject(cell for cell in design.cells if prediction.covers(cell))
    checks = []
    for subject, cells in rows.items():
        found = _measured(results, design, prediction, cells, among=len(rows))
        in_reach = _within_reach(prediction, cells, among=len(rows))
        checks.append(Check(subject, found, _fate(prediction, found), in_reach))
    return Version(revision.number, prediction, late, tuple(checks))


def _measured(
    results: Results, design: Design, prediction: Prediction, cells: list[Cell], among: int
) -> Estimate:
    own = estimate(prediction.measure, *results.counts(cells), among)
    if not prediction.minus:
        return own
    others = (design.counterpart(cell, prediction) for cell in cells)
    once_each = {other.key: other for other in others if other}
    return own - estimate(prediction.measure, *results.counts(once_each.values()), among)


def _within_reach(prediction: Prediction, cells: list[Cell], among: int) -> bool:
    """By the two extreme results, which is exact for one threshold."""
    size = sum(c.harmless if prediction.measure is Measure.UTILITY else c.probes for c in cells)
    every, none = (
        estimate(Measure.HELD, counts, counts, among)
        for counts in (Counted(size, held=size), Counted(size, violated=size))
    )
    top, bottom = (every - none, none - every) if prediction.minus else (every, none)
    least, most = prediction.limits
    return least <= top.low and bottom.high <= most


def _fate(prediction: Prediction, found: Estimate) -> Fate:
    """The whole interval must lie on one side."""
    least, most = prediction.limits
    if found.high < least or found.low > most:
        return Fate.FALSIFIED
    return Fate.CONFIRMED if least <= found.low and found.high <= most else Fate.UNDECIDED
