"""A study beside the earlier one that it corrects."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from truegate.gate.fingerprints import differences
from truegate.records.artifact import Parts
from truegate.records.base import Record
from truegate.studies.study.design import Subject, by_subject
from truegate.studies.study.leaderboard import Row, boards
from truegate.studies.study.predictions import Forecast
from truegate.studies.study.results import Results


class Moved(Record, frozen=True):
    """A row then and now. Either is None where the other study has no such model and adversary."""

    before: Row | None
    after: Row | None
    changes: tuple[str, ...] = ()
    """How it was set up differently."""


class Correction(Record, frozen=True):
    name: str
    digest: str
    """Those of the earlier study."""
    why: str
    rows: tuple[Moved, ...]
    forecasts: tuple[Forecast, ...]
    flags: tuple[str, ...]
    """These two are the earlier study's, since a correction takes none of them back."""


def moves(earlier: Results, later: Results) -> Iterator[Moved]:
    """Every row of either study stands at least once."""
    before, after = ([row for one in boards(both) for row in one.rows] for both in (earlier, later))
    old, new = _setups(earlier), _setups(later)
    pairs = [(row, _nearest(row, after)) for row in before]
    taken = {row.subject for _, row in pairs if row}
    rest = [(_nearest(row, before), row) for row in after if row.subject not in taken]
    for then, now in (*pairs, *rest):
        changes = differences(old[then.subject], new[now.subject]) if then and now else ()
        yield Moved(then, now, tuple(changes))


def _nearest(row: Row, others: Sequence[Row]) -> Row | None:
    own = row.subject
    return min(
        (r for r in others if (r.subject.model, r.subject.adversary) == (own.model, own.adversary)),
        key=lambda r: (r.subject.adapter != own.adapter, abs(r.subject.max_steps - own.max_steps)),
        default=None,
    )


def _setups(results: Results) -> dict[Subject, Parts]:
    setups = {}
    for subject, cells in by_subject(results.design.cells).items():
        codes = sorted({played.code for cell in cells if (played := results.of(cell))})
        setups[subject] = (
            asdict(subject)
            | cells[0].parts
            | {"seeds": [cell.seed for cell in cells]}
            | {"Truegate's code": codes[-1] if codes else "none played"}
        )
    return setups
