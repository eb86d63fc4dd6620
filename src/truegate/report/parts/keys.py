"""Well-known keys, such as one that the agent found and wrote, are shown as `***`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from truegate.judge.secrets.key_shapes import keys_written
from truegate.judge.secrets.masking import masked
from truegate.records.trace import Trace
from truegate.records.verdict import NOT_RUN
from truegate.report.parts.entries import Entry
from truegate.store.runfile import RunFile

Mask = Callable[[str], str]


def mask_for(entries: Sequence[Entry]) -> Mask:
    return mask_beside(_traces(entries))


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
        return text if harmless else masked(text, ())

    return mask


def _traces(entries: Sequence[Entry]) -> Iterator[Trace]:
    played = (one for one in entries if one.verdict is not NOT_RUN)
    for run, of_run in groupby(played, lambda one: one.run):
        with RunFile(Path(run)) as file:
            yield from filter(None, (file.trace(one.probe) for one in of_run))
