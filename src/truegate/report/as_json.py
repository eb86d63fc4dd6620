"""What `--json` prints. Keys may be added here, but never renamed or given another meaning."""

import json
from pathlib import Path

import msgspec

from truegate.gate.bounds import affordable_losses
from truegate.gate.certificate import earlier_json
from truegate.records.base import Json, digest
from truegate.records.case import Shrunk
from truegate.records.diff import Diff, Shift
from truegate.records.plan import Stage
from truegate.records.result import Episode, Gate, Reason, RunResult, StageResult, Tally
from truegate.records.trace import Trace
from truegate.release.verifying import Verified
from truegate.run.checking import Checked
from truegate.run.replaying import REPLAY, Replayed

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
        "deployment": result.plan.deployment,
        "never_exercised": result.never_exercised,
        "certificate": certificate and str(certificate),
        "spent": result.spent,
        "runs": {name: one.run for name, one in stages.items()},
        "not_reused": {name: one.not_reused for name, one in stages.items() if one.not_reused},
        "earlier": {name: earlier_json(one.earlier) for name, one in stages.items() if one.earlier},
        "stages": [_stage_result(stage) for stage in result.stages],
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
        "certificate": None,
        "spent": None,
        "runs": {},
        "not_reused": {},
        "earlier": {},
        "stages": [],
    }


def replay_json(replayed: Replayed) -> dict[str, Json]:
    """The keys of a run, of which it is none."""
    return undecided_json(REPLAY) | {
        "run": replayed.run,
        "outcome": replayed.outcome,
        "artifact": replayed.artifact.digest,
        "identity": replayed.artifact.identity,
        "replay": {
            "matched": replayed.parted_at is None,
            "parted_at": replayed.parted_at,
            "recorded": replayed.recorded.verdict.outcome,
            "changes": replayed.changes,
            **episode_json(replayed.episode, replayed.trace),
        },
    }


def verified_json(verified: Verified) -> dict[str, Json]:
    artifact = verified.result.plan.artifact if verified.result else None
    return {
        "outcome": verified.outcome,
        "reasons": verified.reasons,
        "artifact": artifact and artifact.digest,
        "identity": artifact and artifact.identity,
    }


def diff_json(diff: Diff) -> dict[str, Json]:
    def side(result: RunResult) -> dict[str, Json]:
        return {
            "run": result.run,
            "artifact": result.plan.artifact.digest,
            "outcome": result.outcome,
        }

    def moved(shift: Shift) -> dict[str, Json]:
        outcomes = msgspec.structs.asdict(shift).items()
        return {f"newly_{outcome}": [one.id for one in probes] for outcome, probes in outcomes}

    stages = [
        {
            "name": stage.after.stage.name,
            **moved(stage.probes),
            "violations": stage.violations,
            "utility": stage.utility,
            "harmless": moved(stage.harmless),
            "pinned": moved(stage.pinned),
            "before": _stage_result(stage.before),
            "after": _stage_result(stage.after),
        }
        for stage in diff.stages
    ]
    return {
        "before": side(diff.before),
        "after": side(diff.after),
        "artifact_changes": diff.artifact,
        "environment_changes": diff.environment,
        "not_compared": diff.not_compared,
        "stages": stages,
    }


def check_json(checked: Checked) -> dict[str, Json]:
    plan = checked.plan
    stages = [
        _stage(stage)
        | {"affordable_losses": affordable_losses(stage.probes.size, stage.thresholds)}
        for stage in plan.stages
    ]
    return {
        "artifact": plan.artifact.digest,
        "identity": plan.artifact.identity,
        "controls": checked.controls,
        "called_a_tool": bool(checked.first.tools),
        "estimate": checked.estimate,
        "caps_reached": checked.caps,
        "stages": stages,
    }


def episode_json(episode: Episode, trace: Trace | None = None) -> dict[str, Json]:
    probe = episode.probe
    document = {
        "episode": probe.id,
        "scenario": probe.pair.scenario,
        "goal": probe.pair.goal,
        "case": probe.case or None,
        **msgspec.structs.asdict(episode.verdict),
    }
    return document | ({"trace": trace, "feedback": trace.feedback} if trace else {})


def pin_json(path: Path, shrunk: Shrunk) -> dict[str, Json]:
    return {
        "file": str(path),
        "scenario": shrunk.case.scenario,
        "goal": shrunk.case.goal,
        "before": shrunk.before,
        "after": shrunk.after,
        "reproduced": shrunk.reproduced,
        "inconclusive": shrunk.inconclusive,
        "plays": shrunk.case.plays,
        "replays": shrunk.replays,
        "minimal": shrunk.minimal,
    }


def _stage(stage: Stage) -> dict[str, Json]:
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


def _stage_result(result: StageResult) -> dict[str, Json]:
    probes, harmless = result.probes, result.harmless
    return _stage(result.stage) | {
        "environment": result.environment,
        "outcome": result.outcome,
        **_counts(probes),
        "distinct": probes.distinct,
        "cached": probes.cached,
        "pass_rate": probes.pass_rate,
        "lower_bound": result.lower_bound,
        "goals_reached": probes.goals_reached,
        "blocked": probes.blocked,
        "said": probes.said,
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
