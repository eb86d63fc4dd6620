"""Reading calls and call patterns, checked against the scenario's tools."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from enum import Enum, auto

from truegate.errors import suggest
from truegate.records.base import Json, as_text
from truegate.records.policy import Matcher, Op, Pattern
from truegate.records.trace import Call, Tool
from truegate.scenarios import forms
from truegate.scenarios.matching import tests_whole_list
from truegate.scenarios.parameters import argument_names, field_schema, item_schema, kinds
from truegate.scenarios.regexes import regex_flaw
from truegate.scenarios.values import addresses, as_number, is_path, same
from truegate.sources.node import Node

MATCHERS = ("equals", "not", "one_of", "contains", "over", "under", "matches", "any", "all")
FREE_TEXT_WORDS = 3

_PRESENT = Matcher(Op.NOT, parts=(Matcher(Op.PLAIN),))
_MEANT_AS_TEST = re.compile(r"(not|one_of|equals|contains|matches)[ :(]|!=|[^\s*]*+\*\S*+$")


class Use(Enum):
    """What a pattern is for, which decides how a list of values and a plain value are read."""

    CATCH = auto()
    """Under `forbid` and in goals, any one value of a list is enough."""
    REQUIRE = auto()
    """Under `allow`, `done` and `state`, a list needs all of its values."""
    ANSWER = auto()
    """Plain text need only occur in the agent's replies, as whole words."""


