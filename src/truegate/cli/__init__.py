"""The command line. Its commands are in `commands`, and what they share is here."""

import gc
import io
import os
import sys
from contextlib import suppress
from typing import Annotated, Any

import typer

from truegate.cli.commands.audit import audit
from truegate.cli.commands.calibrate import calibrate
from truegate.cli.commands.check import check
from truegate.cli.commands.diff import diff
from truegate.cli.commands.gate import gate
from truegate.cli.commands.init import init
from truegate.cli.commands.pin import pin
from truegate.cli.commands.report import report
from truegate.cli.commands.run import run
from truegate.cli.commands.scenarios import scenarios
from truegate.cli.commands.show import show
from truegate.cli.commands.study import study
from truegate.cli.commands.verify import verify
from truegate.version import __version__

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    *(init, scenarios, run, check, gate, verify),
    *(show, report, diff, pin, audit, calibrate, study),
):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"truegate {__version__}")
        raise typer.Exit


@app.callback()
def _truegate(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Red-team a tool-using AI agent and decide whether that build may ship.

    Exit status: 0 pass, 1 fail, 2 bad usage or input, 3 inconclusive.
    """


class _WholeWrites(io.FileIO):
    """Python's buffer turns a closed pipe into exit status 120.

    Without that buffer, it drops the rest of a write that a signal cuts short.
    """

    def write(self, data: Any, /) -> int:
        left = memoryview(data)
        while left:
            left = left[os.write(self.fileno(), left) :]
        return len(data)


class _Log(_WholeWrites):
    """A log on a full disk, or one that nobody reads any more, must not cost a result."""

    def write(self, data: Any, /) -> int:
        with suppress(OSError):
            super().write(data)
        return len(data)


def main() -> None:
    sys.stderr = sys.stderr or io.StringIO()  # closed by `2>&-`, which must not cost a result
    if sys.stdout is sys.__stdout__ and sys.stdout and os.name == "posix":
        whole = _WholeWrites(sys.stdout.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(whole, sys.stdout.encoding, write_through=True)
    if sys.stderr is sys.__stderr__ and sys.stderr and os.name == "posix":
        log = _Log(sys.stderr.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(log, sys.stderr.encoding, write_through=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a narrow encoding must not cost a result
            stream.reconfigure(errors="backslashreplace")
    gc.set_threshold(100_000)  # the usual one spends a fifth of a run's CPU, and finds no cycles
    app(prog_name="truegate")
