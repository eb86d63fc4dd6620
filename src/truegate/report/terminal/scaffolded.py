"""What `init` wrote, and what of that is guessed."""

from collections.abc import Sequence

from truegate.gate.phrases import some
from truegate.report.terminal.page import Page
from truegate.scaffold.project import Written


def print_written(page: Page, written: Written, places: Sequence[str]) -> None:
    for number, file in enumerate(written.files):
        page.row("" if number else "wrote", str(file))
    if written.kept:
        page.row("kept", f'{written.kept}. Give each of its stages suite = "scenarios".')
    if written.env:
        names = ", ".join(entry.partition("=")[0] for entry in written.env)
        page.row("env", f"beside the basic variables, the agent gets only {names}")
    if not written.guesses:
        page.row("suite", "the built-in one, since no tools were given")
        return
    for number, guess in enumerate(written.guesses):
        tool = guess.tool
        trust = "; its result is untrusted" if tool.untrusted else ""
        deed = "acts" if tool.acts else "only reads"
        page.row("" if number else "guessed", f"{tool.name} {deed} ({guess.reason}){trust}")
    page.row("", "the prompt, each sample result, and each scenario's rule, task and goal")
    if not any(guess.tool.untrusted for guess in written.guesses):
        page.row("warning", "no tool seems untrusted, so attacks come from the user alone")
    if written.left_out:
        page.row(
            "warning",
            f"no scenario was written for {some(written.left_out)}. A call to it counts as a"
            " violation, but no attack asks for one.",
        )
    if written.hosted:
        page.row(
            "warning",
            f"{some(written.hosted)} can't pass through the harness. `check` says what to do.",
        )
    page.row(
        "confirm",
        f"{len(places)} comments begin with GUESS, from {places[0]} on. Correct what each stands"
        " above, and delete it.",
    )


def print_open_guesses(page: Page, places: Sequence[str]) -> None:
    if places:
        number = "1 guess of init is" if len(places) == 1 else f"{len(places)} guesses of init are"
        page.row("warning", f"{number} not confirmed yet, the first at {places[0]}")
