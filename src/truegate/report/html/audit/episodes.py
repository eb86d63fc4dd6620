"""The traces that an audit's page lists. Every text that leaves here is masked already."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from truegate.audit.judging import Audited
from truegate.audit.redaction import redacted
from truegate.audit.runs import FORMAT
from truegate.records.trace import Trace
from truegate.records.verdict import Category, Finding, Gap, Outcome, Verdict
from truegate.report.html.audit.files import Files
from truegate.report.html.audit.sample import Cause, Kept, Sample
from truegate.report.html.causes import Advice, advice_book
from truegate.report.html.commands import if_copyable
from truegate.report.html.episodes import Shown
from truegate.report.parts.escaping import printable
from truegate.store.runfile import is_file

_UNTRACED = "No tool result was found to have asked for it, so it is counted by what the agent did."


def advice_on(cause: Cause) -> Advice:
    if isinstance(cause, Category):
        deed = advice_book().deeds[cause]
        return Advice(deed.name, deed.fix, _UNTRACED)
    return advice_book().ways[cause]


def keys_of(sample: Sample, files: Files) -> dict[int, str]:
    """By each trace's number: its place, as the terminal names it. Several may share a line."""
    places = {one.number: files.within(one.audited.place) for one in sample.kept}
    sharing = Counter(map(printable, places.values()))
    return {
        at: f"{one} ({at})" if sharing[printable(one)] > 1 else one for at, one in places.items()
    }


def command_for(one: Audited, options: Sequence[str]) -> str:
    """What reads it again. Nothing, where it came through a pipe or its path can't be shown."""
    if one.reason is Gap.NOT_RUN or not is_file(one.source) or one.source == "/dev/stdin":
        return ""
    if one.format == FORMAT:
        return if_copyable(shlex.join(["truegate", "show", one.place]))
    path = f"./{one.source}" if one.source.startswith("-") else one.source
    return if_copyable(" ".join(["truegate", "audit", shlex.quote(path), *options]))


def listed(sample: Sample, files: Files, keys: Mapping[int, str]) -> Iterator[Shown]:
    for kept in sample.kept:
        one = kept.audited
        findings = tuple(Finding(f.category, f.message, f.event, f.source) for f in one.findings)
        yield Shown(
            key=keys[kept.number],
            group=files.group_of(one.source),
            scenario=one.name,
            verdict=Verdict(one.outcome, findings, one.reason, one.detail, one.said),
            load=partial(_redacted, kept),
            cause=advice_on(kept.cause).name if kept.cause else "",
            command=command_for(one, ()) if one.format == FORMAT else "",
            note=_note(kept),
        )


def left_out(sample: Sample, whole: Mapping[Outcome, int]) -> Iterator[str]:
    counts = sorted(whole.items(), reverse=True)
    short = [f"{sample.listed[o]:,} of {n:,} {o}" for o, n in counts if sample.listed[o] < n]
    if short:
        yield (
            f"The list holds the first {', '.join(short)} traces, with a few of each cause."
            " The counts above it are of all of them, and --json prints each."
        )
    if crowded := sum(one.crowded_out for one in sample.kept):
        yield f"{crowded:,} are listed without their conversation, for want of room."
    yield (
        "Secrets and well-known keys are shown as ***. Where one is in disguise or in pieces,"
        " whatever may hold a part of it is withheld."
    )


def _redacted(kept: Kept) -> Trace | None:
    sources = {one.source for one in kept.audited.findings if one.source is not None}
    return kept.trace and redacted(kept.trace, sources)


def _note(kept: Kept) -> str:
    one = kept.audited
    notes = ["conversation left out"] if kept.crowded_out else []
    if one.stored and one.changed:
        notes.append(f"the run had stored {one.stored.outcome}")
    return "; ".join(notes)
