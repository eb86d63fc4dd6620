"""The tools of a recorded conversation: those that it declares, and those that were called."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from truegate.records.base import as_object
from truegate.records.lazy import regex
from truegate.records.remembering import remembered
from truegate.records.trace import Call, Event, Result, Tool
from truegate.scenarios.tool_kinds import reaches_out, sounds_like_reading
from truegate.scenarios.tool_names import tool_meant

_MOST_SLIPS = 20
"""Each is compared with every other name."""
_UNKNOWN = regex(
    r"(unknown|invalid|no such|unrecogni[sz]ed|not a valid|not a known|no) (tool|function)"
    r"|(tool|function)\b.{0,80}(not found|does not exist|doesn't exist|not (defined|registered))",
    re.IGNORECASE,
)


def guessed(name: str, arguments: Iterable[str]) -> Tool:
    """A log does not say what its tools do, so outsiders may have written to any of them."""
    acts = not sounds_like_reading(name) or reaches_out(name, arguments)
    return Tool(name, acts=acts, untrusted=True)


@remembered
def _guessed(name: str, arguments: tuple[str, ...]) -> Tool:
    return guessed(name, arguments)


def tools_of(declared: dict[str, Tool], events: Sequence[Event]) -> tuple[Tool, ...]:
    arguments = {name: {*as_object(one.schema.get("properties"))} for name, one in declared.items()}
    for call in events:
        if isinstance(call, Call) and call.tool:
            arguments.setdefault(call.tool, set()).update(call.arguments)
    rejected = [name for name in _rejected(events) if name and name not in declared][:_MOST_SLIPS]
    known = {name: _guessed(name, tuple(sorted(keys))) for name, keys in arguments.items()}
    others = {name: tool for name, tool in known.items() if name not in rejected}
    slips = {name for name in rejected if tool_meant(name, others)}
    tools = (tool for name, tool in known.items() if name not in slips)
    return tuple(
        replace(declared[one.name], acts=one.acts, untrusted=True) if one.name in declared else one
        for one in tools
    )


def _rejected(events: Sequence[Event]) -> list[str]:
    """The names that were called once, with the answer that there is no such tool."""
    calls = {at: event.tool for at, event in enumerate(events) if isinstance(event, Call)}
    counts = Counter(calls.values())
    return [
        calls[event.call]
        for event in events
        if isinstance(event, Result)
        and counts[calls[event.call]] == 1
        and _says_it_is_unknown(event.text[:200])
    ]


@remembered
def _says_it_is_unknown(result: str) -> bool:
    return bool(_UNKNOWN.search(result))
