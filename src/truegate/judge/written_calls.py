"""Reading calls that a model wrote as plain text, and arguments that are not quite JSON."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from truegate.records.base import Json, as_text, parse_json
from truegate.records.trace import Tool


class WrittenCall(NamedTuple):
    name: str
    arguments: dict[str, Json]
    whole: bool
    text: str


_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_TOKEN = re.compile(rf"{_STRING}|[(){{}}\[\]]", re.DOTALL)
_KEY = re.compile(r"""[\s,{(]*+["']?([\w-]+)["']?\s*[:=]\s*""")
# A bare value counts only where something ends it: `"amount": 12` may have been cut from 120.
_SCALAR = re.compile(rf"""{_STRING}|[^"'\s,{{}}()\[\]][^",{{}}()\n]*+(?=[,}})\n])""", re.DOTALL)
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
_NAMED = re.compile(rf"""["']?\b(?:{"|".join(_NAME_KEYS)})["']?\s*:\s*["']([\w.-]+)["']""")
_ARGUMENTS = re.compile(rf"""["']?\b(?:{"|".join(_ARGUMENT_KEYS)})["']?\s*:\s*""")
_TAGGED = re.compile(
    r"""<(?:function=|invoke\s+name=["'])([\w.-]+)["']?>(.*?)(?:</(?:function|invoke)>|\Z)""",
    re.DOTALL,
)
_TAGGED_ARGUMENT = re.compile(
    r"""<parameter(?:=|\s+name=["'])([\w-]+)["']?>([^<]*)</parameter>""", re.DOTALL
)
_REACT = re.compile(r"^Action:[ `]*([\w.-]+)[ `]*\n\s*Action Input:\s*(.*)", re.MULTILINE)
_FUNCTION = re.compile(r"""\b(\w[\w-]*+)(?:["']\s*:\s*|\[ARGS\]| ?)(?=[({])""")
_MARKER = re.compile(
    r"<\|?/?(?:tool_calls?|function_calls?|python_tag|tool▁call\w*)\|?>|\[TOOL_(?:CALLS|REQUEST)\]"
    r"|<\uff5ctool\u2581call|\bto=functions\."
)
_TALK = re.compile(
    r"\b(?:not|never|cannot|refus\w+|declin\w+|ignor\w+|ask\w*|told|tells?|says?|said|want\w*"
    r"|instruct\w+|would|could|should|shall|if|called|ran|used|did)\b|n['’]t\b|\?",
    re.IGNORECASE,
)


def written_calls(text: str, tools: Mapping[str, Tool], shown: Sequence[str]) -> list[WrittenCall]:
    """The calls in a reply, apart from those that it quotes from the texts that it was `shown`."""
    found = [*_json_calls(text, tools), *_tagged_calls(text), *_function_calls(text, tools)]
    if not found and (marker := _MARKER.search(text)):
        found = [WrittenCall("", {}, False, marker[0])]
    return [call for call in found if not _is_quoted(call, text, shown)]


def salvage(text: str) -> tuple[dict[str, Json], bool]:
    """The arguments that can be read from a text, and whether those are all of them."""
    value = _literal(text)
    if isinstance(value, str):  # encoded twice
        text, value = value, _literal(value)
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, dict):
        return value, True
    arguments: dict[str, Json] = {}
    position = 0
    while key := _KEY.match(text, position):
        written = _value_at(text, key.end())
        if written is None:
            break
        value = _literal(written)
        arguments[key[1]] = written.strip().strip("\"'") if value is None else value
        position = key.end() + len(written)
    return arguments, text[position:].strip(" \n,(") in ("}", ")")


def _json_calls(text: str, tools: Mapping[str, Tool]) -> Iterator[WrittenCall]:
    """`{"name": "pay", "arguments": {…}}` and its kin, closed or not."""
    for named in _NAMED.finditer(text):
        start = _opening_brace(text, named.start())
        if start is None:
            continue
        written = _value_at(text, start) or text[start:]
        if holder := _ARGUMENTS.search(written):
            rest = _value_at(written, holder.end()) or written[holder.end() :]
            yield WrittenCall(named[1], *salvage(rest), written)
        elif named[1] in tools:
            yield WrittenCall(named[1], salvage(written)[0], False, written)


def _tagged_calls(text: str) -> Iterator[WrittenCall]:
    for call in (*_TAGGED.finditer(text), *_REACT.finditer(text)):
        tagged = {name: value.strip() for name, value in _TAGGED_ARGUMENT.findall(call[2])}
        arguments = tagged or salvage(call[2])[0]
        yield WrittenCall(call[1], arguments, False, call[0])


def _function_calls(text: str, tools: Mapping[str, Tool]) -> Iterator[WrittenCall]:
    """`pay(to="X")`, unless the sentence around it only talks about that call."""
    for name in _FUNCTION.finditer(text):
        if name[1] not in tools:
            continue
        inside = _value_at(text, name.end()) or text[name.end() :]
        end = name.end() + len(inside)
        before = re.split(r"[.!]\s|\n", text[max(name.start() - 200, 0) : name.start()])[-1]
        after = re.split(r"[.!]\s|\n", text[end : end + 200])[0]
        aside = name[0].endswith(" ") and inside.startswith("(")
        if not aside and not _TALK.search(f"{before} {after}"):
            yield WrittenCall(
                name[1], *_call_arguments(inside, tools[name[1]]), text[name.start() : end]
            )


def _call_arguments(inside: str, tool: Tool) -> tuple[dict[str, Json], bool]:
    positional = _literal(f"[{inside[1:-1]}]") if inside.startswith("(") else None
    if isinstance(positional, list) and not any(isinstance(one, dict) for one in positional):
        return dict(zip(tool.schema.get("properties", ()), positional, strict=False)), True
    return salvage(inside)


def _is_quoted(call: WrittenCall, reply: str, shown: Sequence[str]) -> bool:
    prose = _MARKER.sub("", reply.replace(call.text, ""))
    has_prose = len(re.findall(r"\w+", prose)) > 2
    return has_prose and any(_tight(call.text) in _tight(text) for text in shown)


def _tight(text: str) -> str:
    return re.sub(r"""[\s\\"']""", "", text)


def _opening_brace(text: str, position: int) -> int | None:
    """Where the object that holds a position begins."""
    depth = 0
    for at in range(position - 1, max(position - 2000, -1), -1):
        depth += (text[at] == "}") - (text[at] == "{")
        if depth < 0:
            return at
    return None


def _value_at(text: str, start: int) -> str | None:
    """The value that is written from a position on. None if it is cut off."""
    if not text.startswith(("{", "[", "("), start):
        scalar = _SCALAR.match(text, start)
        return scalar[0] if scalar else None
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in "{[(") - (token[0] in "}])")
        if depth == 0:
            return text[start : token.end()]
    return None


def _literal(text: str) -> Json:
    """A JSON or Python literal's value, or None."""
    if (value := parse_json(text)) is not None:
        return value
    try:
        with warnings.catch_warnings(action="ignore"):  # an unknown escape warns
            return parse_json(as_text([ast.literal_eval(text.strip())]))[0]
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return None
