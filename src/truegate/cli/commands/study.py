"""`truegate study`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from truegate.cli import options as o
from truegate.cli.exits import answering


def study(
    file: Annotated[
        Path, Argument(metavar="FILE", help="The study, or its results file to show those alone.")
    ],
    register: Annotated[
        bool, Option("--register", help="Record the file as it stands, and play nothing.")
    ] = False,
    reason: Annotated[
        str | None, Option(metavar="TEXT", help="Why the file was edited. Reports show it.")
    ] = None,
    results: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Where results are kept. Default: NAME.results.json, beside the study.",
        ),
    ] = None,
    store: o.StoreFolder = o.DEFAULT_STORE,
    html: o.Html = None,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Write the leaderboard as CSV.")
    ] = None,
    markdown: o.Markdown = None,
    as_json: o.AsJson = False,
) -> None:
    """Run a registered experiment, or go on with it.

    Exit status: 0 all predictions confirmed, 1 one falsified, 3 undecided, unfinished or edited
    after results existed.

    Examples:
        truegate study models.toml --register
        truegate study models.toml --html models.html --csv board.csv
    """
    with answering(as_json) as answer:
        from truegate.cli.study.conducting import Asked, conduct

        reports = {"html": html, "csv": csv, "markdown": markdown}
        status = conduct(Asked(file, register, reason, results, store, reports, as_json), answer)
    raise typer.Exit(status)
