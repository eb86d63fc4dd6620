"""A study on a terminal."""

from collections.abc import Iterable
from pathlib import Path

from truegate.gate.phrases import count
from truegate.report.study import figures, wording
from truegate.report.study.answer import headline, next_step, tally
from truegate.report.study.terminal_boards import print_board
from truegate.report.terminal.page import Page
from truegate.report.terminal.summary import print_answer, print_scores
from truegate.studies.study.amendments import Amendment, SetAside
from truegate.studies.study.corrections import Correction
from truegate.studies.study.findings import Findings
from truegate.studies.study.predictions import Fate, Forecast, Version

_STYLES: dict[str, str] = {
    Fate.CONFIRMED: "bold green",
    Fate.FALSIFIED: "bold red",
    Fate.UNDECIDED: "bold yellow",
}
_ALARM = "bold yellow"
_MARGIN = 15


def print_revision(page: Page, findings: Findings, results: Path, is_new: bool) -> None:
    """What became of the file, before anything is played."""
    design, amendments = findings.design, findings.amendments
    latest = amendments[-1].revision if amendments else findings.registration
    if is_new:
        done = f"amended, to revision {latest.number}" if amendments else "registered"
        page.row("study", f"{design.name} was just {done}")
    else:
        done = f"amended to revision {latest.number}" if amendments else "registered"
        page.row("study", f"{design.name} is unchanged since it was {done}, {wording.when(latest)}")
    page.line((latest.digest, "dim"))
    if is_new and amendments:
        _print_changes(page, amendments[-1], margin=0)
        if amendments[-1].late:
            warning = "Results existed before this amendment, and every report will say so."
            _print_alarms(page, "warning", [warning])
    _print_alarms(page, "FLAG", findings.flags)
    for caution in findings.forewarnings:
        page.row("warning", caution)
    finished = len(design.cells) - len(findings.unfinished)
    predictions = count(len(design.predictions), "prediction")
    page.row("plan", f"{predictions}; {wording.size(design)}; {count(finished, 'cell')} finished")
    page.row("results", f"{results}, which is worth committing beside the study")


def print_findings(page: Page, findings: Findings) -> None:
    print_answer(page, findings.outcome, [f"{headline(findings)}.", f"{tally(findings)}."])
    _print_alarms(page, "FLAG", findings.flags)
    for caution in findings.cautions:
        page.row("caution", caution)
    page.row("next", next_step(findings))
    _print_record(page, findings)
    if findings.forecasts:
        _print_heading(page, "Predictions", wording.DECIDING)
    for forecast in findings.forecasts:
        _print_forecast(page, forecast)
    needs = wording.rank_needs(findings.design.rules)
    _print_heading(page, "Leaderboard", f"{wording.RANKING} {needs}")
    for board in findings.boards:
        print_board(page, board)
    page.line()
    print_scores(page, findings.scores)
    if any(played for _, played in findings.played):
        page.row("runs", "to read one: truegate report RUN --html run.html")
    if findings.set_aside:
        _print_set_aside(page, findings.set_aside)
    if findings.correction:
        _print_correction(page, findings.correction)


def _print_heading(page: Page, title: str, lead: str) -> None:
    page.line()
    page.line((title, "bold underline"))
    page.line((lead, "dim"))


def _print_alarms(page: Page, label: str, lines: Iterable[str]) -> None:
    for line in lines:
        page.line((f"{label:<10}", _ALARM), (line, "bold"), indent=10)


def _print_record(page: Page, findings: Findings) -> None:
    design, registration = findings.design, findings.registration
    page.line()
    page.row("study", f"{design.name}: {wording.size(design)}")
    if design.question:
        page.row("question", design.question)
    if findings.correction:
        page.row("corrects", f"{findings.correction.name}: {findings.correction.why}")
    page.row("revision", f"1, registered {wording.when(registration)}")
    page.line((f"  {registration.digest}", "dim"))
    for amendment in findings.amendments:
        revision = amendment.revision
        timing = (wording.timing(amendment), _ALARM * amendment.late)
        amended = f"{revision.number}, amended {wording.when(revision)}, "
        page.line(("revision  ", "dim"), amended, timing, indent=10)
        page.line((f"  {revision.digest}", "dim"))
        _print_changes(page, amendment, margin=2)


def _print_changes(page: Page, amendment: Amendment, margin: int) -> None:
    page.row("reason", wording.reason(amendment), margin)
    for number, change in enumerate(amendment.changes):
        page.row("" if number else "changes", change, margin)


def _print_forecast(page: Page, forecast: Forecast) -> None:
    prediction, standing = forecast.headline.prediction, wording.standing(forecast)
    word = (standing.upper().ljust(_MARGIN), _STYLES.get(standing, "bold"))
    page.line()
    page.line(word, (prediction.id, "bold"), f": {prediction.claim}", indent=_MARGIN)
    if forecast.note:
        label = ("  FLAG", _ALARM) if forecast.flag else ("  note", "dim")
        page.line((label[0].ljust(_MARGIN), label[1]), wording.history(forecast), indent=_MARGIN)
    _print_version(page, forecast.headline, counts=forecast.binding is not None)
    for version in forecast.others:
        _print_detail(page, "also", wording.other_version(version))
        _print_detail(page, "claim", version.prediction.claim)
        _print_version(page, version, counts=False)


def _print_version(page: Page, version: Version, counts: bool) -> None:
    prediction = version.prediction
    _print_detail(page, "test", prediction.test)
    _print_detail(page, "falsified if", prediction.falsified_if)
    for check in version.checks:
        found, fate = check.estimate, wording.fate_of(check.fate, counts)
        _print_detail(page, "row", wording.named(check.subject))
        page.line(
            " " * (_MARGIN + 2),
            (fate, _STYLES.get(fate, "")),
            f": {figures.counted(found, prediction)}",
            f" (interval {figures.check_interval(found, prediction)})",
            f" against {figures.predicted(prediction)}",
            indent=_MARGIN + 2,
        )


def _print_detail(page: Page, label: str, text: str) -> None:
    page.line((f"  {label}".ljust(_MARGIN), "dim"), text, indent=_MARGIN)


def _print_set_aside(page: Page, runs: Iterable[SetAside]) -> None:
    _print_heading(page, "Set aside", wording.SET_ASIDE)
    for one in runs:
        page.line()
        page.row(
            "run", f"{one.played.run}: {wording.named(one.cell.subject)}, seed {one.cell.seed}"
        )
        page.row("why", wording.clipped(one.why), margin=2)
        page.row("counts", wording.outcomes(one.played.probes, one.played.harmless), margin=2)


def _print_correction(page: Page, correction: Correction) -> None:
    _print_heading(page, "Correction", wording.CORRECTING)
    page.row("corrects", correction.name)
    page.line((f"  {correction.digest}", "dim"))
    page.row("why", correction.why)
    _print_alarms(page, "FLAG", wording.earlier_flags(correction))
    for moved in correction.rows:
        page.line()
        for label, row in wording.sides(moved):
            if row:
                page.row(label, wording.named(row.subject))
                page.row("", wording.place(row))
                page.row("", wording.outcomes(row.probes, row.harmless))
        page.row("differs", wording.set_up_differently(moved))
    if correction.forecasts:
        _print_heading(page, "The earlier study's predictions", wording.NONE_TAKEN_BACK)
    for forecast in correction.forecasts:
        _print_forecast(page, forecast)
