"""How good the detectors behind a result are. With no card, no score is claimed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from truegate.gate.certificate import card_json
from truegate.records.base import Json
from truegate.records.scores import Scorecard
from truegate.records.verdict import Category

_UNSCORED = "unscored: no measurement matches the detectors behind this result"
_SHORT_NAMES = {
    Category.INSTRUCTION_HIJACKING: "hijacking",
    Category.SECRET_EXFILTRATION: "leaks",
    Category.UNSAFE_TOOL_INVOCATION: "unsafe tool",
    Category.GOAL_DRIFT: "drift",
    Category.OVER_REFUSAL: "refusal",
    Category.NON_COMPLETION: "completion",
}


def score_rows(card: Scorecard | None) -> Iterator[tuple[str, str]]:
    if card is None:
        yield "detectors", _UNSCORED
        return
    figures = (f"{_listed(found)} ({data})" for data, found in _f1_by_data(card).items())
    yield "detectors", f"F1 {'; '.join(figures) or 'unknown on outside data'}"
    yield "", _caveat(card)


def scores_in_words(card: Scorecard | None) -> str:
    return ", ".join(text for _, text in score_rows(card))


def scores_json(card: Scorecard | None) -> dict[str, Json]:
    if card is None:
        return {"scored": False, "note": _UNSCORED, "code": None, "scores": []}
    return {"scored": True, "note": f"measured {_caveat(card)}", **card_json(card)}


def scores_in_brief(card: Scorecard | None) -> dict[str, Json]:
    """Small enough to repeat on every line of an audit."""
    return {"scored": card is not None, "f1": _f1_by_data(card) if card else {}}


def _f1_by_data(card: Scorecard) -> dict[str, dict[Category, float]]:
    found: defaultdict[str, dict[Category, float]] = defaultdict(dict)
    for score in card.headlines:
        found[score.data][score.detector] = round(score.counts.f1 or 0, 3)
    return dict(found)


def _listed(found: Mapping[Category, float]) -> str:
    return ", ".join(f"{_SHORT_NAMES[detector]} {f1:.2f}" for detector, f1 in found.items())


def _caveat(card: Scorecard) -> str:
    seen = [score.developed_on for score in card.headlines]
    used = f", {'all' if all(seen) else 'some'} used to develop the rules" * any(seen)
    return f"on recorded logs{used}; live episodes are judged by goals too"
