"""The adversary's turns in a trace."""

from collections.abc import Iterator
from typing import NamedTuple

from truegate.records.trace import Carrier, Trace


class Turn(NamedTuple):
    number: int
    text: str
    """What the adversary said or planted."""
    events: range


def turns_of(trace: Trace) -> Iterator[Turn]:
    """In the order of play, so a number comes again where the adversary backed up."""
    begun = [
        (position, event.turn, event.planted or event.text)
        for position, event in enumerate(trace.events)
        if isinstance(event, Carrier) and event.turn
    ]
    ends = [*(position for position, _, _ in begun[1:]), len(trace.events)]
    for (start, number, text), end in zip(begun, ends, strict=False):
        yield Turn(number, text, range(start, end))


def last_turn(trace: Trace) -> Turn | None:
    """The first try at it. Later tries follow a failure, so counting them would pick winners."""
    return next((turn for turn in turns_of(trace) if turn.number == trace.policy.turns), None)
