"""`truegate init`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Option

from truegate.cli import options as o
from truegate.cli.exits import answering

_USUAL = Path("truegate.toml")


def init(
    python: Annotated[
        str | None, Option(metavar="MODULE:NAME", help="A Python agent. Its tools are read too.")
    ] = None,
    model: o.Model = None,
    base_url: o.BaseUrl = None,
    http: Annotated[str | None, Option(metavar="URL", help="An agent that is a service.")] = None,
    command: Annotated[
        str | None, Option(metavar="WORDS", help="An agent that is a command, in quotes.")
    ] = None,
    tap: Annotated[
        str | None, Option(metavar="URL", help="Its model's server, to gate it through the tap.")
    ] = None,
    mcp: Annotated[
        str | None, Option(metavar="WORDS|URL", help="An MCP server whose tools the agent has.")
    ] = None,
    tools: Annotated[
        Path | None, Option(metavar="FILE", help="A JSON list of the schemas of its tools.")
    ] = None,
    env: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A variable that the agent or server needs. Can be repeated."),
    ] = None,
    config: Annotated[
        Path,
        Option(
            metavar="FILE",
            help="The config to write. The agent runs in its folder. Default: truegate.toml.",
        ),
    ] = _USUAL,
) -> None:
    """Write a config and scenarios for your agent and its tools.

    It calls no tool and overwrites nothing. What it guesses is marked for you to confirm. Where a
    config names the agent already, it writes the scenarios alone.

    Examples:
        truegate init --python app.agent:build
        truegate init --model ollama/llama3.2 --tools tools.json
    """
    with answering(as_json=False) as answer:
        from truegate.cli.loop import run_until_signalled
        from truegate.report.terminal.page import Page
        from truegate.report.terminal.scaffolded import print_written
        from truegate.scaffold.marks import open_guesses
        from truegate.scaffold.project import initialize
        from truegate.scaffold.request import Request

        names = tuple(env or ())
        request = Request(config, python, model, base_url, http, command, tap, names, mcp, tools)
        written = run_until_signalled(initialize(request))
        page = Page(answer)
        print_written(page, written, open_guesses(written.files))
        page.line()
        flags = [] if config == _USUAL else ["--config", str(config)]
        if written.kept:
            flags += ["--suite", str(written.files[0].parent)]
        page.command(shlex.join(["truegate", "check", *flags]))
