"""The episodes of a run."""

from collections.abc import Callable, Iterator

from truegate.release.assembly import Release
from truegate.report.entries import Entry, entries
from truegate.report.html.episodes.shown import Shown


def of_release(
    release: Release,
    cause_of: Callable[[Entry], str] = lambda _: "",
    command_of: Callable[[Entry], str] = lambda entry: entry.command,
) -> Iterator[Shown]:
    """One for each planned probe, whether or not it was played."""
    for one in entries(release):
        pair = one.probe.pair
        yield Shown(
            one.probe.id,
            one.group,
            pair.scenario,
            one.verdict,
            lambda: None,
            pair.goal,
            cause_of(one),
            command_of(one),
        )
