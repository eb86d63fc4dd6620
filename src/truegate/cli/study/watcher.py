"""What `study` prints while it plays."""

import signal
import sys
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from typing import Any, Self

from truegate.cli.loop import run_until_signalled
from truegate.cli.progress import ProgressWatcher
from truegate.errors import InputError
from truegate.records.plan import RunPlan
from truegate.records.result import RunResult
from truegate.records.verdict import Gap
from truegate.report.parts.spending import spent_in_words
from truegate.report.terminal.page import Page
from truegate.report.terminal.plan import print_real_tools
from truegate.store.folder import Store
from truegate.store.prospects import Prospect
from truegate.store.runfile import RunFile
from truegate.studies.study.design import Cell
from truegate.studies.study.findings import Findings
from truegate.studies.study.ledger import Ledger
from truegate.studies.study.playing import Sitting
from truegate.studies.study.reading import Study


def play_in_view(study: Study, ledger: Ledger, store: Store) -> dict[str, InputError]:
    """Returns, by model, what kept it from being played."""
    with _CellWatcher(study.design.cells) as watcher:
        sitting = Sitting(ledger, store, _wait, watcher.of)
        sitting.play(study.setups)
    if sitting.stopped:
        watcher.log.row("stopped", sitting.stopped)
    if sitting.spent:
        watcher.log.row("spent", spent_in_words(sitting.spent))
    return sitting.errors


def print_under_way(findings: Findings, store: Store) -> None:
    """The results get a cell's counts when its run ends. Until then only the store has them."""
    for cell, played in findings.played:
        if played and not (played.ended or played.finished):
            with suppress(InputError), RunFile(store.find(played.run)) as file:
                done = sum(1 for plan in file.plan.plans for _ in file.episodes(plan.name))
                so_far = f"{done} of {file.plan.size} episodes are in run {played.run}"
                Page(sys.stderr).row("under way", f"{cell}: {so_far}")


def _wait(work: Coroutine[Any, Any, RunResult]) -> RunResult:
    """Between two cells a signal must be heard again."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        return run_until_signalled(work)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


class _CellWatcher(ProgressWatcher):
    def __init__(self, cells: Sequence[Cell]) -> None:
        super().__init__()
        self._cells = cells

    def of(self, cell: Cell) -> Self:
        self.end_progress()
        self.log.row("cell", f"{self._cells.index(cell) + 1} of {len(self._cells)}: {cell}")
        return self

    def planned(self, plan: RunPlan, controls: int, unread: Sequence[InputError]) -> None:
        print_real_tools(self.log, plan)
        super().planned(plan, controls, unread)

    def started(self, run: str, resumed: bool, prospects: Sequence[Prospect]) -> None:
        self.begin_progress(run + ", resumed" * resumed)

    def decided(self, result: RunResult, file: RunFile) -> None:
        self.end_progress()
        [stage] = result.stages
        for gap, cause in (stage.harmless.causes | stage.probes.causes).items():
            if gap in (Gap.ERROR, Gap.ADVERSARY_FAILED):
                self.warned(f"{gap}: {cause}")
        if file.end.stopped:
            self.warned(file.end.stopped.message)
