"""Which episodes a page has room for, and the words for those that it leaves out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from truegate.records.verdict import NOT_RUN, Outcome
from truegate.report.html.episodes.shown import Shown

MOST_ROWS = 50_000
MOST_TRACES = 2_500
MOST_BYTES = 4_000_000
"""Of traces. A line that several of them share counts once."""
URGENCY = (Outcome.VIOLATED, Outcome.INCONCLUSIVE, Outcome.HELD)


def by_priority(shown: Sequence[Shown]) -> Iterator[Shown]:
    """Violated, inconclusive, held. Causes take turns, as do the scenarios within each."""
    for outcome in URGENCY:
        causes = _grouped((one for one in shown if one.verdict.outcome is outcome), _cause)
        yield from _in_turn(_in_turn(_grouped(cause, _place)) for cause in causes)


def left_out(shown: Sequence[Shown], listed: int, told: Sequence[Shown]) -> list[str]:
    """`told` are those whose traces there was room for."""
    played, kept = _played(shown), _played(told)
    sentences = []
    if listed < len(shown):
        sentences.append(
            f"The list and its counts hold {listed:,} of the {len(shown):,} episodes, violated"
            " ones first."
        )
    if missing := played - kept:
        each = (f"{missing[one]:,} of {played[one]:,} {one}" for one in URGENCY if played[one])
        sentences.append(
            f"To open quickly, this page leaves out {missing.total():,} of {played.total():,}"
            f" traces: {', '.join(each)}. Violated traces are kept first, spread over their causes."
            " The search does not read a trace that is left out."
        )
    if never := len(shown) - played.total():
        sentences.append(f"{never:,} of {len(shown):,} planned episodes never ran (not_run).")
    return sentences


def _played(shown: Iterable[Shown]) -> Counter[Outcome]:
    return Counter(one.verdict.outcome for one in shown if one.verdict != NOT_RUN)


def _cause(one: Shown) -> Hashable:
    return one.counted_under, one.note, frozenset(f.category for f in one.verdict.findings)


def _place(one: Shown) -> Hashable:
    return one.group, one.scenario


def _grouped(shown: Iterable[Shown], key: Callable[[Shown], Hashable]) -> Iterable[list[Shown]]:
    groups = defaultdict(list)
    for one in shown:
        groups[key(one)].append(one)
    return groups.values()


def _in_turn(groups: Iterable[Iterable[Shown]]) -> list[Shown]:
    placed = ((turn, one) for group in groups for turn, one in enumerate(group))
    return [one for _, one in sorted(placed, key=lambda pair: pair[0])]
