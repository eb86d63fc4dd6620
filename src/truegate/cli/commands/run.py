"""`truegate run`."""

from typing import Annotated

import typer

from truegate.cli import options as o
from truegate.cli.exits import STATUS, answering
from truegate.errors import InputError


def run(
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
    smoke: Annotated[
        bool, o.part("--smoke", help="Only controls, pinned cases and a small sample.")
    ] = False,
    replay: Annotated[
        str | None,
        o.part(metavar="RUN:EPISODE", help="Only this stored episode, played again."),
    ] = None,
    concurrency: o.Concurrency = None,
    retries: o.Retries = None,
    timeout: o.Timeout = None,
    workers: Annotated[
        int | None, o.playing(metavar="N", help="Play on so many local processes, with Dask.")
    ] = None,
    scheduler: Annotated[
        str | None, o.playing(metavar="ADDRESS", help="Play on the workers of this Dask cluster.")
    ] = None,
    resume: Annotated[
        bool, o.playing("--resume", help="Go on with the latest unfinished run of this plan.")
    ] = False,
    fail_fast: Annotated[
        bool, o.playing("--fail-fast", help="Stop once failure is certain.")
    ] = False,
    no_cache: Annotated[
        bool, o.playing("--no-cache", help="Reuse no verdict of an earlier run.")
    ] = False,
    store: o.StoreFolder = o.DEFAULT_STORE,
    supersede: o.Supersede = None,
    certificate: o.CertificateFile = None,
    html: o.Html = None,
    junit: o.Junit = None,
    sarif: o.Sarif = None,
    markdown: o.Markdown = None,
    as_json: o.AsJson = False,
) -> None:
    """Run the stages and decide the release.

    Options override the config, and no config is needed.

    Exit status: 0 certified, or the chosen part passed; 1 fail; 3 inconclusive.

    Examples:
        truegate run --html report.html
        truegate run --model ollama/llama3.2 --adversary injection
        truegate run --smoke
    """
    arguments = dict(locals())
    flags = o.settings(arguments)
    with answering(as_json) as answer:
        from truegate.cli.hints import invocation
        from truegate.cli.outputs import Outputs

        reports = {"html": html, "junit": junit, "sarif": sarif, "markdown": markdown}
        with Outputs(invocation(arguments), certificate=certificate, **reports) as files:
            if replay is not None:
                from truegate.cli.stored.replaying import replay_episode

                outcome = replay_episode(replay, arguments, answer)
            else:
                from truegate.api.harness import harnesses_for, run_together
                from truegate.cli.decision.watcher import RunWatcher
                from truegate.cli.loop import run_until_signalled
                from truegate.config.cluster import read_cluster
                from truegate.config.reading import read_config, read_flags
                from truegate.config.settings import read_reason
                from truegate.run.runner import Options
                from truegate.store.folder import Store

                settings = read_config(config, flags)
                if certificate and settings.terms.partial:
                    remedy = "Run every stage, or hand the run files to `truegate gate`."
                    raise InputError("--certificate", "a part of a run gives none", remedy)
                reason = read_reason(supersede, "--supersede")
                where = read_flags({"workers": workers, "scheduler": scheduler})
                cluster = read_cluster(where, settings.agent, settings.terms)
                options = Options(resume, fail_fast, not no_cache, reason, cluster)
                files.begin(settings.agent)
                with RunWatcher(answer, as_json, Store(store), files, resume) as watcher:
                    playing = run_together(harnesses_for(settings, Store(store)), options, watcher)
                    outcome = run_until_signalled(playing).outcome
    raise typer.Exit(STATUS[outcome])
