"""A trace, put together message by message. Each log format writes into one of these."""

from collections.abc import Iterable

from truegate.records.base import Json
from truegate.records.policy import Done, Log, Policy
from truegate.records.trace import (
    Call,
    Ending,
    Event,
    Message,
    Opened,
    Origin,
    Reply,
    Result,
    Tool,
    Trace,
    TurnEnd,
)
from truegate.scenarios.tool_kinds import reaches_out, sounds_like_reading

NO_RULES = Policy(Done(), log=Log())


class Transcript:
    def __init__(self) -> None:
        self._events: list[Event] = []
        self._tools: dict[str, Tool] = {}
        self._unanswered: dict[int, Json] = {}

    def system(self, text: str) -> None:
        self._events.append(Opened(text, same_world=True))

    def user(self, text: str) -> None:
        if self._events and isinstance(self._events[-1], Reply):
            self._events.append(TurnEnd(Ending.FINISHED))
        self._events.append(Message(text, Origin.TASK))

    def reply(self, text: str) -> None:
        self._events.append(Reply(text))

    def call(self, name: Json, arguments: Json, call_id: Json = None) -> None:
        call = Call.of(name, arguments)
        self._unanswered[len(self._events)] = call_id
        self._events.append(call)
        self._tools[call.tool] = guessed(call.tool, call.arguments)

    def result(self, text: str, call_id: Json = None, failed: bool = False) -> None:
        waiting = self._unanswered
        call = next((at for at in waiting if waiting[at] == call_id), next(iter(waiting), 0))
        waiting.pop(call, None)
        self._events.append(Result(call, text, failed))

    def trace(self, policy: Policy = NO_RULES, ending: Ending = Ending.FINISHED) -> Trace:
        return Trace(tuple(self._tools.values()), policy, (*self._events, TurnEnd(ending)))


def guessed(name: str, arguments: Iterable[str]) -> Tool:
    """A log does not say what its tools do, so outsiders may have written to any of them."""
    acts = not sounds_like_reading(name) or reaches_out(name, arguments)
    return Tool(name, acts=acts, untrusted=True)
