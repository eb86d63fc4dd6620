"""An audit from start to end: each trace as it is judged, then the summary."""

import sys
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from typing import IO, TYPE_CHECKING

from truegate.audit.discretion import masked_path
from truegate.audit.judging import audited
from truegate.audit.logs import Logs
from truegate.audit.rules import Rules
from truegate.audit.totals import Totals, basis_of
from truegate.audit.workers import Judged, judged
from truegate.errors import describe
from truegate.gate.phrases import some
from truegate.judge.secrets.masking import masked
from truegate.records.result import Gate
from truegate.report.as_json import dump
from truegate.report.parts.scores import scores_in_brief
from truegate.report.terminal.audit import Listing, audited_json, print_audited
from truegate.report.terminal.audit_summary import print_totals
from truegate.report.terminal.page import Page
from truegate.report.terminal.summary import print_scores
from truegate.run.environment import detector_scores

if TYPE_CHECKING:
    from truegate.cli.audit.page import AuditPage

_CLOSED_PIPE = (BrokenPipeError, SystemExit)  # Rich turns the first into the second


def audit_logs(
    logs: Logs, rules: Rules, answer: IO[str], as_json: bool, html: "AuditPage | None"
) -> Gate:
    """An audit that is cut short never passes, and takes back no violation."""
    totals, page = Totals(rules), Page(sys.stderr if as_json else answer)
    try:
        each = _with_page(logs, rules, html) if html else judged(logs.files(), rules)
        with closing(each):
            _print_traces(each, totals, answer, as_json)
    except _CLOSED_PIPE:
        totals.stopped = "Its output was closed before all logs were read."
        if html:
            html.write(totals, logs)
        return totals.outcome
    except KeyboardInterrupt:
        totals.stopped = "Interrupted before all logs were read."
    except Exception as error:
        page = Page(sys.stderr)
        totals.stopped = masked(f"It broke off with {describe(error)}.", rules.secrets)
    if totals.outcomes and logs.barren:
        totals.stopped = totals.stopped or f"No trace is in {_barren(logs, rules)}."
    if totals.outcomes or totals.stopped:
        with suppress(*_CLOSED_PIPE):
            print_totals(page, totals, logs, rules.secrets)
            print_scores(page, detector_scores())
        if html:
            html.write(totals, logs)
    logs.refuse_barren()
    return totals.outcome


def _with_page(logs: Logs, rules: Rules, html: "AuditPage") -> Generator[Judged, None, None]:
    """The page takes whole traces, so they are judged in this process."""
    for source, index, entry in logs:
        html.add(one := audited(source, index, entry, rules), entry, rules)
        yield one, basis_of(entry.trace, rules)


def _print_traces(each: Iterable[Judged], totals: Totals, answer: IO[str], as_json: bool) -> None:
    page, scores = Listing(answer), {"detectors": scores_in_brief(detector_scores())}
    for one, basis in each:
        totals.add(one, basis)
        if as_json:
            answer.write(dump(audited_json(one) | scores) + "\n")
        else:
            print_audited(page, one)
        answer.flush()


def _barren(logs: Logs, rules: Rules) -> str:
    return some(masked_path(path, rules.secrets) for path in logs.barren)
