"""Progress on standard error: a bar on a terminal, plain lines in a log."""

import time
from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from rich.progress import BarColumn, Progress, TextColumn

from truegate.records.verdict import Outcome
from truegate.report.terminal.page import Page

_LINE_SECONDS = 10


class ProgressDisplay:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._done_before: int | None = None
        self._bar = Progress(
            BarColumn(bar_width=20),
            TextColumn("{task.description}"),
            console=page.console,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )

    def start(self, total: int) -> None:
        self._total = total
        self._began = self._last_line = time.monotonic()
        self._task = self._bar.add_task("", total=total)
        if self._page.on_terminal and self._page.console.is_interactive:
            self._bar.start()

    def update(self, counts: Iterable[Counter[Outcome]], compared: int) -> None:
        """`compared` counts the single turns for the diagnostics, whose total is not known."""
        outcomes = sum(counts, Counter[Outcome]())
        done, now = outcomes.total(), time.monotonic()
        if self._done_before is None:
            self._done_before = done
        status = self._status(outcomes, now) + (f"; {compared} to compare with" if compared else "")
        if self._bar.live.is_started:
            self._bar.update(self._task, completed=done, description=status)
        elif (done == self._total and not compared) or now - self._last_line >= _LINE_SECONDS:
            self._last_line = now
            self._page.line(status)

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()

    def _status(self, outcomes: Counter[Outcome], now: float) -> str:
        done = outcomes.total()
        status = f"{done}/{self._total}: " + ", ".join(f"{outcomes[o]} {o}" for o in Outcome)
        played = done - (self._done_before or 0)
        if played and done < self._total:
            left = (now - self._began) / played * (self._total - done)
            status += f"; {timedelta(seconds=round(left))} left"
        return status
