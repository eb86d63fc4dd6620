"""Reading a study file."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import replace

from truegate.config.reading import TABLES, Document
from truegate.config.settings import Fields, Readers, read_all, read_path
from truegate.sources.lenient_json import mended
from truegate.sources.node import ABSENT, Node
from truegate.sources.text import read_text
from truegate.sources.toml import read_toml
from truegate.studies.study.design import AXES, Corrects, Design, Measure, Prediction, Rules, Value
from truegate.studies.study.ledger import read_results, results_beside
from truegate.studies.study.matrix import Setup, read_matrix
from truegate.studies.study.results import Results

_KEYS = ("version", "name", "question", "matrix", "prediction", "leaderboard", "corrects")
_LIMITS = ("at_least", "at_most")
_PREDICTION = ("id", "claim", "measure", "where", "minus", *_LIMITS, "falsified_if")
_RULES: Readers = {
    "min_probes": lambda node: node.integer(5),
    "min_evaluated": lambda node: node.number(0.5, 1),
    "min_utility": lambda node: node.number(0.1, 1),
}


@dataclass(frozen=True)
class Study:
    design: Design
    digest: str
    setups: list[Setup]
    corrected: Results | None


def read_study(path: Path) -> Study:
    text, root = read_text(path), read_toml(path, "the study")
    fields = root.versioned_fields((*_KEYS, *TABLES))
    document = Document({k: fields[k] for k in TABLES if k in fields}, path.parent, path)
    setups = read_matrix(document, root.required("matrix"))
    rules = Rules(**read_all(fields.get("leaderboard", ABSENT).fields(_RULES), _RULES))
    corrects, corrected = _corrects(fields, path)
    design = Design(
        name=fields["name"].filled_text() if "name" in fields else _name_of(path),
        question=fields["question"].text().strip() if "question" in fields else "",
        cells=tuple(setup.cell for setup in setups),
        predictions=(),
        rules=rules,
        corrects=corrects,
    )
    predictions: dict[str, Prediction] = {}
    for table in fields.get("prediction", ABSENT).items():
        prediction = _prediction(table, design)
        if predictions.setdefault(prediction.id, prediction) is not prediction:
            raise table.error(f"two predictions have the id '{prediction.id}'", "Rename one.")
    return Study(
        design=replace(design, predictions=tuple(predictions.values())),
        digest=f"sha256:{hashlib.sha256(text.encode()).hexdigest()}",
        setups=setups,
        corrected=corrected,
    )


def _name_of(path: Path) -> str:
    """A file's name may have its accents apart, or be no UTF-8."""
    return normalize("NFC", mended(path.stem))


def _prediction(table: Node, design: Design) -> Prediction:
    fields = table.fields(_PREDICTION)
    where, minus = (fields.get(key, ABSENT).fields(AXES, "axis") for key in ("where", "minus"))
    prediction = Prediction(
        id=table.required("id").filled_text().strip(),
        claim=table.required("claim").filled_text().strip(),
        falsified_if=table.required("falsified_if").filled_text().strip(),
        measure=Measure(table.required("measure").choice(list(Measure), "measure")),
        where={k: tuple(_value(one, k, design) for one in v.listed()) for k, v in where.items()},
        minus={axis: _value(node, axis, design) for axis, node in minus.items()},
        **_limits(table, fields, least=-1 if minus else 0),
    )
    covered = [cell for cell in design.cells if prediction.covers(cell)]
    if not covered:
        raise fields["where"].error("no cell has all of these values", "Mend it, or the matrix.")
    for cell in covered if minus else ():
        other = design.counterpart(cell, prediction)
        if other is None or prediction.covers(other):
            cause = "has no counterpart in the matrix" if other is None else "stands on both sides"
            remedy = "Narrow 'where' to the rows from which the others are taken away."
            raise fields["minus"].error(f"the cell '{cell}' {cause}", remedy)
    return prediction


def _value(node: Node, axis: str, design: Design) -> Value:
    known = {str(cell.axes[axis]): cell.axes[axis] for cell in design.cells}
    value = known[node.choice(known, axis)]
    return value if isinstance(value, int) else str(value)


def _limits(table: Node, fields: Fields, least: int) -> dict[str, float]:
    limits = {key: float(fields[key].number(least, 1)) for key in _LIMITS if key in fields}
    low, high = limits.get("at_least", least), limits.get("at_most", 1)
    if not limits:
        raise table.error("this prediction has no threshold", "Add 'at_least' or 'at_most'.")
    if (low, high) == (least, 1):
        raise table.error("no result could falsify this prediction", "Give a stricter threshold.")
    if low >= high:
        remedy = "Leave room for a sample's interval, as in at_most = 0.05 for 'never'."
        raise table.error("no result could confirm this prediction", remedy)
    return limits


def _corrects(fields: Fields, path: Path) -> tuple[Corrects | None, Results | None]:
    if (table := fields.get("corrects")) is None:
        return None, None
    table.fields(("study", "why"))
    why, named = table.required("why").filled_text().strip(), table.required("study")
    earlier = path.parent / read_path(named)
    if earlier.name and earlier.suffix.lower() != ".json":
        earlier = results_beside(earlier)
    if earlier.resolve() == results_beside(path).resolve():
        raise named.error("a study can't correct itself", "Edit it, which amends it.")
    if not earlier.exists():
        raise named.error(f"there are no results at {earlier}", "Name the earlier study's file.")
    results = replace(read_results(earlier), corrected=None)
    return Corrects(results.revisions[0].digest, why), results
