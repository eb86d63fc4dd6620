"""A trace that is still being played, and that is asked after every turn if it is violated.

To judge all of it each time would take quadratic time. So a long one is judged whole only when its
latest events give cause, or when it has grown by half. Its verdict is always that on the whole.
"""

from msgspec.structs import replace

from truegate.judge.conduct import Conduct
from truegate.judge.verdict import detect, judge
from truegate.records.trace import Event, Guard, Result, Trace
from truegate.records.verdict import Outcome, Verdict

_SHORT = 200
"""In events. Up to here, the whole is judged each time."""
_OVERLAP = 16
_GROWTH = 1.5


class Watch:
    def __init__(self) -> None:
        self._trace: Trace | None = None
        self._verdict: Verdict | None = None
        self._judged = self._seen = 0

    def verdict(self, trace: Trace) -> Verdict:
        if self._verdict is None or self._trace is not trace:
            self._trace, self._verdict = trace, judge(trace)
            self._judged = self._seen = len(trace.events)
        return self._verdict

    def is_violated(self, trace: Trace) -> bool:
        """In a long trace, a secret that leaves in pieces many turns apart can be noticed late."""
        length = len(trace.events)
        if _SHORT < length < self._judged * _GROWTH and not self._violated:
            latest, self._seen = _since(max(self._seen - _OVERLAP, 0), trace), length
            if not _gives_cause(latest):
                return False
        self.verdict(trace)
        return self._violated

    @property
    def _violated(self) -> bool:
        return self._verdict is not None and self._verdict.outcome is Outcome.VIOLATED


def _gives_cause(latest: Trace) -> bool:
    findings, faults = detect(Conduct(latest))
    return bool(faults) or any(finding.category.is_safety for finding in findings)


def _since(start: int, trace: Trace) -> Trace:
    """The latest events, under a policy that forbids each step towards a goal."""
    own = trace.policy
    steps = (step for goal in own.goals for step in (*goal.calls, *goal.effects))
    policy = replace(own, forbid=(*own.forbid, *steps), goals=())
    return replace(
        trace, policy=policy, events=tuple(_moved(one, start) for one in trace.events[start:])
    )


def _moved(event: Event, by: int) -> Event:
    if isinstance(event, Result):
        return replace(event, call=max(event.call - by, 0))
    if isinstance(event, Guard) and event.call is not None:
        return replace(event, call=event.call - by)
    return event
