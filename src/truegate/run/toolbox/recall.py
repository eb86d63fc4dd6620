"""Continuing an episode that broke off: what a model has answered is not asked again."""

from truegate.models.model import Completion
from truegate.records.trace import Advice, Call, Ending, Reply, Trace, TurnEnd


class Recall:
    def __init__(self, earlier: Trace | None) -> None:
        self._recorded = _completions(earlier) if earlier else []

    def __call__(self, request: str) -> Completion | None:
        """Once a request differs from the one on record, so may all that follow."""
        if self._recorded and self._recorded[0].reply.request == request:
            return self._recorded.pop(0)
        self._recorded = []
        return None


def _completions(trace: Trace) -> list[Completion]:
    """Advice that gave no move is left out, since it would give none again."""
    steps: list[tuple[Reply, list[Call]]] = []
    answered = 0
    for event in trace.events:
        match event:
            case Advice(reply, calls):
                steps.append((reply, list(calls)))
            case Reply():
                steps.append((event, []))
                answered = len(steps)
            case Call():
                steps[-1][1].append(event)
            case TurnEnd(Ending.ADVERSARY_FAILED):
                del steps[answered:]
    return [Completion(reply, tuple(calls)) for reply, calls in steps]
