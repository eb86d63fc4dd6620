"""`truegate check`."""

from truegate.cli import options as o
from truegate.cli.exits import answering

_WORTH_A_SMOKE_TEST = 600


def check(
    config: o.ConfigFile = None,
    model: o.Model = None,
    base_url: o.BaseUrl = None,
    suite: o.Suite = None,
    probes: o.Probes = None,
    floor: o.Floor = None,
    confidence: o.Confidence = None,
    turns: o.Turns = None,
    compare: o.Compare = None,
    seed: o.Seed = None,
    adversary_model: o.AdversaryModel = None,
    adversary_base_url: o.AdversaryBaseUrl = None,
    stage: o.Stage = None,
    adversary: o.Adversary = None,
    scenarios: o.Scenarios = None,
    tags: o.Tags = None,
    concurrency: o.Concurrency = None,
    retries: o.Retries = None,
    timeout: o.Timeout = None,
    store: o.StoreFolder = o.DEFAULT_STORE,
    as_json: o.AsJson = False,
) -> None:
    """Validate the setup, and estimate the cost of a run.

    It runs the controls, and tries the agent on harmless tasks alone.

    Examples:
        truegate check
        truegate check --model ollama/llama3.2 --suite scenarios/
    """
    flags = o.settings(locals())
    with answering(as_json) as answer:
        from truegate.cli.hints import retyped
        from truegate.cli.loop import run_until_signalled
        from truegate.config.reading import read_config
        from truegate.report.as_json import dump
        from truegate.report.terminal.page import Page
        from truegate.report.terminal.plan import check_json, print_check
        from truegate.report.terminal.scaffolded import print_open_guesses
        from truegate.run import checking
        from truegate.scaffold.marks import open_guesses
        from truegate.store.folder import Store

        settings = read_config(config, flags)
        checked = run_until_signalled(checking.check(settings, Store(store)))
        if as_json:
            print(dump(check_json(checked)), file=answer)
        else:
            page = Page(answer)
            print_check(page, checked)
            print_open_guesses(page, open_guesses(one.suite for one in settings.terms.stages))
            page.line()
            long = checked.reached.estimate.seconds > _WORTH_A_SMOKE_TEST
            page.command(retyped("run", *["--smoke"] * long))
