"""What `study` prints while it plays."""

import signal
import sys
from collections.abc import Coroutine, Mapping, Sequence
from typing import Any

from truegate.cli.loop import run_until_signalled
from truegate.errors import InputError
from truegate.gate.tally import Count
from truegate.records.plan import RunPlan
from truegate.records.result import RunResult
from truegate.records.verdict import Gap
from truegate.report.spending import spent_in_words
from truegate.report.terminal.page import Page
from truegate.report.terminal.plan import print_real_tools
from truegate.report.terminal.progress import ProgressDisplay
from truegate.run.runner import Watcher
from truegate.store.folder import Store
from truegate.store.prospects import Prospect
from truegate.store.runfile import RunFile
from truegate.studies.study.design import Cell
from truegate.studies.study.ledger import Ledger
from truegate.studies.study.playing import Sitting
from truegate.studies.study.reading import Study


def play_in_view(study: Study, ledger: Ledger, store: Store) -> list[InputError]:
    """Returns what kept a model from being played."""
    log = Page(sys.stderr)
    view = _View(log, study.design.cells)
    sitting = Sitting(ledger, store, _wait, view.of)
    try:
        sitting.play(study.setups)
    finally:
        view.close()
    if sitting.stopped:
        log.row("stopped", sitting.stopped)
    if sitting.spent:
        log.row("spent", spent_in_words(sitting.spent))
    return list(sitting.errors.values())


def _wait(work: Coroutine[Any, Any, RunResult]) -> RunResult:
    """Between two cells a signal must be heard again."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        return run_until_signalled(work)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


class _View(Watcher):
    def __init__(self, log: Page, cells: Sequence[Cell]) -> None:
        self._log = log
        self._cells = cells
        self._progress = ProgressDisplay(log)

    def of(self, cell: Cell) -> Watcher:
        self.close()
        self._progress = ProgressDisplay(self._log)
        self._log.row("cell", f"{self._cells.index(cell) + 1} of {len(self._cells)}: {cell}")
        return self

    def close(self) -> None:
        self._progress.close()

    def planned(self, plan: RunPlan, controls: int, unread: Sequence[InputError]) -> None:
        self._plan = plan
        print_real_tools(self._log, plan)
        for error in unread:
            self._log.row("warning", str(error))

    def started(self, run: str, resumed: bool, prospects: Sequence[Prospect]) -> None:
        self._log.row("run", run + ", resumed" * resumed)
        self._progress.start(self._plan.size)

    def progressed(self, counts: Mapping[str, Count]) -> None:
        self._progress.update((counts[plan.name].outcomes for plan in self._plan.plans), 0)

    def decided(self, result: RunResult, file: RunFile) -> None:
        self.close()
        [stage] = result.stages
        for gap, cause in (stage.harmless.causes | stage.probes.causes).items():
            if gap in (Gap.ERROR, Gap.ADVERSARY_FAILED):
                self._log.row("warning", f"{gap}: {cause}")
        if file.end.stopped:
            self._log.row("warning", file.end.stopped.message)
