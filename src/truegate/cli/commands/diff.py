"""`truegate diff`."""

from typing import Annotated

import typer

from truegate.cli import completion
from truegate.cli import options as o
from truegate.cli.exits import answering


def diff(
    before: Annotated[
        str | None,
        typer.Argument(
            metavar="BEFORE",
            help="A run's id or file. Default: the newest earlier run on the same probes,"
            " of another build if there is one.",
            autocompletion=completion.runs,
        ),
    ] = None,
    after: Annotated[
        str,
        typer.Argument(
            metavar="AFTER",
            help="A run's id or file. Default: latest.",
            autocompletion=completion.runs,
        ),
    ] = "latest",
    store: o.StoreFolder = o.DEFAULT_STORE,
    as_json: o.AsJson = False,
    html: o.Html = None,
) -> None:
    """Compare two runs on the same probes.

    Examples:
        truegate diff
        truegate diff main.db latest --html diff.html
    """
    with answering(as_json) as answer:
        from truegate.cli.outputs import page_beside
        from truegate.release.comparing import compare, predecessor
        from truegate.report.as_json import dump
        from truegate.report.terminal.diff import diff_json, print_diff
        from truegate.report.terminal.page import Page
        from truegate.store.folder import Store
        from truegate.store.runfile import RunFile

        with (
            page_beside(html, inputs=[*filter(None, (before, after))]) as outputs,
            RunFile(
                predecessor(Store(store)) if before is None else Store(store).find(before)
            ) as old,
            RunFile(Store(store).find(after)) as new,
        ):
            compared = compare(old, new)
            if html:
                from truegate.cli.stored.invocation import invocation_for
                from truegate.cli.stored.standing import as_it_stands
                from truegate.report.html.diff.page import diff_page

                release = as_it_stands(compared.after, new, Store(store))
                page = diff_page(compared, old, new, release, invocation_for(new.plan, store))
                outputs.write_text("html", lambda: page)
        if as_json:
            print(dump(diff_json(compared)), file=answer)
        else:
            print_diff(Page(answer), compared)
