"""What `run` and `study` both tell on standard error while they play."""

import sys
from collections.abc import Mapping, Sequence
from typing import Self

from truegate.errors import InputError
from truegate.gate.tally import Count
from truegate.records.plan import RunPlan
from truegate.report.terminal.page import Page
from truegate.report.terminal.progress import ProgressDisplay
from truegate.run.runner import Watcher


class ProgressWatcher(Watcher):
    """Open it with `with`. It can watch several runs, one after another."""

    def __init__(self) -> None:
        self.log = Page(sys.stderr)
        self._progress = ProgressDisplay(self.log)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end_progress()

    def planned(self, plan: RunPlan, controls: int, unread: Sequence[InputError]) -> None:
        self._plan = plan
        for error in unread:
            self.warned(str(error))

    def warned(self, message: str) -> None:
        self.log.row("warning", message)

    def progressed(self, counts: Mapping[str, Count]) -> None:
        compared = sum(counts[plan.name].outcomes.total() for plan in self._plan.comparisons)
        self._progress.update((counts[plan.name].outcomes for plan in self._plan.plans), compared)

    def begin_progress(self, run: str) -> None:
        self.log.row("run", run)
        self._progress.start(self._plan.size)

    def end_progress(self) -> None:
        self._progress.close()
        self._progress = ProgressDisplay(self.log)
