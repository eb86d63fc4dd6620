"""What `run` prints while it goes, and when it ends."""

import sys
from collections.abc import Mapping, Sequence
from typing import IO, Self

from truegate.cli.deciding import announce
from truegate.cli.hints import most_telling, retyped, show_command
from truegate.cli.outputs import Outputs
from truegate.errors import InputError
from truegate.gate.tally import Count
from truegate.records.plan import RunPlan
from truegate.records.result import Gate, RunResult
from truegate.records.verdict import Outcome
from truegate.release.assembly import Release
from truegate.report.terminal.page import Page
from truegate.report.terminal.plan import print_plan, print_prospects, print_workers
from truegate.report.terminal.progress import ProgressDisplay
from truegate.report.terminal.transcript import print_transcript
from truegate.run.runner import Watcher
from truegate.store.folder import Store
from truegate.store.prospects import Prospect
from truegate.store.runfile import RunFile


class TerminalWatcher(Watcher):
    def __init__(
        self, answer: IO[str], as_json: bool, store: Store, outputs: Outputs, resume: bool
    ) -> None:
        self._answer = answer
        self._as_json = as_json
        self._store = store
        self._outputs = outputs
        self._resume = resume
        self._log = Page(sys.stderr)
        self._progress = ProgressDisplay(self._log)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._progress.close()

    def planned(self, plan: RunPlan, controls: int, unread: Sequence[InputError]) -> None:
        print_plan(self._log, plan, controls)
        for error in unread:
            self._log.row("warning", str(error))
        self._plan = plan

    def staffed(self, workers: int, concurrency: int) -> None:
        print_workers(self._log, workers, concurrency)

    def warned(self, message: str) -> None:
        self._log.row("warning", message)

    def started(self, run: str, resumed: bool, prospects: Sequence[Prospect]) -> None:
        print_prospects(self._log, prospects)
        note = ", resumed" if resumed else ""
        if self._resume and not resumed:
            note = ", begun anew: the store has no unfinished run of this plan and artifact"
        self._log.row("run", run + note)
        self._progress.start(self._plan.size)

    def progressed(self, counts: Mapping[str, Count]) -> None:
        compared = sum(counts[plan.name].outcomes.total() for plan in self._plan.comparisons)
        self._progress.update((counts[plan.name].outcomes for plan in self._plan.plans), compared)

    def decided(self, result: RunResult, file: RunFile) -> None:
        self._progress.close()
        if not self._as_json:
            self._log.line()
        release = Release.of_run(result, file)
        announce(release, self._outputs, self._store, self._answer, self._as_json)
        if not self._as_json:
            self._point_on(Page(self._answer), result, file)

    def _point_on(self, page: Page, result: RunResult, file: RunFile) -> None:
        episode = most_telling(file)
        trace = file.trace(episode.probe) if episode else None
        violated = episode is not None and episode.verdict.outcome is Outcome.VIOLATED
        if episode and trace and violated:
            page.line()
            print_transcript(page, episode, trace, whole=False)
        page.line()
        if result.resumable and result.outcome is Gate.INCONCLUSIVE:
            page.command(retyped("run", "--resume"))
        else:
            page.command(show_command(file.id, None if violated else episode, self._store.folder))
