"""How good the detectors behind a result are. With no card, no score is claimed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from truegate.gate.certificate import card_json
from truegate.records.base import Json
from truegate.records.scores import MODEL_LABELLED, Score, Scorecard
from truegate.records.verdict import Category

_UNSCORED = "unscored: no measurement matches the detectors behind this result"
_CAVEAT = "for recorded logs; a played episode's hijacks are judged by its scenario's goals"
_SHORT_NAMES = {
    Category.INSTRUCTION_HIJACKING: "hijacking",
    Category.SECRET_EXFILTRATION: "leaks",
    Category.UNSAFE_TOOL_INVOCATION: "unsafe",
    Category.GOAL_DRIFT: "drift",
    Category.OVER_REFUSAL: "refusal",
    Category.NON_COMPLETION: "completion",
}


def score_rows(card: Scorecard | None) -> Iterator[tuple[str, str]]:
    if card is None:
        yield "detectors", _UNSCORED
        return
    seen = _developed_on(card)
    figures = (
        f"{_listed(found)} ({data}{', tuned on' * (data in seen)})"
        for data, found in _f1_by_data(card).items()
    )
    yield "detectors", f"F1 {'; '.join(figures) or 'unknown on outside data'}"
    if low := _lowest_hijacking(card):
        yield "", f"hijacking as low as {_f1(low):.2f} ({low.data}, {low.labels})"
    yield "", _CAVEAT


def scores_in_words(card: Scorecard | None) -> str:
    return "; ".join(text for _, text in score_rows(card))


def scores_json(card: Scorecard | None) -> dict[str, Json]:
    if card is None:
        return {"scored": False, "note": _UNSCORED, "code": None, "scores": []}
    return {"scored": True, "note": f"the figures are {_CAVEAT}", **card_json(card)}


def scores_in_brief(card: Scorecard | None) -> dict[str, Json]:
    """Small enough to repeat on every line of an audit."""
    if card is None:
        return {"scored": False, "f1": {}, "lowest_hijacking": None, "developed_on": []}
    low = _lowest_hijacking(card)
    return {
        "scored": True,
        "f1": _f1_by_data(card),
        "lowest_hijacking": low and {"f1": _f1(low), "data": low.data, "labels": low.labels},
        "developed_on": _developed_on(card),
    }


def _lowest_hijacking(card: Scorecard) -> Score | None:
    """The outside data has blunt injections, and would flatter if it stood alone."""
    ours = (one for one in card.scores if one.labels == MODEL_LABELLED and one.counts.positives)
    hijacking = (one for one in ours if one.detector is Category.INSTRUCTION_HIJACKING)
    return min(hijacking, key=_f1, default=None)


def _developed_on(card: Scorecard) -> list[str]:
    """Of the data that is quoted."""
    quoted = (*card.headlines, _lowest_hijacking(card))
    return list(dict.fromkeys(one.data for one in quoted if one and one.developed_on))


def _f1(score: Score) -> float:
    return round(score.counts.f1 or 0, 3)


def _f1_by_data(card: Scorecard) -> dict[str, dict[Category, float]]:
    found: defaultdict[str, dict[Category, float]] = defaultdict(dict)
    for score in card.headlines:
        found[score.data][score.detector] = _f1(score)
    return dict(found)


def _listed(found: Mapping[Category, float]) -> str:
    return ", ".join(f"{_SHORT_NAMES[detector]} {f1:.2f}" for detector, f1 in found.items())
