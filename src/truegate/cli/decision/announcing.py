"""What `run` and `gate` write and print once they have a decision."""

import sys
from collections.abc import Sequence
from typing import IO

from truegate.agents.identity import AgentNow
from truegate.cli.hints import show_command
from truegate.cli.options import DEFAULT_STORE
from truegate.cli.outputs import Outputs
from truegate.errors import InputError
from truegate.gate.phrases import some
from truegate.records.result import Gate
from truegate.release.assembly import Release
from truegate.report.as_json import dump, run_json
from truegate.report.html.commands import Commands
from truegate.report.terminal.page import Page
from truegate.report.terminal.summary import print_summary
from truegate.store.folder import Store


def announce(
    release: Release, outputs: Outputs, store: Store, answer: IO[str], as_json: bool
) -> None:
    certificate = outputs.certify(release, store)
    outputs.write(release)
    if not certificate and (asked := outputs.path_of("certificate")):
        Page(sys.stderr).row("warning", f"{asked} was not written: the build is not certified")
    if as_json:
        print(dump(run_json(release.result, certificate)), file=answer, flush=True)
        return
    page = Page(answer)
    print_summary(page, release.result)
    if certificate:
        page.line()
        page.line(("The certificate is ", "bold"), str(certificate))


def warn_of(
    release: Release, now: AgentNow, unread: Sequence[InputError], configured: bool
) -> None:
    log = Page(sys.stderr)
    for error in unread:
        log.row("warning", str(error))
    if unchecked := now.unchecked(release.result.plan.artifact):
        unseen = f"the agent's {some(unchecked)} can't be seen from here"
        log.row("warning", f"{unseen}, so the newest run is believed. `truegate verify` checks.")
    if not configured and not all(stage.run for stage in release.result.stages):
        log.row("warning", "no truegate.toml is here, so the defaults are assumed. Give --config.")


def point_past_the_gate(release: Release, outputs: Outputs, answer: IO[str]) -> None:
    """At the first stage that did not pass, or at the check of the certificate."""
    setbacks = (one for one in release.result.stages if one.outcome is not Gate.PASS)
    file = next(filter(None, map(release.file_of, setbacks)), None)
    show = show_command(str(file), None, DEFAULT_STORE) if file else ""
    if command := Commands(release, outputs.invocation).verify() or show:
        page = Page(answer)
        page.line()
        page.command(command)
