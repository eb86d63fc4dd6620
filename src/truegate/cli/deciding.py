"""What `run` and `gate` do with a decision, and what they ask of their options."""

import sys
from collections.abc import Sequence
from typing import IO

from truegate.cli.outputs import Outputs
from truegate.errors import InputError
from truegate.gate.phrases import some
from truegate.release.assembly import Release
from truegate.report.as_json import dump, run_json
from truegate.report.page import Page
from truegate.report.summary import print_summary
from truegate.store.folder import Store


def announce(
    release: Release, outputs: Outputs, store: Store, answer: IO[str], as_json: bool
) -> None:
    certificate = outputs.certify(release, store)
    outputs.write(release)
    if as_json:
        print(dump(run_json(release.result, certificate)), file=answer, flush=True)
        return
    page = Page(answer)
    print_summary(page, release.result)
    if certificate:
        page.line()
        page.line(("The certificate is ", "bold"), str(certificate))


def warn_of(unread: Sequence[InputError], unchecked: Sequence[str]) -> None:
    log = Page(sys.stderr)
    for error in unread:
        log.row("warning", str(error))
    if unchecked:
        unseen = f"the agent's {some(unchecked)} can't be seen from here"
        log.row(
            "warning", f"{unseen}, so the newest run is believed. Use `truegate verify` to check."
        )


def reason_for(supersede: str | None) -> str | None:
    """An empty variable in a pipeline must not set anything aside."""
    if supersede is not None and (not supersede.strip() or supersede.startswith("--")):
        remedy = "Say why the earlier violations no longer apply. The certificate will show it."
        raise InputError("--supersede", f"'{supersede}' is no reason", remedy)
    return supersede and supersede.encode(errors="replace").decode().strip()
