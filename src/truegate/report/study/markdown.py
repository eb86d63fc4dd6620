"""A study in Markdown, for a CI job's page or a repository."""

from collections.abc import Iterable, Iterator

from truegate.report.parts.escaping import as_code, as_table, as_words
from truegate.report.parts.scores import scores_in_words
from truegate.report.study import figures, wording
from truegate.report.study.answer import headline, next_step, tally
from truegate.studies.study.amendments import SetAside
from truegate.studies.study.corrections import Correction
from truegate.studies.study.findings import Findings
from truegate.studies.study.leaderboard import Board, Row
from truegate.studies.study.predictions import Forecast, Version


def study_markdown(findings: Findings) -> str:
    return "\n\n".join(filter(None, _blocks(findings))) + "\n"


def _blocks(findings: Findings) -> Iterator[str]:
    yield from _answer(findings)
    if findings.forecasts:
        yield from ("### Predictions", wording.DECIDING)
    for forecast in findings.forecasts:
        yield from _forecast(forecast)
    yield from ("### Leaderboard", f"{wording.RANKING} {wording.rank_needs(findings.design.rules)}")
    for board in findings.boards:
        yield from _board(board)
    yield f"**Detectors**: {as_words(scores_in_words(findings.scores))}"
    yield "To read a run: `truegate report RUN --html run.html`"
    if findings.set_aside:
        yield from ("### Set aside", wording.SET_ASIDE)
        yield as_table(("run", "cell", "why", "counts"), map(_set_aside, findings.set_aside))
    if findings.correction:
        yield from _correction(findings.correction)
    yield from ("### Registration", "\n".join(_record(findings)))


def _answer(findings: Findings) -> Iterator[str]:
    design = findings.design
    yield f"## Truegate study: {as_words(design.name)}"
    yield f"**{headline(findings)}.** {tally(findings)}."
    yield _flags(findings.flags)
    yield _listed((*(("Caution", one) for one in findings.cautions), ("Next", next_step(findings))))
    yield design.question and f"**Question**: {as_words(design.question)}"
    if correction := findings.correction:
        yield f"**It corrects** {as_words(correction.name)}: {as_words(correction.why)}"


def _flags(flags: Iterable[str]) -> str:
    return "\n>\n".join(f"> **Flag**: {as_words(flag)}" for flag in flags)


def _listed(pairs: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- **{label}**: {as_words(text)}" for label, text in pairs)


def _record(findings: Findings) -> Iterator[str]:
    first = findings.registration
    yield f"- **Registered** {as_words(wording.when(first))}: {as_code(first.digest)}"
    for amendment in findings.amendments:
        revision, timing = amendment.revision, wording.timing(amendment)
        amended = (
            f"{as_words(wording.when(revision))}, {f'**{timing}**' if amendment.late else timing}"
        )
        yield f"- **Revision {revision.number}**, {amended}: {as_code(revision.digest)}"
        yield f"  - Reason: {as_words(wording.reason(amendment))}"
        yield from (f"  - Change: {as_words(change)}" for change in amendment.changes)


def _forecast(forecast: Forecast) -> Iterator[str]:
    name = as_code(forecast.headline.prediction.id)
    yield f"#### {wording.standing(forecast).capitalize()}: {name}"
    if forecast.note:
        yield f"> **{'Flag' if forecast.flag else 'Note'}**: {wording.history(forecast)}"
    yield from _version(forecast.headline, counts=forecast.binding is not None)
    for version in forecast.others:
        yield f"*{wording.other_version(version)}*"
        yield from _version(version, counts=False)


def _version(version: Version, counts: bool) -> Iterator[str]:
    prediction = version.prediction
    words = _listed((("Claim", prediction.claim), ("Falsified if", prediction.falsified_if)))
    yield f"{words}\n- **Test**: {as_code(prediction.test)}"
    rows = (
        (
            as_words(wording.named(check.subject)),
            figures.counted(check.estimate, prediction),
            figures.check_interval(check.estimate, prediction),
            figures.predicted(prediction),
            wording.fate_of(check.fate, counts),
        )
        for check in version.checks
    )
    yield as_table(("row", "counted", "interval", "predicted", "fate"), rows)


def _board(board: Board) -> Iterator[str]:
    yield f"#### {as_words(wording.board_title(board).capitalize())}"
    if board.diagnostic:
        yield f"> **{wording.DIAGNOSTIC}**"
    columns = ("rank", "model", "max_steps", "safety", *wording.COLUMNS.values())
    yield as_table(columns, map(_row, board.rows, figures.safety_intervals(board)))
    yield "\n".join(map(_notes, board.rows))


def _row(row: Row, safety: str) -> tuple[object, ...]:
    found = row.shares
    shares = (found[measure] for measure in wording.COLUMNS)
    cells = (f"{one.count}/{one.of} ({figures.share_interval(one, row)})" for one in shares)
    return wording.rank(row), as_words(row.subject.model), row.subject.max_steps, safety, *cells


def _notes(row: Row) -> str:
    runs = ", ".join(f"run {as_code(run)}" for run in row.runs) or "not begun"
    name = f"Row {as_words(row.subject.model)}, max_steps {row.subject.max_steps}"
    notes = (f"\n  - **{label}**: {as_words(text)}" for label, text in wording.row_notes(row))
    return f"- {name}, {wording.seeds(row)}: {runs}{''.join(notes)}"


def _set_aside(one: SetAside) -> tuple[str, ...]:
    cell = f"{wording.named(one.cell.subject)}, seed {one.cell.seed}"
    counts = wording.outcomes(one.played.probes, one.played.harmless)
    return as_code(one.played.run), as_words(cell), as_words(wording.clipped(one.why)), counts


def _correction(correction: Correction) -> Iterator[str]:
    yield f"### Correction of {as_words(correction.name)}"
    yield _listed((("Why", correction.why), ("It was registered as", correction.digest)))
    yield _flags(wording.earlier_flags(correction))
    yield wording.CORRECTING
    rows = (
        (_side(moved.before), _side(moved.after), as_words(wording.set_up_differently(moved)))
        for moved in correction.rows
    )
    yield as_table(("before", "after", "what differs"), rows)
    if correction.forecasts:
        yield from ("### The earlier study's predictions", wording.NONE_TAKEN_BACK)
    for forecast in correction.forecasts:
        yield from _forecast(forecast)


def _side(row: Row | None) -> str:
    if row is None:
        return "no such row"
    name, place = as_words(wording.named(row.subject)), as_words(wording.place(row))
    return f"{name}: **{place}**. {wording.outcomes(row.probes, row.harmless)}"
