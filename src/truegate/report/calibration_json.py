"""What `calibrate --json` prints."""

from msgspec.structs import asdict

from truegate.records.base import Json
from truegate.records.scores import MODEL_LABELLED
from truegate.report.terminal.calibration import INTERVALS
from truegate.studies.calibration import Calibration
from truegate.studies.intervals import RATIOS
from truegate.studies.scoring import Figures, Table


def calibration_json(calibration: Calibration) -> dict[str, Json]:
    sample = calibration.sample
    return {
        "outcome": calibration.outcome,
        "reasons": list(calibration.objections),
        "labels": MODEL_LABELLED if calibration.own_corpus else "given",
        "intervals": INTERVALS,
        "part": calibration.part or "all",
        **_table(calibration.whole),
        "parts": {part: _table(table) for part, table in calibration.parts.items()},
        "misses": [_flat(asdict(miss)) for miss in calibration.misses],
        "unlabelled": sample.unlabelled,
        "unreadable": [_flat(asdict(one)) for one in sample.unreadable],
        "no_logs": sample.no_logs,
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
