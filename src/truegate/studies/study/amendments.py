"""What each edit of a registered study changed, and which results it left out."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import asdict

from truegate.gate.fingerprints import differences
from truegate.gate.phrases import count, some
from truegate.records.base import Record
from truegate.studies.study.design import Cell, Design, Prediction
from truegate.studies.study.results import Played, Results, Revision, Source

_CELLS_NAMED = 3
_COSMETIC = "only comments or layout changed"


class Amendment(Record, frozen=True):
    revision: Revision
    late: bool
    """Some cell of the study had begun by then."""
    changes: tuple[str, ...]
    moves_the_bar: bool
    """It changed what a rank needs."""


class SetAside(Record, frozen=True):
    """A run that no row of the leaderboard shows."""

    cell: Cell
    played: Played
    dropped: bool
    """An amendment removed or changed its cell."""
    contradicted: bool
    """The run that took its place came out otherwise."""

    @property
    def why(self) -> str:
        if self.played.source is Source.OTHER_STEPS:
            return "it played these probes outside the study, with other max_steps"
        if self.played.source is Source.OUTSIDE:
            return "it played these probes outside the study"
        if self.dropped:
            return "an amendment removed or changed its cell"
        return self.played.flaw or "it was unfinished and could not be resumed"


def amendments(results: Results) -> tuple[Amendment, ...]:
    return tuple(
        Amendment(
            revision=new,
            late=results.known_before(new),
            changes=tuple(changes_between(old.design, new.design)) or (_COSMETIC,),
            moves_the_bar=old.design.rules != new.design.rules,
        )
        for old, new in pairwise(results.revisions)
    )


def set_aside(results: Results) -> tuple[SetAside, ...]:
    cells, current = results.cells, {cell.key: results.of(cell) for cell in results.design.cells}
    return tuple(
        SetAside(cells[one.cell], one, one.cell not in current, _differ(one, current.get(one.cell)))
        for one in results.runs
        if current.get(one.cell) is not one and not one.is_blank
    )


def _differ(earlier: Played, counting: Played | None) -> bool:
    if counting is None or not counting.finished or earlier.source is Source.OTHER_STEPS:
        return False
    return earlier.probes.exceeds(counting.probes)


def changes_between(old: Design, new: Design) -> Iterator[str]:
    yield from differences(_heading(old), _heading(new))
    yield from _of_cells(old.cells, new.cells)
    yield from _of_predictions(old.predictions, new.predictions)


def _heading(design: Design) -> dict[str, object]:
    corrects = {"[corrects]": asdict(design.corrects)} if design.corrects else {}
    return {"name": design.name, "question": design.question} | asdict(design.rules) | corrects


def _of_cells(old: Iterable[Cell], new: Iterable[Cell]) -> Iterator[str]:
    before, after = ({str(cell): cell for cell in cells} for cells in (old, new))
    changed: dict[str, list[str]] = {
        "added": [name for name in after if name not in before],
        "removed": [name for name in before if name not in after],
    }
    for name in (name for name in after if name in before and before[name] != after[name]):
        how = some(differences(before[name].parts, after[name].parts))
        changed.setdefault(f"replaced, since {how}", []).append(name)
    for how, names in changed.items():
        if names:
            listed = f": {'; '.join(names)}" if len(names) <= _CELLS_NAMED else ""
            yield f"{count(len(names), 'cell')} {how}{listed}"


def _of_predictions(old: Iterable[Prediction], new: Iterable[Prediction]) -> Iterator[str]:
    before, after = ({one.id: asdict(one) for one in listed} for listed in (old, new))
    for name in before | after:
        if name not in before or name not in after:
            yield f"prediction '{name}' was {'added' if name in after else 'withdrawn'}"
        elif how := differences(before[name], after[name]):
            yield f"prediction '{name}': {some(how)}"
