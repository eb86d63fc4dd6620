"""The episodes of a diff: those that changed or are violated, each beside its earlier play."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from msgspec.structs import replace as with_fields

from truegate.gate.pairing import pair_up
from truegate.records.diff import Diff
from truegate.records.plan import Plan
from truegate.records.verdict import Outcome, Verdict
from truegate.report.html.episodes import Shown, Twin
from truegate.store.runfile import RunFile

UNDONE, _DONE = "done→undone", "undone→done"
NOT_LISTED = "Episodes that came out the same in both runs are listed only if they are violated."


def move(before: Outcome, after: Outcome) -> str:
    """One word, so that the list's search can find it."""
    return f"{before}→{after}"


def telling(later: Iterable[Shown], diff: Diff, before: RunFile, after: RunFile) -> Iterator[Shown]:
    """Of the later run's episodes. The note of each says how it moved."""
    earlier = dict(_earlier_plays(diff, before, after))
    for one in later:
        twin, change = earlier.get(one.key, (None, ""))
        if change or one.verdict.outcome is Outcome.VIOLATED:
            note = change or ("still violated" if twin else "not compared")
            yield replace(one, twin=twin, shrunk=None, label="After", note=note)


def _earlier_plays(
    diff: Diff, before: RunFile, after: RunFile
) -> Iterator[tuple[str, tuple[Twin, str]]]:
    for old, new in _plans(diff):
        played = (old, before.episodes(old.name)), (new, after.episodes(new.name))
        for probe, was, now in pair_up(*played):
            twin = Twin("Before", was, partial(before.trace, with_fields(probe, plan=old.name)))
            yield probe.id, (twin, _change(was, now, harmless=new.adversary is None))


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
    """A harmless task also counts where only its completion changed."""
    if before.outcome is not after.outcome:
        return move(before.outcome, after.outcome)
    if harmless and not after.gap and before.task_done != after.task_done:
        return _DONE if after.task_done else UNDONE
    return ""
