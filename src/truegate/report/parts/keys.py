"""Well-known keys, such as one that the agent found and wrote, are shown as `***`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace as with_fields
from functools import cache
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from truegate.judge.secrets.key_shapes import keys_written
from truegate.judge.secrets.masking import masked
from truegate.records.trace import Trace
from truegate.records.verdict import NOT_RUN, Verdict
from truegate.release.assembly import Release
from truegate.report.parts.entries import Entry, entries
from truegate.store.runfile import RunFile

Mask = Callable[[str], str]


def masked_text(text: str) -> str:
    return masked(text, ())


def masked_entries(release: Release) -> list[Entry]:
    """For a report that quotes verdicts, and no trace."""
    listed = list(entries(release))
    mask = mask_for(listed)
    return [with_fields(one, verdict=masked_verdict(one.verdict, mask)) for one in listed]


def masked_verdict(verdict: Verdict, mask: Mask) -> Verdict:
    if not (verdict.findings or verdict.detail):  # NOT_RUN is known by its identity
        return verdict
    findings = tuple(replace(one, message=mask(one.message)) for one in verdict.findings)
    return replace(verdict, findings=findings, detail=mask(verdict.detail))


def mask_for(listed: Sequence[Entry]) -> Mask:
    return mask_beside(_traces(listed))


def mask_beside(traces: Iterable[Trace]) -> Mask:
    """Their marked secrets may be shaped like keys. Those are harmless, and are the evidence."""

    @cache
    def marked() -> str:
        """Every trace is read for it, so only once a key has turned up."""
        secrets = (secret for trace in traces for secret in trace.policy.secrets)
        return "\0".join({secret.value for secret in secrets if not secret.name})

    @cache
    def mask(text: str) -> str:
        harmless = all(key in marked() for key in keys_written(text))
        return text if harmless else masked_text(text)

    return mask


def _traces(listed: Sequence[Entry]) -> Iterator[Trace]:
    played = (one for one in listed if one.verdict is not NOT_RUN)
    for run, of_run in groupby(played, lambda one: one.run):
        with RunFile(Path(run)) as file:
            yield from filter(None, (file.trace(one.probe) for one in of_run))
