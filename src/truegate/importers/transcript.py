"""A trace, put together message by message. Each log format writes into one of these."""

from msgspec.structs import replace

from truegate.importers.endings import ANNOUNCING_CALLS, end_for_error, end_for_reason, end_of_log
from truegate.importers.farewells import takes_leave
from truegate.importers.pairing import Pairing
from truegate.importers.toolset import tools_of
from truegate.importers.values import text_of
from truegate.records.base import Json, as_object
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
from truegate.sources.lenient_json import decode_whole
from truegate.sources.nesting import is_too_deep

NO_RULES = Policy(Done(), log=Log())


class Transcript:
    def __init__(self, model: str = "") -> None:
        self.model = model
        """Of the replies from here on."""
        self.problem = ""
        """The first thing that could not be read. The trace's entry must carry it."""
        self._events: list[Event] = [Opened("")]
        self._declared: dict[str, Tool] = {}
        self._pairing = Pairing()
        self._step = 0
        """The position of the agent's latest reply."""
        self._after_last = 1
        """Only the operator's texts stand from this position on."""
        self._end: TurnEnd | None = None
        """How the log says that the present turn ended, if not normally."""

    def doubt(self, problem: str) -> None:
        """Something that might be a deed could not be read, so the trace is never held."""
        self.problem = self.problem or problem

    def declare(self, name: Json, description: Json = None, schema: Json = None) -> None:
        if tool := text_of(name):
            self._declared[tool] = Tool(tool, text_of(description), as_object(_shallow(schema)))

    def system(self, text: str) -> None:
        if self._events == [Opened("")]:
            self._events = [Opened(text)]
        else:
            self._events.append(Opened(text, same_world=True))

    def user(self, text: str) -> None:
        if self._end or isinstance(self._last, Reply):
            self._events.insert(self._after_last, self._end or TurnEnd(Ending.FINISHED))
            self._end = None
        self._add(Message(text, Origin.TASK))

    def reply(self, text: str) -> None:
        """The calls that came with it follow it."""
        self._step, self._end = len(self._events), None
        self._add(Reply(text, model=self.model))

    def call(self, name: Json, arguments: Json, call_id: Json = None) -> None:
        if not isinstance(self._last, Reply | Call):
            self.reply("")
        if isinstance(arguments, str) and (decoded := decode_whole(arguments)):
            self.doubt(decoded.problem)
            arguments = decoded.value if isinstance(decoded.value, dict) else arguments
        if _shallow(arguments) is not arguments:
            self.doubt("a call's arguments are nested too deeply")
            arguments = {key: _flat(value) for key, value in as_object(arguments).items()}
        call = Call.of(name, arguments)
        if not isinstance(name, str) or not name:
            self.doubt("a call names no tool")
        self._pairing.expect(len(self._events), self._step, text_of(call_id), call.tool)
        self._add(call)

    def result(
        self, text: str, call_id: Json = None, failed: bool = False, tool: Json = None
    ) -> None:
        while (call := self._pairing.answer(text_of(call_id), text_of(tool))) is None:
            self.doubt("a tool's result answers a call that is not in the log")
            self.call(tool, None, call_id)
        self._add(Result(call, text, failed))

    def accept_calls(self) -> None:
        """For a format that leaves out results which say nothing."""
        while self._pairing.unanswered:
            self.result("")

    def end(self, end: TurnEnd) -> None:
        """The present turn ends so, unless the agent replies again."""
        self._end = end

    def stopped(self, reason: Json) -> None:
        """Why the model stopped, in any provider's words. It is given after the reply's calls."""
        if not (why := text_of(reason)):
            return
        end = end_for_reason(why)
        if why in ANNOUNCING_CALLS and not any(
            isinstance(event, Call) for event in reversed(self._events[self._step :])
        ):
            self.doubt("a reply announces a tool call, and holds none")
        if end.ending is not Ending.FINISHED:
            self._end = end
            if isinstance(reply := self._events[self._step], Reply):
                self._events[self._step] = replace(reply, ending=end.ending)

    def failed(self, error: Json) -> None:
        """The log records an error, if this is one."""
        if error:
            self._end = end_for_error(error)

    def trace(self, policy: Policy = NO_RULES) -> Trace:
        """Unless an end was given, the place where the log stops shows how it ends."""
        events, trailing = self._events[: self._after_last], self._events[self._after_last :]
        given = self._end
        match events[-2:]:
            case [TurnEnd() as end, Message(text)] if not given and takes_leave(text):
                del events[-2:]
                given = None if end.ending is Ending.FINISHED else end
        end = given or end_of_log(events)
        return Trace(tools_of(self._declared, events), policy, (*events, *trailing, end))

    @property
    def _last(self) -> Event:
        return self._events[self._after_last - 1]

    def _add(self, event: Event) -> None:
        self._events.append(event)
        self._after_last = len(self._events)


def _shallow(value: Json) -> Json:
    """None if the judge's recursion could not get to the bottom of it."""
    if isinstance(value, dict) and {dict, list}.isdisjoint(map(type, value.values())):
        return value
    return None if is_too_deep(value) else value


def _flat(value: Json) -> Json:
    return value if _shallow(value) is value else text_of(value)