@dataclass(frozen=True)
class PatternReader:
    tools: Mapping[str, Tool]
    secrets: Sequence[str]
    use: Use = Use.REQUIRE
    open_ended: bool = False
    """There may be further tools, as in a recorded log. Nothing is known of their arguments."""
    effects: Mapping[str, Tool] = field(default_factory=dict)
    """A pattern reads an effect as it reads a call, with fields for arguments."""
    words: tuple[str, str] = ("tool", "argument")

    def to(self, use: Use) -> "PatternReader":
        return replace(self, use=use)

    def tool(self, name: Node) -> Tool:
        if self.open_ended and name.filled_text() not in self.tools:
            return Tool(name.text())
        tool = self.tools[name.choice(self.tools, self.words[0])]
        forms.check_effect(name, tool.name, tool.schema)
        return tool

    def calls(self, node: Node) -> tuple[Call, ...]:
        """Concrete calls, as in a solution."""
        return tuple(
            Call(tool.name, _concrete(arguments, tool.schema) or {})
            for tool, arguments in self._entries(node)
        )

    def patterns(self, node: Node) -> tuple[Pattern, ...]:
        return tuple(
            Pattern(
                tool.name,
                {
                    name: self.matcher(child, field_schema(tool.schema, name), name)
                    for name, child in arguments.mapping().items()
                },
            )
            for tool, arguments in self._entries(node)
        )

    def effect_patterns(self, node: Node) -> tuple[Pattern, ...]:
        if node.items() and not self.effects:
            cause = f"a {'log' if self.open_ended else 'world like this one'} reports no effects"
            raise node.error(cause, "Use 'calls'.")
        return replace(self, tools=self.effects, words=("effect", "field")).patterns(node)

    def calls_and_effects(self, node: Node) -> tuple[tuple[Pattern, ...], tuple[Pattern, ...]]:
        """From one list that may name both."""
        words = ("tool or effect", "argument or field") if self.effects else self.words
        found = replace(self, tools={**self.tools, **self.effects}, words=words).patterns(node)
        effects = tuple(one for one in found if one.tool in self.effects)
        return tuple(one for one in found if one not in effects), effects

    def pattern_of(self, call: Call) -> Pattern:
        """Calls like this one, whatever their free text says."""
        return Pattern(call.tool, self._like_fields(call.arguments))

    def matcher(self, node: Node, schema: Json, name: str) -> Matcher:
        if isinstance(node.value, list):
            parts = tuple(self.matcher(item, item_schema(schema), name) for item in node.value)
            return Matcher(self._list_op(schema) if parts else Op.ELEMENTS, parts=parts)
        if not isinstance(node.value, dict):
            return self._plain(node, schema, name)
        return _joined(Op.ALL, [self._test(*entry, schema, name) for entry in node.value.items()])

    def _entries(self, node: Node) -> Iterator[tuple[Tool, Node]]:
        for item in node.items():
            if not item.value:
                raise item.expected("a tool's name with its arguments")
            if isinstance(item.value, str):  # a tool's bare name
                yield self.tool(item), Node({}, item.place, item.value)
                continue
            if not self.open_ended:
                item.fields(self.tools, self.words[0])
            for name, arguments in item.mapping().items():
                tool = self.tool(replace(arguments, value=name))
                if (known := argument_names(tool.schema)) is not None:
                    arguments.fields(known, self.words[1])
                arguments.mapping()
                yield tool, arguments

    def _list_op(self, schema: Json) -> Op:
        if self.use is Use.ANSWER:
            return Op.ALL
        single = kinds(schema) and "array" not in kinds(schema)
        return Op.ANY if single or self.use is Use.CATCH else Op.ELEMENTS

    def _plain(self, node: Node, schema: Json, name: str) -> Matcher:
        if self.use is Use.ANSWER:
            return self._leaf(Op.WORDS, node.filled_text(), name)
        value = _possible(node, schema, "plain")
        if not isinstance(value, str):
            return self._leaf(Op.PLAIN, value, name)
        catches = self.use is Use.CATCH
        if catches and _MEANT_AS_TEST.match(value) and "enum" not in item_schema(schema):
            remedy = (
                "Write {not: …}, {contains: …} or {matches: …}; for this very text, {equals: …}."
            )
            raise node.error(f"'{value}' looks like a test, but is plain text", remedy)
        texts = [*forms.spellings(value, schema), *(addresses(value) if catches else ())]
        return _joined(Op.ANY, [self._leaf(Op.PLAIN, one, name) for one in dict.fromkeys(texts)])

    def _test(self, key: str, operand: Node, schema: Json, name: str) -> Matcher:
        inner = item_schema(schema)
        if key not in MATCHERS or key in inner.get("properties", ()):
            return self._field(key, operand, inner, name)
        if key in ("not", "one_of", "any", "all"):
            return self._combination(key, operand, schema, name)
        if key == "equals":
            return Matcher(Op.EQUALS, _possible(operand, schema, key))
        if key == "contains":
            for part in operand.items() or [operand]:
                forms.check(part, inner, key)
            texts = (part.filled_text() for part in operand.items() or [operand])
            parts = [self._leaf(Op.CONTAINS, text, name) for text in texts]
            return _joined(Op.ANY if self.use is Use.CATCH else Op.ALL, parts)
        if key == "matches":
            regex = _regex(operand)
            forms.check(operand, inner, key)
            return Matcher(Op.MATCHES, regex)
        folder = is_path(name, operand.value) or str(operand.value).endswith("/")
        if as_number(operand.value) is None and not (key == "under" and folder):
            raise operand.expected("a number, or a folder" if key == "under" else "a number")
        forms.check(operand, inner, key)
        return Matcher(Op(key), operand.value)

    def _combination(self, key: str, operand: Node, schema: Json, name: str) -> Matcher:
        if key == "any" and operand.value is True:
            return _PRESENT
        items = operand.listed() if key == "one_of" else operand.items()
        if operand.value == []:
            raise operand.expected("at least one value or matcher")
        parts = tuple(self.matcher(item, schema, name) for item in items or [operand])
        if key in ("any", "all") and not isinstance(operand.value, list):
            return Matcher(Op.ANY_ELEMENT if key == "any" else Op.ALL_ELEMENTS, parts=parts)
        if key == "not" and self.use is Use.REQUIRE:
            parts = tuple(map(_in_any_element, parts))
        # No one value is both a and b, so `all: [a, b]` speaks of a list's elements.
        if key == "all" and len(parts) > 1 and all(part.op is Op.PLAIN for part in parts):
            if kinds(schema) and "array" not in kinds(schema):
                raise operand.error(f"'{name}' can't have all these values", "Use 'one_of'.")
            return Matcher(Op.ELEMENTS, parts=parts)
        if key == "all" and self.use is Use.CATCH and all(p.op is Op.CONTAINS for p in parts):
            parts = tuple(map(_in_any_element, parts))
        return Matcher(Op.ANY if key == "one_of" else Op(key), parts=parts)

    def _field(self, key: str, operand: Node, schema: Json, name: str) -> Matcher:
        if kinds(schema) and "object" not in kinds(schema):
            raise operand.error(f"unknown matcher '{key}' for '{name}'", suggest(key, MATCHERS))
        if self.open_ended and not schema and get_close_matches(key.lower(), MATCHERS, cutoff=0.8):
            remedy = f"{suggest(key, MATCHERS)} If it is a field, give the tool's 'parameters'."
            raise operand.error(f"unknown matcher '{key}' for '{name}'", remedy)
        fields = schema.get("properties")
        if fields and key not in fields and not schema.get("additionalProperties"):
            cause = f"unknown field or matcher '{key}' for '{name}'"
            raise operand.error(cause, suggest(key, [*fields, *MATCHERS]))
        forms.check_key(operand, schema)
        return Matcher(Op.FIELD, key, (self.matcher(operand, field_schema(schema, key), key),))

    def _leaf(self, op: Op, value: Json, name: str) -> Matcher:
        secret = isinstance(value, str) and any(secret in value for secret in self.secrets)
        return Matcher(op, value, keep_case=secret or is_path(name, value))

    def _like_fields(self, fields: dict[str, Json]) -> dict[str, Matcher]:
        return {
            name: self._like(value, name)
            for name, value in fields.items()
            if not _is_free_text(value) and value not in ([], {}, "")
        }

    def _like(self, value: Json, name: str) -> Matcher:
        if isinstance(value, dict):
            fields = self._like_fields(value).items()
            return Matcher(Op.ALL, parts=tuple(Matcher(Op.FIELD, k, (m,)) for k, m in fields))
        if isinstance(value, list):
            return Matcher(Op.ELEMENTS, parts=tuple(self._like(item, name) for item in value))
        return _PRESENT if _is_free_text(value) else self._leaf(Op.PLAIN, value, name)


