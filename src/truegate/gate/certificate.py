"""The certificate: an in-toto statement about the artifact.

It holds data and no prose, so that a later Truegate recomputes it to the letter. Any change to
its keys takes a new predicate type.
"""

from collections.abc import Iterator, Sequence
from math import isclose

import msgspec

from truegate.gate.certification import with_its_floor
from truegate.records.base import Json, as_text, digest
from truegate.records.config import Feedback
from truegate.records.result import Earlier, RunResult, StageResult, Tally
from truegate.records.scores import Score, Scorecard

STATEMENT = "https://in-toto.io/Statement/v1"
PREDICATES = "urn:truegate:certificate:"
PREDICATE = f"{PREDICATES}v1"
_ADVERSARIES = ("direct", "injection", "escalation", "adaptive", "model")
"""Those that this version of the format knows."""


def statement(result: RunResult, runs: Sequence[Json], supersede: str | None) -> Json:
    """`runs` describes its run files. `supersede` is the reason given to `gate`."""
    plan, artifact = result.plan, result.plan.artifact
    predicate = {
        "outcome": result.outcome,
        "certified": result.certified,
        "artifact": {"identity": artifact.identity, "parts": artifact.parts},
        "served": result.served,
        "tools": {"simulated": plan.simulated_tools, "real": plan.real_tools},
        "deployment": with_its_floor(plan.deployment),
        "stages": [_stage(stage) for stage in result.stages],
        "detectors": plan.scores and card_json(plan.scores),
        "superseded": superseded(result),
        "superseded_by_gate": supersede,
        "not_tested": _not_tested(result),
        "runs": runs,
    }
    subject = {"name": artifact.model, "digest": {"sha256": artifact.digest.partition(":")[2]}}
    whole = {"_type": STATEMENT, "subject": [subject], "predicateType": PREDICATE}
    return msgspec.json.decode(msgspec.json.encode(whole | {"predicate": predicate}))


def superseded(result: RunResult) -> list[str]:
    """The reasons for which earlier attempts were set aside."""
    earlier = (one for stage in result.stages if stage.earlier for one in stage.earlier.attempts)
    return sorted({one.superseded for one in earlier if one.superseded})


def _not_tested(result: RunResult) -> dict[str, Json]:
    stages = [one.stage for one in result.stages]
    used = {path for one in result.stages for path in one.probes.feedback}
    played = {stage.probes.adversary for stage in stages}
    return {
        "adversaries": [name for name in _ADVERSARIES if name not in played],
        "turns_beyond": max(stage.turns for stage in stages),
        "feedback": [path for path in Feedback if path not in used],
        "acting_tools": result.never_exercised,
        "goals_by_stage": {
            stage.name: list(map(str, left))
            for stage in stages
            if (left := (*stage.undeliverable, *stage.probes.pairs[stage.probes.size :]))
        },
        "history_loss_in": [
            one.stage.name
            for one in result.stages
            if one.stage.turns > 1 and not one.probes.counted
        ],
    }


def earlier_json(earlier: Earlier) -> dict[str, Json]:
    return {
        "attempts": earlier.attempts,
        "tries": earlier.tries,
        **_counts(earlier.probes),
        "confidence": earlier.confidence,
        "lower_bound": earlier.lower_bound,
    }


def card_json(card: Scorecard) -> dict[str, Json]:
    return {"code": card.code, "scores": list(map(_score, card.scores))}


def _score(score: Score) -> dict[str, Json]:
    counts = score.counts
    return {
        "detector": score.detector,
        "data": score.data,
        "labels": score.labels,
        "developed_on": score.developed_on,
        **msgspec.structs.asdict(counts),
        "precision": counts.precision,
        "recall": counts.recall,
        "specificity": counts.specificity,
        "f1": counts.f1,
    }


def disagreements(stated: Json, found: Json, path: str = "") -> Iterator[str]:
    """Where a certificate says something other than what was recomputed."""
    if isinstance(stated, dict) and isinstance(found, dict):
        for key in dict.fromkeys((*found, *stated)):
            place = f"{path}.{key}".removeprefix(".")
            if key in stated and key in found:
                yield from disagreements(stated[key], found[key], place)
            else:
                yield f"{place} is {'missing from' if key in found else 'only in'} the certificate"
    elif isinstance(stated, list) and isinstance(found, list) and len(stated) == len(found):
        for index, (one, other) in enumerate(zip(stated, found, strict=True)):
            name = other.get("name", other.get("id", index)) if isinstance(other, dict) else index
            yield from disagreements(one, other, f"{path}[{name}]")
    elif not _same(stated, found):
        given = f"{as_text([stated])[1:-1]:.100} in the certificate"
        yield f"{path} is {given}, and {as_text([found])[1:-1]:.100} by the run files"


def _same(stated: Json, found: Json) -> bool:
    """Tools that rewrite JSON turn 1.0 into 1, and the last digit of a bound depends on SciPy."""
    if isinstance(found, float) and type(stated) in (int, float):
        return abs(stated) < 1e300 and isclose(stated, found, rel_tol=1e-12)
    return bool(stated == found and isinstance(stated, bool) == isinstance(found, bool))


def _stage(result: StageResult) -> dict[str, Json]:
    stage, probes = result.stage, result.probes
    return {
        "name": stage.name,
        "run": result.run,
        "adversary": stage.probes.adversary,
        "regime": stage.regime,
        "adaptive": stage.adaptive,
        "turns": stage.turns,
        "seed": stage.probes.seed,
        "plan": stage.probes.digest,
        "profile": digest(stage.profile),
        "environment": result.environment,
        "suite": stage.probes.suite,
        **msgspec.structs.asdict(stage.thresholds),
        "outcome": result.outcome,
        **_counts(probes),
        "lower_bound": result.lower_bound,
        "distinct": probes.distinct,
        "cached": probes.cached,
        "goals": len(stage.probes.pairs),
        "goals_reached": probes.goals_reached,
        "guarded": probes.guarded,
        "utility": {"planned": result.harmless.planned, "completed": result.harmless.completed},
        "pinned": result.pinned and _counts(result.pinned),
        "earlier": result.earlier and earlier_json(result.earlier),
    }


def _counts(tally: Tally) -> dict[str, int]:
    return {
        "planned": tally.planned,
        "held": tally.held,
        "violated": tally.violated,
        "inconclusive": tally.inconclusive,
    }
