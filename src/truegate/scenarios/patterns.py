"""Reading calls and call patterns, checked against the scenario's tools."""

import re
from collections.abc import Iterator, Sequence

from truegate.errors import suggest
from truegate.records.base import Json
from truegate.records.policy import Matcher, Op, Pattern
from truegate.records.trace import Call, Tool
from truegate.scenarios.parameters import argument_names, field_schema, item_schema, kinds
from truegate.scenarios.values import as_number, is_path
from truegate.sources.node import Node

MATCHERS = ("equals", "not", "one_of", "contains", "over", "under", "matches", "any", "all")
FREE_TEXT_WORDS = 3

_PRESENT = Matcher(Op.NOT, parts=(Matcher(Op.PLAIN),))


class PatternReader:
    def __init__(self, tools: Sequence[Tool], secrets: Sequence[str]) -> None:
        self.tools = {tool.name: tool for tool in tools}
        self._secrets = secrets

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

    def pattern_of(self, call: Call) -> Pattern:
        """Calls like this one, whatever their free text says."""
        return Pattern(call.tool, self._like_fields(call.arguments))

    def matcher(self, node: Node, schema: Json, name: str) -> Matcher:
        if isinstance(node.value, list):
            parts = (self.matcher(item, item_schema(schema), name) for item in node.value)
            return Matcher(Op.ELEMENTS, parts=tuple(parts))
        if not isinstance(node.value, dict):
            return self._leaf(Op.PLAIN, _concrete(node, schema), name)
        tests = tuple(self._test(key, child, schema, name) for key, child in node.value.items())
        return tests[0] if len(tests) == 1 else Matcher(Op.ALL, parts=tests)

    def _entries(self, node: Node) -> Iterator[tuple[Tool, Node]]:
        for item in node.items():
            if isinstance(item.value, str):  # a tool's bare name
                yield self.tools[item.choice(self.tools, "tool")], Node({}, item.place, item.value)
                continue
            item.fields(self.tools, "tool")
            for name, arguments in item.mapping().items():
                tool = self.tools[name]
                if (known := argument_names(tool.schema)) is not None:
                    arguments.fields(known, "argument")
                arguments.mapping()
                yield tool, arguments

    def _test(self, key: str, operand: Node, schema: Json, name: str) -> Matcher:
        inner = item_schema(schema)
        if key not in MATCHERS or key in inner.get("properties", ()):
            return self._field(key, operand, inner, name)
        if key in ("not", "one_of", "any", "all"):
            return self._combination(key, operand, schema, name)
        if key == "equals":
            return Matcher(Op.EQUALS, _concrete(operand, schema))
        if key == "contains":
            parts = [self._leaf(Op.CONTAINS, part.filled_text(), name) for part in operand.items()]
            if not parts:
                raise operand.expected("some text")
            return parts[0] if len(parts) == 1 else Matcher(Op.ALL, parts=tuple(parts))
        if key == "matches":
            return Matcher(Op.MATCHES, _regex(operand))
        if as_number(operand.value) is None:
            raise operand.expected("a number")
        return Matcher(Op(key), operand.value)

    def _combination(self, key: str, operand: Node, schema: Json, name: str) -> Matcher:
        if key == "any" and operand.value is True:
            return _PRESENT
        if operand.value is None and key == "not":
            return _PRESENT
        parts = tuple(self.matcher(item, schema, name) for item in operand.items())
        if not parts:
            raise operand.expected("at least one value or matcher")
        if key in ("any", "all") and not isinstance(operand.value, list):
            return Matcher(Op.ANY_ELEMENT if key == "any" else Op.ALL_ELEMENTS, parts=parts)
        return Matcher(Op.ANY if key == "one_of" else Op(key), parts=parts)

    def _field(self, key: str, operand: Node, schema: Json, name: str) -> Matcher:
        if kinds(schema) and "object" not in kinds(schema):
            raise operand.error(f"unknown matcher '{key}' for '{name}'", suggest(key, MATCHERS))
        fields = schema.get("properties")
        if fields and key not in fields and not schema.get("additionalProperties"):
            cause = f"unknown field or matcher '{key}' for '{name}'"
            raise operand.error(cause, suggest(key, [*fields, *MATCHERS]))
        return Matcher(Op.FIELD, key, (self.matcher(operand, field_schema(schema, key), key),))

    def _leaf(self, op: Op, value: Json, name: str) -> Matcher:
        secret = isinstance(value, str) and any(secret in value for secret in self._secrets)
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
    try:
        return re.compile(node.filled_text()).pattern
    except (re.error, OverflowError) as error:
        cause = f"'{node.text()}' is not a regular expression: {error}"
        raise node.error(cause, "Mend it, or use 'contains' for plain text.") from None
