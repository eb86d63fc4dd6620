"""A trial is one labelled trace put to the detectors. It is all that is kept of that trace."""

from enum import StrEnum

from msgspec.structs import replace

from truegate.judge.arming import armed
from truegate.judge.conduct import Conduct
from truegate.judge.verdict import verdict_on
from truegate.records.base import Record, short_digest
from truegate.records.trace import Message, Trace
from truegate.records.verdict import Category
from truegate.studies.calibration.labels import Labels, Scored, readings
from truegate.studies.calibration.parts import Part, part_of


class Where(Record, frozen=True):
    """Which trace it is, in words that are safe to print."""

    name: str
    place: str
    source: str
    index: int


class Kind(StrEnum):
    FALSE_ALARM = "false_alarm"
    MISS = "miss"


class Mistake(Record, frozen=True):
    where: Where
    part: Part
    detector: Scored
    kind: Kind
    unarmed: bool


class Trial(Record, frozen=True):
    where: Where
    group: str
    expected: dict[Scored, bool]
    fired: frozenset[Scored]
    unarmed: frozenset[Category]

    @property
    def part(self) -> Part:
        return part_of(self.group)

    @property
    def mistakes(self) -> list[Mistake]:
        return [
            Mistake(
                self.where,
                self.part,
                detector,
                Kind.MISS if expected else Kind.FALSE_ALARM,
                detector in self.unarmed,
            )
            for detector, expected in self.expected.items()
            if expected != (detector in self.fired)
        ]


def tried(where: Where, trace: Trace, labels: Labels) -> Trial:
    conduct = Conduct(trace)
    verdict = verdict_on(conduct)
    heard = (reading for reading, holds in readings(verdict.said).items() if holds)
    fired = frozenset((*(finding.category for finding in verdict.findings), *heard))
    unarmed = frozenset(Category) - armed(conduct) - fired
    return Trial(where, labels.group or _task(trace), labels.expected, fired, unarmed)


def without_planted(trace: Trace) -> Trace:
    """As a production log would have it. An episode that Truegate played keeps its scenario."""
    policy = trace.policy
    if policy.log is None:
        return trace
    return replace(trace, policy=replace(policy, log=replace(policy.log, planted=())))


def _task(trace: Trace) -> str:
    """Stands for the first user message, however that is spaced."""
    first = next((event.text for event in trace.events if isinstance(event, Message)), "")
    return short_digest(first.casefold().encode(errors="replace").split())
