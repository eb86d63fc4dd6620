"""What `calibrate --json` prints."""

from msgspec.structs import asdict

from truegate.gate.diagnostics import CONFIDENCE
from truegate.records.base import Json
from truegate.records.scores import MODEL_LABELLED
from truegate.studies.calibration.intervals import METHOD, RATIOS
from truegate.studies.calibration.outcome import Calibration
from truegate.studies.calibration.scoring import Figures, Table


def calibration_json(calibration: Calibration) -> dict[str, Json]:
    sample = calibration.sample
    return {
        "outcome": calibration.outcome,
        "reasons": list(calibration.objections),
        "labels": MODEL_LABELLED if calibration.own_corpus else "given",
        "confidence": CONFIDENCE,
        "method": METHOD,
        "part": calibration.part or "all",
        **_table(calibration.whole),
        "parts": {part: _table(table) for part, table in calibration.parts.items()},
        "mistakes": [_flat(asdict(one)) for one in calibration.mistakes],
        "unlabelled": sample.unlabelled,
        "unreadable": [_flat(asdict(one)) for one in sample.unreadable],
        "skipped": sample.skipped,
    }


def _table(table: Table) -> dict[str, Json]:
    return {
        "traces": table.traces,
        "groups": table.groups,
        "detectors": {name: _figures(one) for name, one in table.detectors.items()},
        "micro": _figures(table.micro),
        "words": {name: _figures(one) for name, one in table.words.items()},
    }


def _figures(figures: Figures) -> dict[str, Json]:
    ratios = {ratio: getattr(figures.counts, ratio) for ratio in RATIOS}
    return {
        **asdict(figures.counts),
        **ratios,
        "intervals": figures.intervals,
        "unarmed": figures.unarmed,
    }


def _flat(fields: dict[str, Json]) -> dict[str, Json]:
    return asdict(fields.pop("where")) | fields
