"""The single turns that were played for a comparison, where they stand against a certificate."""

from truegate.gate.certification import rules_out
from truegate.records.result import Gate, StageResult
from truegate.release.assembly import Release
from truegate.report.parts.entries import Entry, from_here
from truegate.store.ledger import count_episodes
from truegate.store.runfile import RunFile


def contrary_turns(release: Release, result: StageResult) -> list[Entry]:
    """The violated ones of each comparison that rules out the floor. They count in no rate.

    A stage that failed needs no such objection.
    """
    stage, path = result.stage, release.file_of(result)
    if not (path and stage.comparisons) or result.outcome is Gate.FAIL:
        return []
    with RunFile(path) as file:
        return [
            Entry(name, from_here(path), one.probe, one.verdict, file="", line=0)
            for name, count in count_episodes(file, stage.comparisons).items()
            if rules_out(count.tally(), stage.thresholds)
            for one in file.violations(name)
        ]
