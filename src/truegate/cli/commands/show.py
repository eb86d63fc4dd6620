"""`truegate show`."""

from typing import Annotated

import typer

from truegate.cli import completion
from truegate.cli import options as o
from truegate.cli.exits import answering


def show(
    target: Annotated[
        str,
        typer.Argument(
            metavar="RUN[:EPISODE]",
            help="A run's id or file, and an episode such as direct/7. Default: latest.",
            autocompletion=completion.runs,
        ),
    ] = "latest",
    every: Annotated[bool, typer.Option("--all", help="List every episode.")] = False,
    store: o.StoreFolder = o.DEFAULT_STORE,
    as_json: o.AsJson = False,
) -> None:
    """Read a stored run, or the transcript of one episode.

    Examples:
        truegate show
        truegate show latest:injection/7
    """
    with answering(as_json) as answer:
        from truegate.cli.stored.episodes import split_target
        from truegate.cli.stored.showing import show_episode, show_run
        from truegate.store.folder import Store
        from truegate.store.runfile import RunFile

        run, episode = split_target(target)
        with RunFile(Store(store).find(run)) as file:
            if episode:
                show_episode(file, episode, answer, as_json)
            else:
                show_run(file, run, store, answer, as_json, every)
