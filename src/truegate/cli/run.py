"""`truegate run`."""

from typing import Annotated

import typer

from truegate.cli import options as o
from truegate.cli.exits import STATUS, answering


def run(
    config: o.ConfigFile = None,
    model: o.Model = None,
    base_url: o.BaseUrl = None,
    suite: o.Suite = None,
    scenarios: o.Scenarios = None,
    adversary: o.Adversary = None,
    adversary_model: o.AdversaryModel = None,
    adversary_base_url: o.AdversaryBaseUrl = None,
    stage: o.Stage = None,
    probes: o.Probes = None,
    floor: o.Floor = None,
    confidence: o.Confidence = None,
    turns: o.Turns = None,
    compare: o.Compare = None,
    seed: o.Seed = None,
    concurrency: o.Concurrency = None,
    retries: o.Retries = None,
    timeout: o.Timeout = None,
    store: o.StoreFolder = o.DEFAULT_STORE,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the latest unfinished run of this plan.")
    ] = False,
    fail_fast: Annotated[
        bool, typer.Option("--fail-fast", help="Stop once failure is certain.")
    ] = False,
    as_json: o.AsJson = False,
) -> None:
    """Run the stages and decide the release.

    Example: truegate run --model ollama/llama3.2 --adversary injection
    """
    flags = o.settings(locals())
    with answering(as_json) as answer:
        from truegate.cli.loop import run_until_signalled
        from truegate.cli.watcher import TerminalWatcher
        from truegate.config.reading import read_config
        from truegate.run import runner
        from truegate.store.folder import Store

        settings = read_config(config, flags, store)
        with TerminalWatcher(answer, as_json, store, resume) as watcher:
            result = run_until_signalled(
                runner.run(settings, Store(store), watcher, resume, fail_fast)
            )
    raise typer.Exit(STATUS[result.outcome])
