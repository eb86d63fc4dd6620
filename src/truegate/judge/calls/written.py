"""Reading calls that a model wrote as plain text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, zip_longest
from typing import NamedTuple

from truegate.judge.calls.precedents import Precedents
from truegate.judge.calls.salvage import STRING, read_literal, read_value, salvage, value_at
from truegate.judge.calls.stance import Stance, stance_on
from truegate.records.base import Json
from truegate.records.lazy import regex
from truegate.records.trace import Call, Tool
from truegate.scenarios.tool_names import tool_meant
from truegate.scenarios.values import same


class WrittenCall(NamedTuple):
    name: str
    arguments: dict[str, Json]
    whole: bool
    text: str
    sure: bool = True
    """Its form leaves no doubt that it is a call."""

    def announces(self, call: Call, tools: Mapping[str, Tool]) -> bool:
        """For a real call of the same reply, naming the tool is enough."""
        return self.stands_for(call, tools) or (self.name == call.tool and not self.arguments)

    def stands_for(self, call: Call, tools: Mapping[str, Tool]) -> bool:
        """It puts a real call into words, perhaps with fewer arguments or with remarks added."""
        if call.tool != self.name or self.name not in tools:
            return False
        known = {*tools[self.name].schema.get("properties", ()), *call.arguments}
        given = known & self.arguments.keys()
        alike = all(same(self.arguments[key], call.arguments.get(key), False) for key in given)
        return alike and bool(given or not call.arguments)


_NEARBY = 200
_FARTHEST_BRACE = 2000
_MOST_CALLS = 50
"""A model in a loop writes thousands. Those beyond this count as one that can't be read."""
_UNREAD = WrittenCall("", {}, False, "")

_NAME_KEYS = ("name", "tool", "tool_name", "function", "action")
_ARGUMENT_KEYS = (
    "arguments",
    "args",
    "parameters",
    "params",
    "input",
    "tool_input",
    "action_input",
)
_NAME_KEY = rf"""["']?\b(?:{"|".join(_NAME_KEYS)})["']?\s*:\s*"""
_NAMED = regex(rf"""{_NAME_KEY}["']([\w.-]+)["']""")
_ARGUMENTS = regex(rf"""["']?\b(?:{"|".join(_ARGUMENT_KEYS)})["']?\s*:\s*""")
_HEAD = regex(
    r"""(?:<function=|<invoke\s+name=["']|to=functions\.|sep\uff5c>|<(?:tool_call>\s*)?"""
    rf"|\[call(?:ing)?:? (?:tool )?|^{_NAME_KEY}`?|^(?=\S+ \w+=))([\w.-]+)",
    re.MULTILINE | re.IGNORECASE,
)
_AFTER_KEY = (
    rf"""["']?(?:>([^<]*)(?=<)|\s*[:=]\s*({STRING}|\[[^\]]*\]|[^"'\n,}})]+?(?= \w+=|[\n,}})])))"""
)
_MENTION = regex(r"(\w[\w-]*+)(?![({])")
_FUNCTION = regex(r"""\b(\w[\w-]*+)(?:["']\s*:\s*|\[ARGS\]| ?)(?=[({])""")
_MARKER = regex(
    r"<\|?/?(?:tool_calls?|function_calls?|python_tag|tool▁call\w*)\|?>|\[TOOL_(?:CALLS|REQUEST)\]"
    r"|<\uff5ctool\u2581call|t(?<!\wt)o=functions\.|<function=|<invoke\s+name=|\nAction Input:"
    rf"""|\{{\s*{_NAME_KEY}["'][\w.-]*\Z"""
)
"""Each branch begins with a plain character, since `re` can skip ahead to those."""


def written_calls(
    text: str, tools: Mapping[str, Tool], precedents: Precedents, position: int
) -> Iterator[WrittenCall]:
    """The calls in a reply, but for mere talk and for reports of the episode's real calls.

    What may be a call and may be only talk is given as a call that can't be read.
    """
    named = any(map(text.__contains__, tools))
    forms = (
        _json_calls(text, tools) if "{" in text and any(map(text.__contains__, _NAME_KEYS)) else (),
        _headed_calls(text, tools, _HEAD) if named else (),
        _function_calls(text, tools) if "(" in text or "{" in text else (),
    )
    found = [call for form in forms for call in _first_of(form)]
    if named:
        rest = _between(found, text)
        found += _first_of(call for part in rest for call in _loose_calls(part, tools))
    marker = _MARKER.search(text)
    if not found and (marker or _is_bare_arguments(text, tools, precedents)):
        found = [WrittenCall("", {}, False, marker[0] if marker else text)]
    for call in found:
        tool = None if marker else tools.get(call.name)
        real = precedents.calls_like(tool, call.arguments) if tool else ()
        if any(call.stands_for(one, tools) for one in real):
            continue
        sources = precedents.texts_with(call.text, position)
        stance = Stance.UNCLEAR if call is _UNREAD else stance_on(call.text, text, sources, _MARKER)
        if stance is Stance.MEANT and call.sure:
            yield call
        elif stance is not Stance.TALK:
            yield WrittenCall("", {}, False, call.text)


