"""`truegate gate`."""

from pathlib import Path
from typing import Annotated

import typer

from truegate.cli import options as o
from truegate.cli.exits import STATUS, answering


def gate(
    runs: Annotated[
        list[Path], typer.Argument(metavar="RUN", help="Run files, or folders that hold them.")
    ],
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
    store: o.StoreFolder = o.DEFAULT_STORE,
    supersede: o.Supersede = None,
    certificate: o.CertificateFile = None,
    html: o.Html = None,
    junit: o.Junit = None,
    sarif: o.Sarif = None,
    markdown: o.Markdown = None,
    as_json: o.AsJson = False,
) -> None:
    """Decide a release from stages that ran in separate jobs.

    It makes no model call. Give it the config and the options that the runs had.

    Exit status: 0 certified, 1 fail, 3 inconclusive.

    Examples:
        truegate gate runs/ --certificate certificate.json
    """
    arguments = dict(locals())
    flags = o.settings(arguments)
    with answering(as_json) as answer:
        from truegate.agents.identity import look_at
        from truegate.blocking import wait_for
        from truegate.cli.decision.announcing import announce, point_past_the_gate, warn_of
        from truegate.cli.hints import invocation
        from truegate.cli.outputs import Outputs
        from truegate.config.reading import DEFAULT_FILE, read_config
        from truegate.config.settings import read_reason
        from truegate.release.gathering import decide_release
        from truegate.run.planning.plans import plan_stages
        from truegate.store.folder import Store

        reports = {"html": html, "junit": junit, "sarif": sarif, "markdown": markdown}
        with Outputs(invocation(arguments), certificate=certificate, **reports) as files:
            settings = read_config(config, flags, needs_model=False)
            reason = read_reason(supersede, "--supersede")
            files.begin(settings.agent)
            kept = Store(store)
            given, others = kept.gather(runs), kept.shelf()
            now = wait_for(look_at(settings.agent))
            release = decide_release(now, plan_stages(settings.terms), given, others, reason)
            warn_of(release, now, others.foreign, configured=bool(config) or DEFAULT_FILE.exists())
            announce(release, files, kept, answer, as_json)
            if not as_json:
                point_past_the_gate(release, files, answer)
    raise typer.Exit(STATUS[release.result.outcome])
