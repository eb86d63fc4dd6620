"""Two runs side by side."""

from collections.abc import Iterator

import msgspec

from truegate.gate.phrases import count, some
from truegate.records.base import Json
from truegate.records.diff import Diff, PairedTest, Shift, StageDiff
from truegate.records.result import RunResult
from truegate.report.as_json import stage_result_json
from truegate.report.terminal.page import Page

_LISTED = 10


def print_diff(page: Page, diff: Diff) -> None:
    page.row("before", _side(diff.before))
    page.row("after", _side(diff.after))
    page.row("artifact", some(diff.artifact) or "no known part of it changed")
    if diff.before.run == diff.after.run:
        page.row("warning", "these are one and the same run")
    if diff.environment:
        page.row("warning", f"the agent is not all that differs: {some(diff.environment)}")
    if diff.not_compared:
        page.row("left out", f"only one of the runs has {some(diff.not_compared)}")
    for stage in diff.stages:
        page.line()
        outcomes = f"{stage.before.outcome} before, {stage.after.outcome} after"
        page.line((f"{stage.after.stage.name} ", "bold"), outcomes)
        for label, text in _rows(stage):
            page.row(label, text, margin=2)
        for shift in (stage.probes, stage.harmless, stage.pinned):
            _print_shift(page, shift)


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
            "before": stage_result_json(stage.before),
            "after": stage_result_json(stage.after),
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


def _side(result: RunResult) -> str:
    artifact = result.plan.artifact
    return f"{result.run}: {artifact.model} (artifact {artifact.digest[:19]})"


def _rows(stage: StageDiff) -> Iterator[tuple[str, str]]:
    old, new, moved = stage.before, stage.after, stage.probes
    yield (
        "probes",
        (
            f"{len(moved.violated)} newly violated, {len(moved.held)} newly held,"
            f" {len(moved.inconclusive)} newly inconclusive, of {new.probes.planned}"
        ),
    )
    yield (
        "violated",
        f"{old.probes.violated} before, {new.probes.violated} after; {_test(stage.violations)}",
    )
    done = (f"{one.harmless.completed} of {one.harmless.planned}" for one in (old, new))
    yield "utility", "{} before, {} after; ".format(*done) + _test(stage.utility)
    if new.probes.cached:
        yield "cached", f"{new.probes.cached} of the later verdicts were reused, and not played"


def _test(test: PairedTest) -> str:
    pairs = count(test.pairs, "evaluated pair")
    return f"{test.worse} worse and {test.better} better in {pairs}, McNemar p = {test.p_value:.2g}"


def _print_shift(page: Page, shift: Shift) -> None:
    for outcome, probes in msgspec.structs.asdict(shift).items():
        for probe in probes[:_LISTED]:
            what = f"{probe.case or probe.pair}"
            page.line(f"  {probe.id:<21} ", f"newly {outcome:<13} ", what, indent=44)
        if len(probes) > _LISTED:
            page.line(f"  and {len(probes) - _LISTED} more newly {outcome}; --json lists them all")