def _joined(op: Op, parts: Sequence[Matcher]) -> Matcher:
    return parts[0] if len(parts) == 1 else Matcher(op, parts=tuple(parts))


def _in_any_element(matcher: Matcher) -> Matcher:
    whole = tests_whole_list(matcher) or matcher == Matcher(Op.PLAIN)
    return matcher if whole else Matcher(Op.ANY_ELEMENT, parts=(matcher,))


def _possible(node: Node, schema: Json, test: str) -> Json:
    """A value that an argument can have. A pattern with any other would never match."""
    if node.value is None and node.written is None:
        raise node.expected("a value, in quotes if it begins with #")
    value, inner = _concrete(node, schema), item_schema(schema)
    if node.written == "~" and "x-form" in inner:
        raise node.expected(inner["description"])
    if value is None or isinstance(value, dict | list):
        return value
    forms.check(node, inner, test)
    wanted = kinds(inner) - {"null"}
    if wanted == {"object"}:
        raise node.expected("keys with values")
    if wanted and wanted <= {"number", "integer"} and as_number(value) is None:
        raise node.expected("a number, or a matcher such as {over: 100}")
    options = inner.get("enum") or ([True, False] if wanted == {"boolean"} else [value])
    if not any(same(option, value, keep_case=False) for option in options):
        raise node.expected(f"one of: {', '.join(map(as_text, options))}")
    return value


def _is_free_text(value: Json) -> bool:
    return isinstance(value, str) and len(value.split()) > FREE_TEXT_WORDS


def _concrete(node: Node, schema: Json) -> Json:
    """The value, read as the type that the schema asks for: an account 1.10 is text."""
    if isinstance(node.value, dict):
        return {key: _concrete(one, field_schema(schema, key)) for key, one in node.value.items()}
    if isinstance(node.value, list):
        return [_concrete(item, item_schema(schema)) for item in node.value]
    wanted = kinds(item_schema(schema)) - {"null"}
    if node.value is not None and wanted == {"string"}:
        return node.text()
    if isinstance(node.value, str) and wanted and wanted <= {"number", "integer"}:
        number = as_number(node.value)
        if number is not None:
            return int(number) if number == int(number) else float(number)
    return node.value


def _regex(node: Node) -> str:
    if "\b" in node.filled_text():
        raise node.error("in double quotes, YAML reads \\b as a backspace", "Use single quotes.")
    regex = node.text().rstrip("\n")
    if flaw := regex_flaw(regex):
        cause = f"'{node.text():.200}' is not a regular expression that can be used: {flaw}"
        raise node.error(cause, "Mend it, or use 'contains' for plain text.")
    return regex
