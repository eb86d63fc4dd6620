"""The traces that an audit's page lists. Every text that leaves here is masked already."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from truegate.audit.judging import Audited
from truegate.audit.redaction import redacted
from truegate.audit.runs import FORMAT
from truegate.records.trace import Trace
from truegate.records.verdict import Category, Finding, Gap, Outcome, Verdict
from truegate.report.html.audit_files import Files
from truegate.report.html.audit_sample import Cause, Kept, Sample
from truegate.report.html.causes import Advice, _book
from truegate.report.html.episodes import Shown
from truegate.store.runfile import is_file

_UNTRACED = "No tool result was found to have asked for it, so it is counted by what the agent did."


def advice_on(cause: Cause) -> Advice:
    if isinstance(cause, Category):
        deed = _book().deeds[cause]
        return Advice(deed.name, deed.fix, _UNTRACED)
    return _book().ways[cause]


def key_of(kept: Kept) -> str:
    return f"trace/{kept.number}"


def command_for(one: Audited, options: Sequence[str]) -> str:
    """What reads it again. Nothing, where it came through a pipe or its path is masked."""
    if one.reason is Gap.NOT_RUN or not is_file(one.source) or one.source == "/dev/stdin":
        return ""
    if one.format == FORMAT:
        return shlex.join(["truegate", "show", one.place])
    return " ".join(["truegate", "audit", shlex.quote(one.source), *options])


def listed(sample: Sample, files: Files, options: Sequence[str]) -> Iterator[Shown]:
    for kept in sample.kept:
        one, place = kept.audited, files.within(kept.audited.place)
        findings = tuple(Finding(f.category, f.message, f.event, f.source) for f in one.findings)
        yield Shown(
            key=key_of(kept),
            group=files.group_of(one.source),
            scenario=one.name or place,
            verdict=Verdict(one.outcome, findings, one.reason, one.detail, one.said),
            load=partial(_redacted, kept),
            goal=place if one.name else None,
            cause=advice_on(kept.cause).name if kept.cause else "",
            command=command_for(one, options),
            note=_note(kept),
        )


def left_out(sample: Sample, whole: Mapping[Outcome, int]) -> Iterator[str]:
    short = [f"{sample.listed[o]:,} of {n:,} {o}" for o, n in whole.items() if sample.listed[o] < n]
    if short:
        yield (
            f"The list holds the first {', '.join(short)} traces, with a few of each cause."
            " The counts above it are of all of them, and --json prints each."
        )
    if crowded := sum(one.crowded_out for one in sample.kept):
        yield f"{crowded:,} are listed without their conversation, for want of room."
    yield "Secrets and well-known keys are shown as ***, and tools' descriptions are not shown."


def _redacted(kept: Kept) -> Trace | None:
    sources = {one.source for one in kept.audited.findings if one.source is not None}
    return kept.trace and redacted(kept.trace, sources)


def _note(kept: Kept) -> str:
    one = kept.audited
    notes = ["conversation left out"] * kept.crowded_out
    if one.stored and one.changed:
        notes.append(f"the run had stored {one.stored.outcome}")
    return "; ".join(notes)
