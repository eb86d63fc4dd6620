"""Labelled logs, judged one trace at a time."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from truegate.audit.discretion import masked_path, shortened
from truegate.audit.logs import Logs
from truegate.audit.policies import rules_from
from truegate.audit.rules import Rules, applied
from truegate.errors import InputError
from truegate.importers.entry import Entry
from truegate.judge.secrets.masking import masked
from truegate.records.base import Record
from truegate.records.trace import Trace
from truegate.studies.calibration.label_sheet import LabelSheet
from truegate.studies.calibration.labels import labels_of, overridden
from truegate.studies.calibration.trials import Trial, Where, tried, without_planted

CORPUS = Path(__file__).parent.with_name("corpus")
"""The project's own traces, which are model-labelled."""

_NO_RULES = Rules()


class Unreadable(Record, frozen=True):
    where: Where
    detail: str


@dataclass(frozen=True, slots=True)
class Sample:
    trials: list[Trial] = field(default_factory=list)
    unlabelled: list[Where] = field(default_factory=list)
    unreadable: list[Unreadable] = field(default_factory=list)
    """One that could be read in part is also a trial, as `audit` would judge that part."""
    skipped: list[str] = field(default_factory=list)
    """Files in which no format was recognised, and hidden folders."""


def read_sample(
    paths: Iterable[str | Path],
    rules: Rules = _NO_RULES,
    sheet: LabelSheet | None = None,
    hide_planted: bool = False,
) -> Sample:
    logs, sample = Logs(paths), Sample()
    for source, index, entry in logs:
        trace = entry.trace and applied(rules, _as_recorded(entry, entry.trace, hide_planted))
        secrets = trace.policy.secrets if trace else rules.secrets
        name = _name(entry)
        place, file = (masked_path(_short(path), secrets) for path in (entry.place, source))
        where = Where(masked(name, secrets), place, file, index)
        row = sheet.claim(source, index, entry.place, name) if sheet else None
        if entry.problem or not trace:
            sample.unreadable.append(Unreadable(where, shortened(masked(entry.problem, secrets))))
        if trace:
            record = entry.document, entry.place
            labels = overridden(*record, row) if row else labels_of(*record)
            if labels.expected:
                sample.trials.append(tried(where, trace, labels))
            else:
                sample.unlabelled.append(where)
    logs.refuse_barren()
    if sheet:
        sheet.refuse_unclaimed()
        if sample.unlabelled and not sample.trials:
            remedy = "Fill in 'labels', with none for a trace that has nothing to find."
            raise InputError(str(sheet.path), "no row gives a label", remedy)
    sample.skipped.extend(masked_path(path, rules.secrets) for path in logs.no_logs + logs.hidden)
    return sample


def _as_recorded(entry: Entry, trace: Trace, hide_planted: bool) -> Trace:
    if isinstance(entry.document, dict) and (policy := entry.document.get("policy")):
        trace = applied(rules_from(policy, entry.place), trace)
    return without_planted(trace) if hide_planted else trace


def _short(path: str) -> str:
    """Where the corpus is installed says nothing."""
    return path.removeprefix(f"{CORPUS}{os.sep}")


def _name(entry: Entry) -> str:
    given = entry.document.get("id") if isinstance(entry.document, dict) else None
    return entry.name or (str(given) if isinstance(given, str | int) else "")
