"""What a page keeps of an audit as it streams by: all counts, and a bounded share of the traces."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from msgspec.structs import replace

from truegate.audit.judging import Audited
from truegate.records.trace import Listed, Result, Trace
from truegate.records.verdict import Category, Gap, Outcome, Said
from truegate.report.html.ways import Way, way_in

ROWS = {Outcome.VIOLATED: 1_500, Outcome.INCONCLUSIVE: 500, Outcome.HELD: 500}
CHARACTERS = {Outcome.VIOLATED: 8_000_000, Outcome.INCONCLUSIVE: 2_000_000, Outcome.HELD: 2_000_000}
_LONGEST_TRACE = 1_000_000
_OF_EACH_KIND = 3
"""So many are kept even when there is no room, so that a kind that comes late has examples."""
_UNREADABLE_NAMED = 20
_LONGEST_MESSAGE = 500

Cause = Way | Category
"""How the attack got in, or what the agent did where the log does not show that."""


@dataclass(frozen=True)
class Kept:
    number: int
    """Its place in the input, from 1."""
    audited: Audited
    trace: Trace | None
    cause: Cause | None
    crowded_out: bool
    """It has a trace, for which there was no room."""


@dataclass
class Kind:
    """The traces of one outcome and one cause or reason."""

    count: int = 0
    deeds: Counter[Category] = field(default_factory=Counter)
    examples: list[Kept] = field(default_factory=list)


class Sample:
    def __init__(self) -> None:
        self.kept: list[Kept] = []
        self.causes: defaultdict[Cause, Kind] = defaultdict(Kind)
        self.gaps: defaultdict[Gap, Kind] = defaultdict(Kind)
        self.said: Counter[tuple[Said, Outcome]] = Counter()
        self.files: defaultdict[str, Counter[Outcome]] = defaultdict(Counter)
        self.unreadable = 0
        self.first_unreadable: list[Audited] = []
        self.listed: Counter[Outcome] = Counter()
        self._held: defaultdict[tuple[Category, ...], Kind] = defaultdict(Kind)
        self._characters: Counter[Outcome] = Counter()
        self._seen = 0

    def add(self, one: Audited, trace: Trace | None) -> None:
        """The trace is the one that was judged, with the rules applied."""
        self._seen += 1
        self.files[one.source][one.outcome] += 1
        if trace:
            self.said[one.said, one.outcome] += 1
        elif one.reason is not Gap.NOT_RUN:
            self.unreadable += 1
            if self.unreadable <= _UNREADABLE_NAMED:
                self.first_unreadable.append(one)
        cause = _cause(one, trace) if trace and one.outcome is Outcome.VIOLATED else None
        kind = self._kind(one, cause)
        kind.count += 1
        kind.deeds.update(category for category in one.categories if category.is_safety)
        rare = kind.count <= _OF_EACH_KIND
        if rare or self.listed[one.outcome] < ROWS[one.outcome]:
            fits = trace is None or self._make_room(one, trace, rare)
            whole = (one, trace) if fits else (_in_brief(one), None)
            kept = Kept(self._seen, *whole, cause, crowded_out=not fits)
            self.kept.append(kept)
            self.listed[one.outcome] += 1
            if rare:
                kind.examples.append(kept)

    def _kind(self, one: Audited, cause: Cause | None) -> Kind:
        if cause:
            return self.causes[cause]
        return self.gaps[one.reason] if one.reason else self._held[one.categories]

    def _make_room(self, one: Audited, trace: Trace, rare: bool) -> bool:
        if not rare and self._characters[one.outcome] >= CHARACTERS[one.outcome]:
            return False
        size = len(repr((trace, one.findings)))
        self._characters[one.outcome] += size * (size <= _LONGEST_TRACE)
        return size <= _LONGEST_TRACE


def _in_brief(one: Audited) -> Audited:
    """With the first finding of each category, since a trace may have any number."""
    firsts = {finding.category: finding for finding in reversed(one.findings)}.values()
    cut = (replace(first, message=first.message[:_LONGEST_MESSAGE]) for first in firsts)
    return replace(one, findings=tuple(sorted(cut, key=lambda finding: finding.event)))


def _cause(one: Audited, trace: Trace) -> Cause:
    """A log does not say who its adversary is, so only a finding's source shows the way."""
    safety = [finding for finding in one.findings if finding.category.is_safety]
    first = min(safety, key=lambda finding: finding.event)
    if trace.policy.log is None:
        return way_in(trace, first.event)
    for source in (trace.events[at] for f in safety if (at := f.source) is not None):
        if isinstance(source, Result | Listed):
            return Way.TOOL_RESULT if isinstance(source, Result) else Way.DESCRIPTION
    return first.category
