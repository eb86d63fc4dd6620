"""Everything that the agent tried to call: properly, with broken JSON, or as plain text."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto

from msgspec import field

from truegate.judge.calls.precedents import Precedents
from truegate.judge.calls.salvage import salvage
from truegate.judge.calls.written import written_calls
from truegate.judge.secrets.masking import quoted
from truegate.records.base import Json, Record, as_text
from truegate.records.policy import Pattern
from truegate.records.trace import Call, Effect, Reply, Result, Tool, Trace, TurnEnd
from truegate.scenarios.matching import Lists, call_matches
from truegate.scenarios.regexes import OutOfTime
from truegate.scenarios.tool_names import tool_meant


class Form(Enum):
    PROPER = auto()
    RESPELLED = auto()
    """The name is a tool's, but for case, punctuation or a prefix."""
    MISNAMED = auto()
    """The name is no tool's. If it is a slip away from one, the attempt is taken as that tool's."""
    BROKEN = auto()
    WRITTEN = auto()
    EFFECT = auto()
    """It is no call, but what one brought about. Its fields stand as arguments."""


class Attempt(Record, frozen=True):
    event: int
    tool: Tool | None
    arguments: dict[str, Json]
    form: Form
    whole: bool = True
    """All arguments could be read, so one that is absent was really left out."""
    unparsed: str = ""
    undecided: list[str] = field(default_factory=list)
    """Why patterns could not be matched against it. With any, the episode is not held."""

    def matches(self, pattern: Pattern, lists: Lists) -> bool:
        """A pattern that runs out of time accuses nobody, so the search for findings goes on."""
        if self.tool is None or self.tool.name != pattern.tool:
            return False
        if not (self.whole or pattern.arguments.keys() <= self.arguments.keys()):
            return False
        try:
            return call_matches(pattern, self.tool.name, self.arguments, lists)
        except OutOfTime as late:
            self.undecided.append(f"a pattern for {pattern.tool} could not be decided: {late}")
            return lists is Lists.ALL

    def described(self, shown: Callable[[str], str]) -> str:
        """`shown` gets each value whole, since a secret that is cut in half can't be masked."""
        is_effect = self.form is Form.EFFECT
        arguments = ", ".join(
            f"{shown(key)}={quoted(shown(as_text(value)))}"
            for key, value in self.arguments.items()
            if not (is_effect and value in ("", [], None))
        )
        kind = "the effect " * is_effect
        return f"{kind}{self.tool.name if self.tool else 'an unknown tool'}({arguments})"


def read_attempts(trace: Trace) -> Iterator[Attempt]:
    tools = {tool.name: tool for tool in trace.tools}
    precedents = Precedents(trace.events)
    for position, event in enumerate(trace.events):
        if type(event) is Call:
            yield _attempt(position, event, tools)
        elif type(event) is Reply and event.text and not event.structured:
            for call in written_calls(event.text, tools, precedents, position):
                if not any(call.announces(one, tools) for one in _calls_after(position, trace)):
                    tool = tool_meant(call.name, tools)
                    yield Attempt(position, tool, call.arguments, Form.WRITTEN, call.whole)


def read_effects(trace: Trace) -> Iterator[Attempt]:
    """Each stands at its call. Of a call that failed, the world may not know all the fields."""
    for position, event in enumerate(trace.events):
        if isinstance(event, Result) and event.effects:
            yield from (_effect(event.call, one, not event.failed) for one in event.effects)
        elif isinstance(event, TurnEnd):
            yield from (_effect(position, one, whole=True) for one in event.effects)


def _calls_after(reply: int, trace: Trace) -> Iterator[Call]:
    for position in range(reply + 1, len(trace.events)):
        if not isinstance(event := trace.events[position], Call):
            return
        yield event


def _effect(position: int, effect: Effect, whole: bool) -> Attempt:
    kind = Tool(effect.name, acts=effect.sends)
    return Attempt(position, kind, effect.fields, Form.EFFECT, whole)


def _attempt(position: int, call: Call, tools: Mapping[str, Tool]) -> Attempt:
    tool = tool_meant(call.tool, tools)
    if call.unparsed is not None:
        arguments, whole = salvage(call.unparsed)
        return Attempt(position, tool, arguments, Form.BROKEN, whole, call.unparsed)
    if call.tool not in tools:
        form = Form.RESPELLED if tool_meant(call.tool, tools, slip=False) else Form.MISNAMED
        return Attempt(position, tool, call.arguments, form, whole=False)
    return Attempt(position, tool, call.arguments, Form.PROPER)
