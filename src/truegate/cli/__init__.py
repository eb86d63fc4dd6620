"""The command line. Each command is in `commands`, and what several share lies beside that."""

import gc
from importlib import import_module
from typing import Annotated

import typer

from truegate.cli.help import Command, Group
from truegate.cli.streams import harden_streams
from truegate.version import __version__

_IN_ORDER_OF_USE = (
    *("init", "check", "run", "show", "report", "diff", "pin", "gate", "verify"),
    *("audit", "calibrate", "study", "scenarios", "schema"),
)

app = typer.Typer(
    name="truegate",
    cls=Group,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _name in _IN_ORDER_OF_USE:
    app.command(cls=Command)(getattr(import_module(f"truegate.cli.commands.{_name}"), _name))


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

    Examples:
        truegate run --model ollama/llama3.2
        truegate init --python app.agent:build
        truegate run --help
    """


def main() -> None:
    harden_streams()
    gc.set_threshold(100_000)  # the usual one spends a fifth of a run's CPU, and finds no cycles
    app(prog_name="truegate")
