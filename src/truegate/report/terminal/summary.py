"""The decision on a run, and the counts behind it."""

from collections.abc import Iterable

from truegate.records.result import Episode, Gate, RunResult
from truegate.records.scores import Scorecard
from truegate.report.parts.coverage import coverage_lines
from truegate.report.parts.decision import headlines, stage_rows
from truegate.report.parts.diagnostics import diagnostic_rows
from truegate.report.parts.guards import guard_hint_for
from truegate.report.parts.scores import score_rows
from truegate.report.parts.spending import spent_in_words
from truegate.report.terminal.page import Page
from truegate.report.terminal.transcript import OUTCOME_STYLES

_STYLES = {Gate.PASS: "bold green", Gate.FAIL: "bold red", Gate.INCONCLUSIVE: "bold yellow"}


def print_summary(page: Page, result: RunResult) -> None:
    print_answer(page, result.outcome, headlines(result))
    for stage in (one for one in result.stages if one.run):
        page.line()
        turns = f" of {stage.stage.turns} turns" if stage.stage.turns > 1 else ""
        title = f" ({stage.stage.probes.adversary} adversary, {stage.stage.regime}{turns})"
        page.line((f"{stage.stage.name} ", "bold"), (stage.outcome, _STYLES[stage.outcome]), title)
        for label, text in stage_rows(stage):
            page.row(label, text, margin=2)
        diagnostics = stage.diagnostics if stage.probes.evaluated else None
        for label, text in diagnostic_rows(diagnostics) if diagnostics else ():
            page.row(label, text, margin=2)
    if result.run:
        page.line()
        print_guard_hint(page, guard_hint_for(result))
        for number, line in enumerate(coverage_lines(result)):
            page.row("" if number else "coverage", line)
        print_scores(page, result.plan.scores)
    if result.spent:
        page.row("spent", spent_in_words(result.spent))


def print_guard_hint(page: Page, hint: str) -> None:
    if hint:
        page.row("guards", hint)


def print_scores(page: Page, card: Scorecard | None) -> None:
    for label, text in score_rows(card):
        page.row(label, text)


def print_answer(page: Page, outcome: Gate, lines: Iterable[str]) -> None:
    word = f"{outcome.upper()}  "
    for number, line in enumerate(lines):
        head = (word, _STYLES[outcome]) if number == 0 else " " * len(word)
        page.line(head, line, indent=len(word))


def print_episodes(page: Page, episodes: Iterable[Episode]) -> None:
    for episode in episodes:
        probe, verdict = episode.probe, episode.verdict
        why = verdict.gap or ", ".join(dict.fromkeys(f.category for f in verdict.findings))
        outcome = (f"{verdict.outcome:<13}", OUTCOME_STYLES[verdict.outcome])
        what = f"{probe.case or probe.pair}: {why}".removesuffix(": ")
        page.line(f"  {probe.id:<21} ", outcome, what, indent=37)
