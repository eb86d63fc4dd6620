"""What changed between two runs of a plan, probe by probe."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from truegate.gate.diagnostics import mcnemar
from truegate.gate.tally import every_verdict
from truegate.records.diff import PairedTest, Shift
from truegate.records.plan import Plan, Probe
from truegate.records.result import Episode
from truegate.records.verdict import Outcome, Verdict

Played = tuple[Plan, Iterable[Episode]]
Pairs = Sequence[tuple[Probe, Verdict, Verdict]]


def pair_up(before: Played, after: Played) -> Pairs:
    """Each probe that both plans hold, under its later name, with its two verdicts."""
    name = after[0].name
    earlier = {replace(probe, plan=name): verdict for probe, verdict in every_verdict(*before)}
    return [
        (one, earlier[one], verdict) for one, verdict in every_verdict(*after) if one in earlier
    ]


def shift(pairs: Pairs) -> Shift:
    now: defaultdict[Outcome, list[Probe]] = defaultdict(list)
    for probe, before, after in pairs:
        if before.outcome is not after.outcome:
            now[after.outcome].append(probe)
    return Shift(*(tuple(now[o]) for o in (Outcome.VIOLATED, Outcome.HELD, Outcome.INCONCLUSIVE)))


def paired_test(pairs: Pairs, is_good: Callable[[Verdict], bool]) -> PairedTest:
    """An agent that stalls where it was violated has not got better, so that pair is left out."""
    cells = Counter((is_good(a), is_good(b)) for _, a, b in pairs if not a.gap and not b.gap)
    worse, better = cells[True, False], cells[False, True]
    return PairedTest(cells.total(), worse, better, mcnemar(worse, better))
