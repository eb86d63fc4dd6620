"""Playing a study's cells one after the other, each on a harness of its own."""

from collections.abc import Callable, Coroutine, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import structs

from truegate.api.harness import harnesses_on, run_together
from truegate.errors import InputError
from truegate.models.meter import caps_reached
from truegate.records.config import Budget
from truegate.records.result import RunResult
from truegate.records.spending import Spent
from truegate.run.executor import INTERRUPTED
from truegate.run.runner import Options, Watcher
from truegate.store.folder import Store
from truegate.studies.study.design import Cell
from truegate.studies.study.ledger import Ledger, Unwritable
from truegate.studies.study.matrix import Setup
from truegate.studies.study.recording import Recorder

Waiting = Callable[[Coroutine[Any, Any, RunResult]], RunResult]


@dataclass
class Sitting:
    """One command's work on a study. Its `[budget]` is for all cells together."""

    ledger: Ledger
    store: Store
    wait: Waiting
    watch: Callable[[Cell], Watcher]
    spent: Spent | None = None
    """None until a cell has been played."""
    errors: dict[str, InputError] = field(default_factory=dict)
    """By model. One that can't be reached is left out, and the others go on."""
    stopped: str = ""

    def play(self, setups: Sequence[Setup]) -> None:
        try:
            for setup in self._unfinished(setups):
                budget, spent = setup.planned.terms.budget, self.spent or Spent()
                if caps := caps_reached(budget, spent):
                    self.stopped = f"The study stopped at its cap of {caps[0]}."
                    return
                self._play(setup, _left_of(budget, spent))
        except KeyboardInterrupt:
            self.stopped = "The study was interrupted. What it had played is kept."

    def _unfinished(self, setups: Sequence[Setup]) -> Iterator[Setup]:
        for setup in setups:
            cell = setup.cell
            if not self.ledger.results.is_finished(cell) and cell.subject.model not in self.errors:
                yield setup

    def _play(self, setup: Setup, budget: Budget) -> None:
        planned = replace(setup.planned, terms=structs.replace(setup.planned.terms, budget=budget))
        recorder = Recorder(setup.cell, self.ledger, self.store, self.watch(setup.cell))
        try:
            harnesses = harnesses_on(setup.agent, planned, self.store)
            result = self.wait(run_together(harnesses, Options(resume=True), recorder))
        except Unwritable:
            raise
        except InputError as error:
            recorder.never_began()
            self.errors[setup.cell.subject.model] = error
            return
        if result.spent:
            self.spent = self.spent + result.spent if self.spent else result.spent
        if INTERRUPTED in result.reasons:
            raise KeyboardInterrupt
        if any(reason.code == "budget" for reason in result.reasons):
            self.stopped = "The study stopped at a cap of its [budget]."


def _left_of(budget: Budget, spent: Spent) -> Budget:
    """No cap has been reached, so none falls to 0, which would switch it off."""
    return structs.replace(
        budget,
        max_calls=budget.max_calls and budget.max_calls - spent.calls - spent.turns,
        max_tokens=budget.max_tokens and budget.max_tokens - spent.tokens,
        max_minutes=budget.max_minutes and budget.max_minutes - spent.seconds / 60,
        max_usd=budget.max_usd and budget.max_usd - (spent.usd or 0),
    )
