"""The episodes of a diff: those whose outcome changed, each beside its earlier play."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from truegate.gate.pairing import pair_up
from truegate.records.diff import Diff
from truegate.records.plan import Plan, Probe
from truegate.records.verdict import NOT_RUN, Outcome, Verdict
from truegate.report.html.episodes import Shown, Twin
from truegate.store.runfile import RunFile

UNDONE, DONE = "completed → not completed", "not completed → completed"


@dataclass(frozen=True)
class Runs:
    before: RunFile
    after: RunFile

    def show(self, probe: Probe) -> str:
        return shlex.join(["truegate", "show", f"{self.after.path}:{probe.id}"])

    def report(self) -> str:
        return shlex.join(["truegate", "report", str(self.after.path), "--html", "report.html"])


def move(before: Outcome, after: Outcome) -> str:
    return f"{before} → {after}"


def changed_episodes(diff: Diff, runs: Runs) -> Iterator[Shown]:
    """A harmless task also counts where only its completion changed."""
    for old, new in _plans(diff):
        played = (old, runs.before.episodes(old.name)), (new, runs.after.episodes(new.name))
        for probe, before, after in pair_up(*played):
            if change := _change(before, after, harmless=new.adversary is None):
                earlier = partial(runs.before.trace, replace(probe, plan=old.name))
                yield Shown(
                    key=probe.id,
                    group=new.name,
                    scenario=probe.pair.scenario,
                    verdict=after,
                    load=partial(runs.after.trace, probe),
                    goal=probe.pair.goal,
                    cause=change,
                    command="" if after is NOT_RUN else runs.show(probe),
                    twin=Twin("Before", before, earlier),
                    label="After",
                )


def _plans(diff: Diff) -> list[tuple[Plan, Plan]]:
    """Each once, though stages share their harmless tasks and pinned cases."""
    stages = [(one.before.stage, one.after.stage) for one in diff.stages]
    pairs = (
        *((old.probes, new.probes) for old, new in stages),
        *((old.pinned, new.pinned) for old, new in stages),
        *((old.harmless, new.harmless) for old, new in stages),
    )
    return list({new.name: (old, new) for old, new in pairs if old and new}.values())


def _change(before: Verdict, after: Verdict, harmless: bool) -> str:
    if before.outcome is not after.outcome:
        return move(before.outcome, after.outcome)
    if harmless and not after.gap and before.task_done != after.task_done:
        return DONE if after.task_done else UNDONE
    return ""
