"""The page of a study."""

import re
import shlex
from functools import partial
from pathlib import Path

from markupsafe import Markup

from truegate.gate.diagnostics import share
from truegate.report.html.charts import Point, interval, outcome_bar, safety_and_utility
from truegate.report.html.document import render
from truegate.report.parts.scores import scores_in_words
from truegate.report.study import answer, figures, wording
from truegate.studies.study.design import Measure, Prediction
from truegate.studies.study.estimates import Estimate
from truegate.studies.study.findings import Findings
from truegate.studies.study.leaderboard import Board, Row
from truegate.studies.study.predictions import Fate


def study_page(findings: Findings, go_on_command: str, store: Path | None) -> str:
    """A results file alone has no command to go on with, and the default store needs no name."""
    return render(
        "study.html",
        findings=findings,
        design=findings.design,
        headline=answer.headline(findings),
        next_step=answer.next_step(findings),
        go_on=go_on_command if findings.unfinished else "",
        fates=list(Fate),
        detectors=scores_in_words(findings.scores),
        figures=figures,
        wording=wording,
        typeset=_typeset,
        interval=interval,
        against_threshold=_against_threshold,
        bar=_bar,
        picture=_picture,
        to_read=partial(_to_read, store),
    )


def _typeset(figure: object) -> str:
    return re.sub(r"(?<=\d)-", "\N{EN DASH}", str(figure)).replace("-", "\N{MINUS SIGN}")


def _against_threshold(found: Estimate, prediction: Prediction) -> Markup:
    """It has no dot where the count is a range."""
    point = found.seen if found.least == found.most else None
    marks = figures.thresholds(prediction)
    return interval(found.low, found.high, point, marks=marks, signed=bool(prediction.minus))


def _bar(row: Row) -> Markup:
    return outcome_bar(row.probes.held, row.probes.violated, row.probes.inconclusive, compact=True)


def _picture(board: Board) -> Markup | None:
    if not any(map(figures.was_played, board.rows)):
        return None
    return safety_and_utility(list(map(_point, board.rows)))


def _point(row: Row) -> Point:
    """A row that was not played has no place in the picture, not even the worst."""
    label, shares = f"{row.subject.model}, max_steps {row.subject.max_steps}", row.shares
    if not figures.was_played(row):
        return Point(label, share(0, 0), share(0, 0), hollow=True)
    return Point(label, shares[Measure.HELD], shares[Measure.UTILITY], hollow=row.rank is None)


def _to_read(store: Path | None, run: str) -> str:
    elsewhere = ["--store", str(store)] if store else []
    return shlex.join(["truegate", "report", run, "--html", "run.html", *elsewhere])
