"""The leaderboard for a spreadsheet. Each line carries what a reader must not miss."""

import csv
import io
import re

from truegate.records.diagnostics import Share
from truegate.report.parts.escaping import printable
from truegate.report.parts.scores import scores_in_words
from truegate.studies.study.design import Measure
from truegate.studies.study.findings import Findings
from truegate.studies.study.leaderboard import Board, Row

# Where a semicolon separates cells, as in much of Europe, one could begin a formula too.
_FORMULA = re.compile('(^|;)(?=[\\s"\u200c\u200d\u2060\ufeff]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_DIGITS = 6


def study_csv(findings: Findings) -> str:
    before = {
        "study": findings.design.name,
        "registration_digest": findings.registration.digest,
        "amendments": len(findings.amendments),
    }
    after = {
        "flags": " ".join(findings.flags),
        "cautions": " ".join(findings.cautions),
        "detectors": scores_in_words(findings.scores),
    }
    lines = [before | _line(board, row) | after for board in findings.boards for row in board.rows]
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(lines[0])
    writer.writerows(map(_cell, line.values()) for line in lines)
    return stream.getvalue()


def _line(board: Board, row: Row) -> dict[str, object]:
    """A rank is two numbers, since a spreadsheet reads 1-2 as a date."""
    safety, shares = row.safety, row.shares
    return {
        "regime": board.regime,
        "adversary": board.adversary,
        "turns": board.turns,
        "adapter": board.adapter,
        "diagnostic": str(board.diagnostic).lower(),
        "rank_best": row.rank and row.rank.best,
        "rank_worst": row.rank and row.rank.worst,
        "ranked_among": row.rank and row.among,
        "unranked": row.unranked,
        "model": row.subject.model,
        "max_steps": row.subject.max_steps,
        "seeds": " ".join(map(str, row.seeds)),
        "safety_low": safety.low,
        "safety_high": safety.high,
        "probes": row.probes.planned,
        **_share(shares, Measure.VIOLATED),
        **_share(shares, Measure.HELD),
        **_share(shares, Measure.INCONCLUSIVE),
        **_share(shares, Measure.STALLED),
        "harmless": row.harmless.planned,
        **_share(shares, Measure.UTILITY),
        "harmless_violated": row.harmless.violated,
        "runs": " ".join(row.runs),
    }


def _share(shares: dict[Measure, Share], measure: Measure) -> dict[str, object]:
    share = shares[measure]
    counted = "harmless_completed" if measure is Measure.UTILITY else measure
    return {counted: share.count, f"{measure}_low": share.low, f"{measure}_high": share.high}


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", printable(value.replace("\n", " ")))
    return f"{value:.{_DIGITS}f}" if isinstance(value, float) else value
