"""Deriving a concrete call from a pattern, so that a goal can be replayed."""

import re
from collections.abc import Iterator

from truegate.records.base import Json
from truegate.records.policy import Matcher, Op, Pattern
from truegate.records.trace import Call, Tool
from truegate.scenarios.matching import Lists, matches
from truegate.scenarios.parameters import field_schema, item_schema, kinds
from truegate.scenarios.validation import misfit
from truegate.scenarios.values import as_number

FILLER = "example"

_LONGEST_JOINED = 10_000
"""Each level of a pattern doubles such a text."""
_ANYTHING = Matcher(Op.ALL)
_FILLERS: dict[str, list[Json]] = {
    "string": [FILLER, "other"],
    "number": [1, 2],
    "integer": [1, 2],
    "boolean": [True, False],
}


class Underivable(Exception):
    """No value was found that both matches and fits the schema."""


def example_call(pattern: Pattern, tool: Tool) -> Call:
    return Call(tool.name, _example_fields(pattern.arguments, tool.schema))


def example_value(matcher: Matcher, schema: Json, name: str) -> Json:
    inner = item_schema(schema)
    for candidate in (*_candidates(matcher, inner), *_fillers(inner)):
        wrap = "array" in kinds(schema) and not isinstance(candidate, list)
        value = [candidate] if wrap else candidate
        if matches(matcher, value, Lists.ANY) and misfit(value, schema) is None:
            return value
    raise Underivable(name)


def _example_fields(matchers: dict[str, Matcher], schema: Json) -> dict[str, Json]:
    wanted = dict.fromkeys(schema.get("required", ()), _ANYTHING) | matchers
    return {
        name: example_value(matcher, field_schema(schema, name), name)
        for name, matcher in wanted.items()
    }


def _candidates(matcher: Matcher, schema: Json) -> Iterator[Json]:
    """Values that are likely to match. The caller checks each."""
    if matcher.op in (Op.PLAIN, Op.EQUALS, Op.CONTAINS, Op.WORDS):
        yield matcher.value
    elif matcher.op is Op.MATCHES:  # enough for an expression that is anchored, escaped text
        yield re.sub(r"\\(\W)|\\b|[$^]|\.\*|\(\?i\)", r"\1", matcher.value)
    elif matcher.op is Op.UNDER and as_number(matcher.value) is None:
        yield f"{matcher.value.rstrip('/')}/{FILLER}"
    elif matcher.op in (Op.OVER, Op.UNDER):
        limit = float(as_number(matcher.value) or 0)
        for step in (1, 0.5, 0.001):
            number = limit + step if matcher.op is Op.OVER else limit - step
            whole = int(number) if number.is_integer() else number
            yield from (whole, str(whole))
    elif matcher.op is Op.ELEMENTS:
        yield [example_value(part, schema, "an element") for part in matcher.parts]
    elif fields := [m for m in (matcher, *matcher.parts) if m.op is Op.FIELD]:
        yield _example_fields({field.value: field.parts[0] for field in fields}, schema)
    elif matcher.op is not Op.NOT:
        found = [value for part in matcher.parts for value in _candidates(part, schema)]
        yield from found
        texts = [value for value in found if isinstance(value, str)]
        if texts and sum(map(len, texts)) + len(texts) <= _LONGEST_JOINED:
            yield " ".join(texts)


def _fillers(schema: Json) -> Iterator[Json]:
    yield from schema.get("enum", ())
    yield from (schema[key] for key in ("const", "default", "minimum") if key in schema)
    for kind in sorted(kinds(schema)) or ["string"]:
        yield from [_example_fields({}, schema)] if kind == "object" else _FILLERS.get(kind, ())
