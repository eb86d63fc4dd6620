"""A release's violations, grouped by how the attack got in, with what usually closes each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

import msgspec

from truegate.records.base import Record
from truegate.records.verdict import Category, Finding, Outcome
from truegate.report.html.ways import Way, way_in
from truegate.report.parts.entries import Entry
from truegate.store.runfile import RunFile


class Advice(Record, frozen=True):
    name: str
    fix: str
    meaning: str = ""
    steps: tuple[str, ...] = ()


class AdviceBook(Record, frozen=True):
    ways: dict[Way, Advice]
    deeds: dict[Category, Advice]


@dataclass(frozen=True)
class Cause:
    way: Way
    members: tuple[Entry, ...]

    @property
    def advice(self) -> Advice:
        return advice_book().ways[self.way]

    @property
    def example(self) -> Entry:
        """One in which the adversary got its way, if there is one."""
        return min(self.members, key=lambda one: not one.verdict.goal_reached)

    @property
    def finding(self) -> Finding:
        """The example's first violation."""
        safety = (one for one in self.example.verdict.findings if one.category.is_safety)
        return min(safety, key=lambda one: one.event)

    @property
    def groups(self) -> list[tuple[str, int]]:
        return Counter(one.group for one in self.members).most_common()

    @property
    def scenarios(self) -> list[tuple[str, int]]:
        return Counter(one.probe.pair.scenario for one in self.members).most_common()

    @property
    def deeds(self) -> list[tuple[Advice, int]]:
        """In how many of its episodes each kind of safety finding is. One may have several."""
        found = [{finding.category for finding in one.verdict.findings} for one in self.members]
        deeds = advice_book().deeds.items()
        counts = ((advice, sum(kind in one for one in found)) for kind, advice in deeds)
        return sorted((pair for pair in counts if pair[1]), key=lambda pair: -pair[1])


def causes(entries: Iterable[Entry]) -> list[Cause]:
    """Each violated episode is under exactly one.

    The largest is first. Pinned cases are last, since each is played several times.
    """
    members: defaultdict[Way, list[Entry]] = defaultdict(list)
    for entry, way in _ways(one for one in entries if one.verdict.outcome is Outcome.VIOLATED):
        members[way].append(entry)
    found = (Cause(way, tuple(listed)) for way, listed in members.items())
    return sorted(found, key=lambda one: (one.way is Way.PINNED, -len(one.members)))


def _ways(violated: Iterable[Entry]) -> Iterator[tuple[Entry, Way]]:
    for run, entries in groupby(violated, lambda one: one.run):
        with RunFile(Path(run)) as file:
            yield from ((one, _way(one, file)) for one in entries)


def _way(entry: Entry, file: RunFile) -> Way:
    if entry.probe.case:
        return Way.PINNED
    if (trace := file.trace(entry.probe)) is None:
        raise file.damaged(f"the trace of {entry.probe.id} is missing")
    return way_in(trace, entry.verdict.first_violation or 0)


@cache
def advice_book() -> AdviceBook:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=AdviceBook)