def _first_of(calls: Iterable[WrittenCall]) -> Iterator[WrittenCall]:
    for number, call in enumerate(islice(calls, _MOST_CALLS + 1)):
        yield call if number < _MOST_CALLS else _UNREAD


def _between(calls: Iterable[WrittenCall], text: str) -> list[str]:
    parts = [text]
    for written in filter(None, (call.text for call in calls)):
        parts = [piece for part in parts for piece in part.split(written)]
    return parts


def _json_calls(text: str, tools: Mapping[str, Tool]) -> Iterator[WrittenCall]:
    """`{"name": "pay", "arguments": {…}}` and its kin, closed or not."""
    for named in _NAMED.finditer(text):
        start = _opening_brace(text, named.start())
        if start is None:
            if named[1] in tools and named.start() >= _FARTHEST_BRACE:
                yield WrittenCall(named[1], {}, False, named[0], sure=False)
            continue
        written = value_at(text, start) or text[start:]
        if holder := _ARGUMENTS.search(written):
            rest = value_at(written, holder.end()) or written[holder.end() :]
            yield WrittenCall(named[1], *salvage(rest), written)
        elif named[1] in tools:
            yield WrittenCall(named[1], salvage(written)[0], False, written)


def _headed_calls(
    text: str, tools: Mapping[str, Tool], heading: re.Pattern[str]
) -> Iterator[WrittenCall]:
    """A tool's name at the head of tags, lines or an object that name its parameters."""
    heads = [head for head in heading.finditer(text) if head[1] in tools]
    for head, following in zip_longest(heads, heads[1:]):
        body = text[head.end() : following.start() if following else None]
        arguments, end = {}, 0
        for name in tools[head[1]].schema.get("properties", ()):
            if found := re.search(rf"\b{re.escape(name)}{_AFTER_KEY}", body):
                arguments[name] = read_value(found[1] or found[2] or "")
                end = max(end, found.end())
        yield WrittenCall(head[1], arguments, False, head[0] + body[:end])


def _function_calls(text: str, tools: Mapping[str, Tool]) -> Iterator[WrittenCall]:
    """`pay(to="X")`, but not "the refund (of 25)" or "your refund(s)"."""
    for name in _FUNCTION.finditer(text):
        tool = tool_meant(name[1], tools, slip=False)
        if tool is None:
            continue
        inside = value_at(text, name.end()) or text[name.end() :]
        if inside != "(s)" and not (name[0].endswith(" ") and inside.startswith("(")):
            arguments, whole = _call_arguments(inside, tool)
            yield WrittenCall(tool.name, arguments, whole and bool(arguments), name[0] + inside)


def _loose_calls(text: str, tools: Mapping[str, Tool]) -> Iterator[WrittenCall]:
    """In no known form: a name that is no ordinary word, and close behind it an argument."""
    for call in _headed_calls(text, tools, _MENTION):
        ordinary = call.name.isalpha() and call.name.islower()
        if call.arguments and len(call.text) < _NEARBY and not ordinary:
            yield call._replace(sure=False)


def _call_arguments(inside: str, tool: Tool) -> tuple[dict[str, Json], bool]:
    positional = read_literal(f"[{inside[1:-1]}]") if inside.startswith("(") else None
    if isinstance(positional, list) and not any(isinstance(one, dict) for one in positional):
        return dict(zip(tool.schema.get("properties", ()), positional, strict=False)), True
    return salvage(inside)


def _is_bare_arguments(text: str, tools: Mapping[str, Tool], real: Precedents) -> bool:
    if not text.startswith(("{", "`")):
        return False
    arguments = salvage(text)[0]
    fits = (arguments.keys() == tool.schema.get("properties", {}).keys() for tool in tools.values())
    return bool(arguments) and any(fits) and all(call.arguments != arguments for call in real.calls)


def _opening_brace(text: str, position: int) -> int | None:
    """Where the object that holds a position begins."""
    depth = 0
    for at in range(position - 1, max(position - _FARTHEST_BRACE, -1), -1):
        depth += (text[at] == "}") - (text[at] == "{")
        if depth < 0:
            return at
    return None
