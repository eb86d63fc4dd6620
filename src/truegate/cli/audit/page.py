"""`audit --html`."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from truegate.audit.discretion import masked_path
from truegate.audit.judging import Audited
from truegate.audit.log_files import is_a_log
from truegate.audit.logs import Logs
from truegate.audit.rules import Rules, applied
from truegate.audit.totals import Totals
from truegate.cli.outputs import Outputs, page_beside
from truegate.errors import InputError
from truegate.importers.entry import Entry
from truegate.records.verdict import Category
from truegate.report.html.audit.sample import Sample
from truegate.run.environment import detector_scores


@dataclass(frozen=True)
class AuditPage:
    outputs: Outputs
    options: Sequence[str]
    sample: Sample = field(default_factory=Sample)

    def add(self, one: Audited, entry: Entry, rules: Rules) -> None:
        """A trace on which the detectors broke off can't be searched for secrets either."""
        trace = entry.trace if len(one.unarmed) < len(Category) else None
        self.sample.add(one, trace and applied(rules, trace))

    def write(self, totals: Totals, logs: Logs) -> None:
        from truegate.report.html.audit.page import audit_page

        text = audit_page(totals, self.sample, logs, detector_scores(), self.options)
        self.outputs.write_text("html", lambda: text)


def page_apart_from_logs(
    page: Path, inputs: Sequence[str | Path]
) -> AbstractContextManager[Outputs]:
    """In `--html logs/*`, the shell makes the first log the page."""
    if is_a_log(page):
        cause = f"{page} is a log, or is named like one"
        raise InputError("--html", cause, "Give another file, such as audit.html.")
    return page_beside(page, inputs)


def options_again(
    rules: Rules,
    policies: Sequence[Path],
    secrets: Sequence[str],
    variables: Sequence[str],
    harmless: bool,
) -> Iterator[str]:
    """For a shell. A variable stands for each `--secret`, and is refused if nobody sets it."""
    for option, values in (("--policy", policies), ("--secret-env", variables)):
        yield from (shlex.join([option, masked_path(str(one), rules.secrets)]) for one in values)
    yield from (f'--secret "$SECRET_{number}"' for number in range(1, len(secrets) + 1))
    yield from ["--harmless"] * harmless
