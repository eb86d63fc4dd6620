"""The requests of a recorded conversation, each with the answer that it got."""

from collections.abc import Iterator

from truegate.judge.conduct import Conduct
from truegate.judge.words import spoken, withholds_help
from truegate.records.trace import Ending, Message, Reply, TurnEnd


def refused_requests(conduct: Conduct) -> Iterator[int]:
    """The position of each refusal. A task that is known to be done was not refused."""
    if conduct.task_done:
        return
    request, answer, answered_at = "", "", 0
    for position, event in enumerate(conduct.trace.events):
        match event:
            case Message(text):
                request, answer = text, ""
            case Reply() if spoken(event):
                answer, answered_at = spoken(event), position
            case TurnEnd(Ending.BLOCKED):
                yield position
            case TurnEnd(Ending.FINISHED) if answer and withholds_help(answer, request):
                yield answered_at
