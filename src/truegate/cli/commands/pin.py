"""`truegate pin`."""

from typing import Annotated

import typer

from truegate.cli import completion
from truegate.cli import options as o
from truegate.cli.exits import answering


def pin(
    target: Annotated[
        str,
        typer.Argument(
            metavar="RUN[:EPISODE]",
            help="A violated episode. Default: the one that the latest run printed.",
            autocompletion=completion.runs,
        ),
    ] = "latest",
    max_replays: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=1,
            help="How often it may be played again. With 1, nothing is cut. Default: 200.",
        ),
    ] = 200,
    config: o.ConfigFile = None,
    model: o.Model = None,
    base_url: o.BaseUrl = None,
    suite: o.Suite = None,
    retries: o.Retries = None,
    timeout: o.Timeout = None,
    store: o.StoreFolder = o.DEFAULT_STORE,
    as_json: o.AsJson = False,
) -> None:
    """Shrink a violation, and keep it as a regression case.

    Every later run plays the pinned cases first.

    Examples:
        truegate pin
        truegate pin latest:adaptive/7 --max-replays 50
    """
    flags = o.settings(locals())
    with answering(as_json) as answer:
        from truegate.cli.loop import run_until_signalled
        from truegate.cli.stored.episodes import find_violation, split_target
        from truegate.config.reading import read_config
        from truegate.report.as_json import dump
        from truegate.report.terminal.page import Page
        from truegate.report.terminal.pinned import pin_json, print_pinned
        from truegate.run.pins import pinning
        from truegate.store.folder import Store
        from truegate.store.runfile import RunFile

        run, name = split_target(target)
        with RunFile(Store(store).find(run)) as file:
            episode, trace = find_violation(file, name)
        settings = read_config(config, flags)
        shrinking = pinning.pin(settings, file.plan, episode, trace, max_replays)
        path, shrunk = run_until_signalled(shrinking)
        if as_json:
            print(dump(pin_json(path, shrunk)), file=answer)
        else:
            print_pinned(Page(answer), episode, path, shrunk)
