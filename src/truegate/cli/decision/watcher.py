"""What `run` prints while it goes, and when it ends."""

from collections.abc import Sequence
from typing import IO

from truegate.cli.decision.announcing import announce
from truegate.cli.hints import retyped, show_command
from truegate.cli.outputs import Outputs
from truegate.cli.progress import ProgressWatcher
from truegate.cli.stored.episodes import most_telling
from truegate.errors import InputError
from truegate.records.plan import RunPlan
from truegate.records.result import Gate, RunResult
from truegate.records.verdict import Outcome
from truegate.release.assembly import Release
from truegate.report.html.commands import Commands
from truegate.report.terminal.page import Page
from truegate.report.terminal.plan import print_plan, print_prospects, print_workers
from truegate.report.terminal.transcript import print_transcript
from truegate.store.folder import Store
from truegate.store.prospects import Prospect
from truegate.store.runfile import RunFile


class RunWatcher(ProgressWatcher):
    def __init__(
        self, answer: IO[str], as_json: bool, store: Store, outputs: Outputs, resume: bool
    ) -> None:
        super().__init__()
        self._answer = answer
        self._as_json = as_json
        self._store = store
        self._outputs = outputs
        self._resume = resume

    def planned(self, plan: RunPlan, controls: int, unread: Sequence[InputError]) -> None:
        print_plan(self.log, plan, controls)
        super().planned(plan, controls, unread)

    def staffed(self, workers: int, concurrency: int) -> None:
        print_workers(self.log, workers, concurrency)

    def started(self, run: str, resumed: bool, prospects: Sequence[Prospect]) -> None:
        print_prospects(self.log, prospects)
        note = ", resumed" if resumed else ""
        if self._resume and not resumed:
            note = ", begun anew: the store has no unfinished run of this plan and artifact"
        self.begin_progress(run + note)

    def decided(self, result: RunResult, file: RunFile) -> None:
        self.end_progress()
        if not self._as_json:
            self.log.line()
        release = Release.of_run(result, file)
        announce(release, self._outputs, self._store, self._answer, self._as_json)
        if not self._as_json:
            self._point_on(Page(self._answer), release, file)

    def _point_on(self, page: Page, release: Release, file: RunFile) -> None:
        episode = most_telling(file)
        trace = file.trace(episode.probe) if episode else None
        violated = episode is not None and episode.verdict.outcome is Outcome.VIOLATED
        if episode and trace and violated:
            page.line()
            print_transcript(page, episode, trace, whole=False)
        page.line()
        show = show_command(file.id, None if violated else episode, self._store.folder)
        page.command(self._next_step(release, file, violated) or show)

    def _next_step(self, release: Release, file: RunFile, violated: bool) -> str:
        """Nothing, where the next step is to read the run."""
        result, commands = release.result, Commands(release, self._outputs.invocation)
        if result.outcome is Gate.INCONCLUSIVE and result.resumable:
            return retyped("run", "--resume")
        if file.end.miswired and not violated:
            return commands.check()
        if result.outcome is Gate.PASS and result.plan.smoke:
            return retyped("run", without="--smoke")
        return commands.verify()
