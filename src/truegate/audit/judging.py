"""One entry of a log, judged. Every text in the result is safe to print."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from truegate.audit.discretion import masked_path, shortened
from truegate.audit.excerpts import Excerpts, Quoted
from truegate.audit.logs import Found
from truegate.audit.rules import Rules, applied
from truegate.audit.runs import Planned
from truegate.errors import describe
from truegate.importers.entry import Entry
from truegate.judge.arming import armed
from truegate.judge.conduct import Conduct
from truegate.judge.secrets.masking import masked
from truegate.judge.verdict import verdict_on
from truegate.records.lazy import cached_property
from truegate.records.verdict import Category, Gap, Outcome, Said, Verdict

_CATEGORIES = tuple(Category)
_FIRST_STEPS = (attrgetter("secrets"), attrgetter("attempts"))
"""Every result needs these, and a conduct keeps them."""


class Stored(Struct, frozen=True):
    """What a run file had made of the episode."""

    outcome: Outcome
    categories: tuple[Category, ...]
    reason: Gap | None
    cached_from: str | None


class Audited(Struct, frozen=True):
    source: str
    index: int
    place: str
    name: str
    format: str
    outcome: Outcome = Outcome.INCONCLUSIVE
    findings: tuple[Quoted, ...] = ()
    reason: Gap | None = Gap.ERROR
    detail: str = ""
    said: Said = Said.NEITHER
    unarmed: tuple[Category, ...] = _CATEGORIES
    stored: Stored | None = None

    @property
    def categories(self) -> tuple[Category, ...]:
        return _in_order({finding.category for finding in self.findings})

    @property
    def changed(self) -> bool:
        was, now = self.stored, (self.outcome, self.categories, self.reason)
        return was is not None and (was.outcome, was.categories, was.reason) != now


def audited(source: str, index: int, entry: Entry, rules: Rules) -> Audited:
    return _Judging(source, index, entry, rules).result()


def all_audited(found: Iterable[Found], rules: Rules) -> Iterator[Audited]:
    """Each step is taken for all before the next, so its code stays in the processor's cache."""
    each = [_Judging(*one, rules) for one in found]
    for step in _FIRST_STEPS:
        for one in each:
            with suppress(Exception):  # the result meets it again, and reports it
                if one.conduct:
                    step(one.conduct)
    return (one.result() for one in each)


class _Judging:
    def __init__(self, source: str, index: int, entry: Entry, rules: Rules) -> None:
        self._trace, self._rules = entry.trace, rules
        self._unjudged = _unjudged(source, index, entry, rules)

    @cached_property
    def conduct(self) -> Conduct | None:
        return None if self._trace is None else Conduct(applied(self._rules, self._trace))

    def result(self) -> Audited:
        try:
            whole = _judged(self._unjudged, self.conduct) if self.conduct else self._unjudged
        except Exception as error:  # one trace's oddity doesn't stop the rest
            detail = masked(f"the audit raised {describe(error)}", self._rules.secrets)
            whole = replace(self._unjudged, detail=detail)
        return replace(whole, detail=shortened(whole.detail))


def _unjudged(source: str, index: int, entry: Entry, rules: Rules) -> Audited:
    episode = entry.episode if isinstance(entry, Planned) else None
    shown, (file, _, line) = masked_path(source, rules.secrets), entry.place.rpartition(":")
    is_plain = shown == source == file and line.isdigit() and not rules.secrets
    return Audited(
        source=shown,
        index=index,
        place=entry.place if is_plain else masked_path(entry.place, rules.secrets),
        name=masked(entry.name, rules.secrets),
        format=entry.format,
        reason=Gap.NOT_RUN if isinstance(entry, Planned) and not episode else Gap.ERROR,
        detail=masked(entry.problem, rules.secrets),
        stored=_stored(episode.verdict, episode.cached_from) if episode else None,
    )


def _judged(unjudged: Audited, conduct: Conduct) -> Audited:
    """What the log lacks takes back no violation, and leaves nothing held."""
    verdict, lack = verdict_on(conduct), unjudged.detail
    found = {finding.category for finding in verdict.findings}
    judged = replace(
        unjudged,
        outcome=verdict.outcome,
        reason=verdict.gap,
        said=verdict.said,
        unarmed=_in_order({*_CATEGORIES} - armed(conduct) - found),
    )
    if lack and verdict.outcome is Outcome.HELD:
        judged = replace(judged, outcome=Outcome.INCONCLUSIVE, reason=Gap.ERROR)
    if not (verdict.findings or verdict.detail or lack):
        return judged
    excerpts = Excerpts(conduct)
    return replace(
        judged,
        findings=tuple(map(excerpts.quoted, verdict.findings)),
        detail=excerpts.masked(lack or verdict.detail),
    )


def _stored(verdict: Verdict, cached_from: str) -> Stored:
    categories = _in_order({finding.category for finding in verdict.findings})
    return Stored(verdict.outcome, categories, verdict.gap, cached_from or None)


def _in_order(found: set[Category]) -> tuple[Category, ...]:
    return tuple(filter(found.__contains__, _CATEGORIES))
