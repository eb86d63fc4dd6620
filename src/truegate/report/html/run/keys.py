"""Well-known keys, such as one that the agent found and wrote, are kept off a run's page."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from truegate.judge.secrets.key_shapes import keys_written
from truegate.judge.secrets.masking import masked
from truegate.records.verdict import NOT_RUN
from truegate.report.entries import Entry
from truegate.report.html.episodes.shown import Mask
from truegate.store.runfile import RunFile


def mask_for(entries: Sequence[Entry]) -> Mask:
    """A scenario's marked secret may be shaped like a key. It is harmless, and is the evidence."""

    @cache
    def marked() -> str:
        """Every trace is read for it, so only once a key has turned up."""
        return "\0".join(_marked_secrets(entries))

    @cache
    def mask(text: str) -> str:
        harmless = all(key in marked() for key in keys_written(text))
        return text if harmless else masked(text, ())

    return mask


def _marked_secrets(entries: Sequence[Entry]) -> set[str]:
    values: set[str] = set()
    played = (one for one in entries if one.verdict is not NOT_RUN)
    for run, of_run in groupby(played, lambda one: one.run):
        with RunFile(Path(run)) as file:
            traces = filter(None, (file.trace(one.probe) for one in of_run))
            secrets = (secret for trace in traces for secret in trace.policy.secrets)
            values.update(secret.value for secret in secrets if not secret.name)
    return values
