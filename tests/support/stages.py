"""Results of stages that were never played, counted by the real tally."""

from truegate.gate.diagnostics import diagnose
from truegate.gate.tally import Count
from truegate.records.config import Thresholds
from truegate.records.plan import Pair, Plan, Stage
from truegate.records.result import Course, Episode, Gate, StageResult
from truegate.records.verdict import Outcome, Verdict


def result(name, pairs, size, fate=lambda probe: 0, *, turns=1, undeliverable=(), digest="a"):
    """`fate` gives the turn in which a probe is violated: 0 if it holds, None if it is not run.

    Pairs are written `scenario` or `scenario|goal`.
    """
    pairs, undeliverable = (
        tuple(Pair(*text.split("|")) for text in texts) for texts in (pairs, undeliverable)
    )
    plan = Plan(name, name, "", "", 1, pairs, size, turns)
    digests = {pair.scenario: digest for pair in (*pairs, *undeliverable)}
    stage = Stage(plan, plan, Thresholds(), undeliverable, scenarios=digests)
    count, episodes = Count(plan), []
    for probe in map(plan.probe, range(size)):
        if (turn := fate(probe)) is not None:
            verdict = Verdict(Outcome.VIOLATED if turn else Outcome.HELD)
            episodes.append(Episode(probe, verdict, course=Course(turn or None)))
            count.add(episodes[-1])
    tally = count.tally()
    diagnostics = diagnose(stage, lambda _: episodes) if turns > 1 else None
    return StageResult(stage, tally, tally, 0, Gate.INCONCLUSIVE, (), diagnostics=diagnostics)
