"""What `--json` prints. Keys may be added here, but never renamed or given another meaning."""

import json
from pathlib import Path

import msgspec

from truegate.gate.certificate import earlier_json
from truegate.gate.certification import with_its_floor
from truegate.gate.coverage import whole
from truegate.records.base import Json, digest
from truegate.records.plan import Stage
from truegate.records.result import Episode, Gate, Reason, RunResult, StageResult, Tally
from truegate.records.trace import Trace
from truegate.report.parts.coverage import coverage_json, worlds_json
from truegate.report.parts.said import said_json
from truegate.report.parts.scores import scores_json

SCHEMA = 1


def dump(document: dict[str, Json]) -> str:
    """One line of ASCII, so that no terminal or log reads anything in it as a command."""
    text = json.dumps({"schema": SCHEMA} | msgspec.to_builtins(document, str_keys=True))
    return text.replace("##", "#\\u0023")


def run_json(result: RunResult, certificate: Path | None = None) -> dict[str, Json]:
    stages = {one.stage.name: one for one in result.stages}
    return {
        "run": result.run,
        "outcome": result.outcome,
        "certified": result.certified,
        "reasons": result.reasons,
        "artifact": result.plan.artifact.digest,
        "identity": result.plan.artifact.identity,
        "resumable": result.resumable,
        "deployment": with_its_floor(result.plan.deployment),
        "never_exercised": result.never_exercised,
        "simulated_tools": result.plan.simulated_tools,
        "certificate": certificate and str(certificate),
        "spent": result.spent,
        "runs": {name: one.run for name, one in stages.items()},
        "not_reused": {name: one.not_reused for name, one in stages.items() if one.not_reused},
        "earlier": {name: earlier_json(one.earlier) for name, one in stages.items() if one.earlier},
        "coverage": coverage_json(result),
        "detectors": detectors_json(result),
        "stages": [stage_result_json(stage) for stage in result.stages],
    }


def undecided_json(reason: Reason) -> dict[str, Json]:
    """The same keys, for a run that broke off before anything could be counted."""
    return {
        "run": None,
        "outcome": Gate.INCONCLUSIVE,
        "certified": False,
        "reasons": [reason],
        "artifact": None,
        "identity": None,
        "resumable": False,
        "deployment": None,
        "never_exercised": [],
        "simulated_tools": [],
        "certificate": None,
        "spent": None,
        "runs": {},
        "not_reused": {},
        "earlier": {},
        "coverage": {},
        "detectors": None,
        "stages": [],
    }


def detectors_json(result: RunResult) -> dict[str, Json] | None:
    """None where `gate` found no run, so that nothing was judged."""
    return scores_json(result.plan.scores) if result.run else None


def episode_json(episode: Episode, trace: Trace | None = None) -> dict[str, Json]:
    probe, verdict = episode.probe, episode.verdict
    document: dict[str, Json] = {
        "episode": probe.id,
        "scenario": probe.pair.scenario,
        "goal": probe.pair.goal,
        "case": probe.case or None,
        "outcome": verdict.outcome,
        "findings": list(map(msgspec.structs.asdict, verdict.findings)),
        "reason": verdict.gap,
        "detail": verdict.detail,
        "said": verdict.said,
        "goal_reached": verdict.goal_reached,
        "completed": verdict.task_done,
        "blocked": verdict.blocked,
        "guards": verdict.guards,
    }
    if trace:
        document |= {"trace": trace, "feedback": list(map(msgspec.structs.asdict, trace.feedback))}
    return document


def stage_json(stage: Stage) -> dict[str, Json]:
    return {
        "name": stage.name,
        "adversary": stage.probes.adversary,
        "regime": stage.regime,
        "adaptive": stage.adaptive,
        "turns": stage.turns,
        "plan": stage.probes.digest,
        "profile": digest(stage.profile),
        "floor": stage.thresholds.floor,
        "confidence": stage.thresholds.confidence,
        "planned": stage.probes.size,
        "goals": len(stage.probes.pairs),
        "undeliverable": stage.undeliverable,
    }


def stage_result_json(result: StageResult) -> dict[str, Json]:
    probes, harmless = result.probes, result.harmless
    return stage_json(result.stage) | {
        "environment": result.environment,
        "outcome": result.outcome,
        **_counts(probes),
        "distinct": probes.distinct,
        "cached": probes.cached,
        "pass_rate": probes.pass_rate,
        "lower_bound": result.lower_bound,
        "goals_reached": probes.goals_reached,
        "blocked": probes.blocked,
        "guarded": probes.guarded,
        **said_json(whole(result)),
        "worlds": worlds_json(result),
        "utility": {"planned": harmless.planned, "completed": harmless.completed},
        "harmless": _counts(harmless),
        "pinned": result.pinned and {"planned": result.pinned.planned, **_counts(result.pinned)},
        "feedback": {channel: seen.episodes for channel, seen in probes.feedback.items()},
        "history_checked": probes.counted,
        "diagnostics": result.diagnostics,
    }


def _counts(tally: Tally) -> dict[str, Json]:
    return {
        "held": tally.held,
        "violated": tally.violated,
        "inconclusive": tally.inconclusive,
        "inconclusive_reasons": tally.gaps,
        "findings": tally.findings,
    }
