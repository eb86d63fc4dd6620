"""`truegate verify`."""

from pathlib import Path
from typing import Annotated

import typer

from truegate.cli import options as o
from truegate.cli.exits import STATUS, answering


def verify(
    certificate: Annotated[Path, typer.Argument(metavar="FILE", help="A certificate.")],
    runs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="RUN", help="Run files or folders, in addition to the store's."),
    ] = None,
    config: o.ConfigFile = None,
    model: o.Model = None,
    base_url: o.BaseUrl = None,
    store: o.StoreFolder = o.DEFAULT_STORE,
    as_json: o.AsJson = False,
) -> None:
    """Check a certificate against its run files and the agent.

    It finds accidents and edits. Only a signature stops forgery.

    Exit status: 0 it holds, 1 it does not, 3 something could not be checked.

    Examples:
        truegate verify certificate.json runs/
    """
    flags = o.settings(locals())
    with answering(as_json) as answer:
        from truegate.agents.identity import look_at
        from truegate.blocking import wait_for
        from truegate.config.reading import Document, read_agent, read_flags
        from truegate.release import verifying
        from truegate.report.as_json import dump
        from truegate.report.terminal.page import Page
        from truegate.report.terminal.verified import print_verified, verified_json
        from truegate.store.folder import Store

        document = Document.read(config)
        agent = read_agent(document, read_flags(flags), needs_model=False)
        shelf = Store(store).gather(runs or (), with_own=True)
        verified = verifying.verify(
            certificate, shelf, wait_for(look_at(agent)), bool(document.file)
        )
        if as_json:
            print(dump(verified_json(verified)), file=answer)
        else:
            print_verified(Page(answer), verified)
    raise typer.Exit(STATUS[verified.outcome])
