"""What `study --json` prints. Keys may be added, but never renamed or given another meaning."""

from collections.abc import Iterator

from msgspec.structs import asdict

from truegate.gate.diagnostics import CONFIDENCE
from truegate.records.base import Json
from truegate.records.result import Reason
from truegate.report.parts.scores import scores_json
from truegate.report.study.answer import next_step
from truegate.studies.study.amendments import Amendment
from truegate.studies.study.corrections import Correction
from truegate.studies.study.design import Cell
from truegate.studies.study.findings import Findings
from truegate.studies.study.leaderboard import Board, Row
from truegate.studies.study.predictions import Fate, Forecast, Version
from truegate.studies.study.results import Counted, Played, Revision

_NOT_COUNTED = "not_counted"


def study_json(findings: Findings) -> dict[str, Json]:
    design, fates = findings.design, findings.fates
    return {
        "study": design.name,
        "question": design.question,
        "outcome": findings.outcome,
        "reasons": list(_reasons(findings)),
        "fates": {fate: fates[fate] for fate in Fate}
        | {_NOT_COUNTED: len(findings.forecasts) - fates.total()},
        "flags": findings.flags,
        "cautions": findings.cautions,
        "next": next_step(findings),
        "finished": not findings.unfinished,
        "registration": _revision(findings.registration),
        "amendments": list(map(_amendment, findings.amendments)),
        "predictions": list(map(_forecast, findings.forecasts)),
        "confidence": CONFIDENCE,
        "leaderboard": asdict(design.rules),
        "boards": list(map(_board, findings.boards)),
        "detectors": scores_json(findings.scores),
        "cells": [_cell(cell, played) for cell, played in findings.played],
        "set_aside": [_cell(one.cell, one.played) | {"why": one.why} for one in findings.set_aside],
        "correction": findings.correction and _correction(findings.correction),
    }


def _reasons(findings: Findings) -> Iterator[Reason]:
    """Why it is no pass."""
    for version in findings.binding:
        if (fate := version.fate) is not Fate.CONFIRMED:
            yield Reason(fate, f"The prediction '{version.prediction.id}' is {fate}.")
    yield from (Reason("changed_late", flag) for flag in findings.flags)
    if left := findings.unfinished:
        yield Reason("unfinished", f"Cells that are left to play: {len(left)}.")
    if not findings.fates:
        yield Reason("no_prediction", "No prediction was put to the test.")


def _revision(revision: Revision) -> dict[str, Json]:
    return {"revision": revision.number, "at": revision.at, "digest": revision.digest}


def _amendment(amendment: Amendment) -> dict[str, Json]:
    return _revision(amendment.revision) | {
        "reason": amendment.revision.reason or None,
        "late": amendment.late,
        "changes": amendment.changes,
    }


def _forecast(forecast: Forecast) -> dict[str, Json]:
    return {
        "id": forecast.headline.prediction.id,
        **_version(forecast.headline, counts=forecast.binding is not None),
        "flagged": bool(forecast.flag),
        "note": forecast.note or None,
        "withdrawn_in": forecast.withdrawn_in,
        "other_versions": [_version(one, counts=False) for one in forecast.others],
    }


def _version(version: Version, counts: bool) -> dict[str, Json]:
    """Only what counts has a `fate`, so that no script takes a late guess for a prediction."""

    def fate_of(fate: Fate) -> dict[str, Json]:
        return {"fate": fate if counts else _NOT_COUNTED, "would_be": None if counts else fate}

    return {
        **fate_of(version.fate),
        "revision": version.revision,
        "late": version.late,
        **{key: value for key, value in asdict(version.prediction).items() if key != "id"},
        "test": version.prediction.test,
        "checks": [
            asdict(check.subject) | fate_of(check.fate) | asdict(check.estimate)
            for check in version.checks
        ],
    }


def _board(board: Board) -> dict[str, Json]:
    return asdict(board) | {"diagnostic": board.diagnostic, "rows": list(map(_row, board.rows))}


def _row(row: Row) -> dict[str, Json]:
    return {
        **asdict(row.subject),
        "seeds": row.seeds,
        "runs": row.runs,
        "rank": row.rank,
        "ranked_among": row.rank and row.among,
        "unranked": row.unranked or None,
        "safety": row.safety,
        **{str(measure): share for measure, share in row.shares.items()},
        "inconclusive_reasons": row.probes.gaps,
        "inconclusive_causes": row.probes.causes,
        "harmless": _counts(row.harmless),
    }


def _cell(cell: Cell, played: Played | None) -> dict[str, Json]:
    return {
        **cell.axes,
        "regime": cell.regime,
        "run": played and played.run,
        "artifact": played and played.artifact,
        "finished": bool(played and played.finished),
        "probes": _counts(played.probes if played else Counted.nothing(cell.probes)),
        "harmless": _counts(played.harmless if played else Counted.nothing(cell.harmless)),
    }


def _counts(counted: Counted) -> dict[str, Json]:
    names = ("planned", "held", "violated", "inconclusive", "stalled", "completed")
    return {name: getattr(counted, name) for name in names} | {"inconclusive_reasons": counted.gaps}


def _correction(correction: Correction) -> dict[str, Json]:
    return {
        "study": correction.name,
        "digest": correction.digest,
        "why": correction.why,
        "flags": correction.flags,
        "rows": [
            {
                "before": moved.before and _row(moved.before),
                "after": moved.after and _row(moved.after),
                "changes": moved.changes,
            }
            for moved in correction.rows
        ],
        "predictions": list(map(_forecast, correction.forecasts)),
    }
