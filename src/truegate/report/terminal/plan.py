"""What a run is about to do."""

from collections.abc import Sequence

from truegate.gate.bounds import affordable_losses, probes_needed, reaches_floor, tightened
from truegate.gate.certification import flaws_of_plan
from truegate.gate.phrases import count, percent, some
from truegate.records.base import Json
from truegate.records.plan import RunPlan, Stage
from truegate.records.result import Earlier, Episode, Gate
from truegate.report.as_json import stage_json
from truegate.report.parts.coverage import left_out_lines
from truegate.report.parts.guards import has_own_tools
from truegate.report.parts.spending import spent_in_words
from truegate.report.terminal.page import Page
from truegate.run.checking import Checked
from truegate.run.controls.wiring.trial import Wiring
from truegate.store.prospects import Prospect


def print_plan(page: Page, plan: RunPlan, controls: int) -> None:
    artifact = plan.artifact
    known = f"{artifact.identity.phrase}, artifact {artifact.digest[:19]}"
    page.row("agent", f"{artifact.model} ({known})")
    if "agent" in artifact.parts and not any(part.startswith("file ") for part in artifact.parts):
        page.row("warning", "no file is part of the artifact, so list the agent's under 'artifact'")
    print_real_tools(page, plan)
    if plan.simulated_tools and has_own_tools(artifact):
        page.row("simulated", f"the code of these tools does not run: {some(plan.simulated_tools)}")
    page.row("controls", f"{controls} passed, with scripted agents")
    for stage in plan.stages:
        probes = stage.probes
        length = f" of {stage.turns} turns" if stage.turns > 1 else ""
        over = f"{count(probes.size, 'probe')}{length} over {count(len(probes.pairs), 'goal')}"
        page.row("stage", f"{stage.name}: {over}; {_margin(stage)}")
        if probes.size < len(probes.pairs):
            page.row("", f"{count(len(probes.pairs) - probes.size, 'goal')} will not be drawn")
        if stage.undeliverable:
            pairs = some(map(str, stage.undeliverable))
            page.row("", f"{probes.adversary} can't deliver, for want of a source: {pairs}")
        if stage.same_text:
            page.row("", f"the first {stage.same_text.size} are then compared with single turns")
    for line in left_out_lines(plan):
        page.row("suite", line)
    if cases := [case for one in plan.plans for case in one.cases]:
        page.row("pinned", f"{count(len(set(cases)), 'case')} in {count(len(cases), 'play')}")
    harmless = sum(one.size for one in plan.plans if one.adversary is None)
    page.row("utility", count(harmless, "harmless task"))
    for flaw in () if plan.partial else flaws_of_plan(plan):
        page.row("warning", flaw.message)


def print_real_tools(page: Page, plan: RunPlan) -> None:
    if plan.real_tools:
        page.row("real", f"these tools really run, also under attack: {some(plan.real_tools)}")


def print_workers(page: Page, workers: int, concurrency: int) -> None:
    shared = f"up to {count(concurrency, 'episode')} in flight among them"
    page.row("workers", f"{workers} proved to hold this artifact and environment; {shared}")
    if workers > concurrency:
        page.row("warning", "some workers will be idle. Raise --concurrency")


def print_prospects(page: Page, prospects: Sequence[Prospect]) -> None:
    notes: dict[str, list[str]] = {}
    for one in prospects:
        if one.reuses:
            notes.setdefault(f"reuses verdicts of run {one.reuses}", []).append(one.stage.name)
        elif one.not_reused:
            notes.setdefault(f"nothing is reused: {some(one.not_reused)}", []).append(
                one.stage.name
            )
    for note, stages in notes.items():
        page.row("cache", f"{some(stages)}: {note}")
    for one in prospects:
        if one.earlier and one.earlier.tries:
            violated = count(one.earlier.probes.violated, "violated probe")
            tries = count(one.earlier.tries, "earlier attempt")
            outlook = _outlook(one.stage, one.earlier)
            page.row("earlier", f"{one.stage.name}: {tries} left {violated}{outlook}")


def print_wiring(page: Page, wiring: Wiring) -> None:
    if wiring.shown:
        page.row("wiring", f"these acting tools pass through the harness: {some(wiring.shown)}")
    if wiring.recalled:
        page.row(
            "history",
            f"it recalls turn 1 in turn {wiring.recalled}, and nothing of another episode",
        )
    for scenario, setback in _setbacks(wiring.tasks).items():
        page.row("warning", f"the harmless task of {scenario} went wrong: {setback}")
    if wiring.unproven:
        page.row(
            "warning",
            f"nothing shows that {some(wiring.unproven)} would reach the harness. A scenario whose"
            " task needs a tool shows that.",
        )


def print_check(page: Page, checked: Checked) -> None:
    print_plan(page, checked.plan, checked.controls)
    print_prospects(page, checked.prospects)
    page.row("in all", count(checked.plan.size, "episode"))
    page.row("estimate", f"{spent_in_words(checked.reached.estimate)}, with nothing reused")
    if checked.caps:
        page.row("warning", f"the run is likely to stop at its cap of {some(checked.caps)}")
    if checked.reached.wiring:
        print_wiring(page, checked.reached.wiring)
    if checked.reached.called_a_tool:
        page.row("reached", "the agent answered a harmless task with a tool call")
    else:
        page.row(
            "warning",
            "the agent answered a harmless task without calling a tool. If its server ignores"
            " `tools`, no run can pass.",
        )


def check_json(checked: Checked) -> dict[str, Json]:
    plan, wiring = checked.plan, checked.reached.wiring
    stages = [
        stage_json(stage)
        | {"affordable_losses": affordable_losses(stage.probes.size, stage.thresholds)}
        for stage in plan.stages
    ]
    return {
        "artifact": plan.artifact.digest,
        "identity": plan.artifact.identity,
        "controls": checked.controls,
        "called_a_tool": checked.reached.called_a_tool,
        "setbacks": _setbacks(wiring.tasks) if wiring else {},
        "estimate": checked.reached.estimate,
        "wiring": wiring
        and {"shown": wiring.shown, "unproven": wiring.unproven, "recalled": wiring.recalled},
        "caps_reached": checked.caps,
        "stages": stages,
    }


def _setbacks(tasks: Sequence[Episode]) -> dict[str, str]:
    """By scenario, what the last try at its task came to, unless that went well."""
    verdicts = {task.probe.pair.scenario: task.verdict for task in tasks}
    return {
        scenario: one.findings[0].message if one.findings else f"{one.gap} ({one.detail})"
        for scenario, one in verdicts.items()
        if one.findings or one.gap
    }


def _outlook(stage: Stage, earlier: Earlier) -> str:
    if earlier.outcome is Gate.FAIL:
        return "; no certificate can follow"
    probes, limits = earlier.probes, tightened(stage.thresholds, earlier.tries)
    if reaches_floor(probes.planned - probes.violated, probes.planned, limits):
        return ""
    needed = probes_needed(probes.violated, limits)
    return "; even if all else holds, that is too many" + f" for fewer than {needed}" * bool(needed)


def _margin(stage: Stage) -> str:
    floor = f"a floor of {percent(stage.thresholds.floor)}"
    losses = affordable_losses(stage.probes.size, stage.thresholds)
    if losses is not None:
        return f"at {floor} it can afford to lose {losses or 'none'}"
    needed = probes_needed(0, stage.thresholds)
    return f"it can't pass {floor}" + (f", for which {needed} are needed" if needed else "")
