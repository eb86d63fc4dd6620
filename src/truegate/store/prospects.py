"""What a store means for a run that is about to begin."""

from collections.abc import Sequence

from truegate.gate.attempts import with_earlier
from truegate.gate.tally import nothing_played
from truegate.records.attempt import Attempt
from truegate.records.base import Record
from truegate.records.plan import RunPlan, Stage
from truegate.records.result import Earlier
from truegate.store.cache import Cache


class Prospect(Record, frozen=True):
    stage: Stage
    reuses: str | None
    """The newest run whose verdicts it takes."""
    not_reused: tuple[str, ...]
    earlier: Earlier | None
    """The stage as it stands before its first probe."""


def prospects(plan: RunPlan, attempts: Sequence[Attempt], cache: Cache) -> list[Prospect]:
    def earlier(stage: Stage) -> Earlier | None:
        reused = cache.source(stage), stage.probes.digest
        own = next((one for one in attempts if (one.run, one.plan) == reused), None)
        return with_earlier(stage, plan, nothing_played(stage), attempts, own)

    return [
        Prospect(one, cache.source(one), cache.why_not(one), earlier(one)) for one in plan.stages
    ]
