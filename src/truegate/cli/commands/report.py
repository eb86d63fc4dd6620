"""`truegate report`."""

from typing import Annotated

import typer

from truegate.cli import completion
from truegate.cli import options as o
from truegate.cli.exits import answering
from truegate.errors import InputError


def report(
    run: Annotated[
        str,
        typer.Argument(
            metavar="RUN",
            help="A run's id or file. Default: latest.",
            autocompletion=completion.runs,
        ),
    ] = "latest",
    html: o.Html = None,
    junit: o.Junit = None,
    sarif: o.Sarif = None,
    markdown: o.Markdown = None,
    store: o.StoreFolder = o.DEFAULT_STORE,
) -> None:
    """Write the reports of a stored run.

    Examples:
        truegate report --html report.html
        truegate report main.db --junit junit.xml --sarif truegate.sarif
    """
    with answering(as_json=False):
        from truegate.cli.outputs import Outputs
        from truegate.cli.stored.invocation import invocation_for
        from truegate.cli.stored.standing import as_it_stands
        from truegate.store.folder import Store
        from truegate.store.ledger import decide
        from truegate.store.runfile import RunFile

        if not (html or junit or sarif or markdown):
            remedy = "Give --html, --junit, --sarif or --markdown."
            raise InputError("report", "no format is named", remedy)
        with Outputs(None, [run], html=html, junit=junit, sarif=sarif, markdown=markdown) as files:
            files.begin()
            with RunFile(Store(store).find(run)) as file:
                release = as_it_stands(decide(file), file, Store(store))
                files.write(release, invocation_for(file.plan, store) if html else None)
