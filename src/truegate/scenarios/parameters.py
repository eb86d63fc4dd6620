"""What we need to know of a tool's JSON Schema, and the shorthand that stands for one."""

from jsonschema import FormatChecker, SchemaError

from truegate.errors import suggest
from truegate.records.base import Json
from truegate.scenarios.references import flattened, referred_to
from truegate.scenarios.regexes import regex_flaw
from truegate.scenarios.validation import dialect
from truegate.sources.nesting import TOO_DEEP, is_too_deep
from truegate.sources.node import Node

_TYPES = ("string", "number", "integer", "boolean", "array", "object")
_SYNONYMS = {
    "str": "string",
    "text": "string",
    "float": "number",
    "int": "integer",
    "bool": "boolean",
    "list": "array",
    "dict": "object",
}
_SHAPING = {"type", "properties", "items", "enum", "const", "$ref", "allOf", "anyOf", "oneOf"}
_SOUND: set[str] = set()
"""Checking takes a millisecond, and each scenario of a world brings the same schemas."""
_FORMATS = FormatChecker(())


@_FORMATS.checks("regex")
def _is_a_regex(value: object) -> bool:
    return not (isinstance(value, str) and regex_flaw(value))


def from_shorthand(node: Node) -> dict[str, Json]:
    """`{to: string, cc: [string], note: string?}` as a schema. `?` marks an optional one."""
    fields = node.mapping()
    if "properties" in fields and "type" in fields and fields["type"].value == "object":
        return read_schema(node)  # as providers' APIs take it
    required = [name for name, one in fields.items() if not _is_optional(one)]
    properties = {name: _shorthand_type(one) for name, one in fields.items()}
    return {"type": "object", "properties": properties, "required": required}


def _is_optional(node: Node) -> bool:
    return isinstance(node.value, str) and node.value.endswith("?")


def _shorthand_type(node: Node) -> Json:
    if isinstance(node.value, dict):
        nested = node.value and _SHAPING.isdisjoint(node.value)
        return from_shorthand(node) if nested else read_schema(node)
    if isinstance(node.value, list) and len(node.value) == 1:
        return {"type": "array", "items": _shorthand_type(node.value[0])}
    if not isinstance(node.value, str):
        raise node.expected("a type such as string or [string], or {enum: [a, b]}")
    name = node.value.removesuffix("?")
    kind = _SYNONYMS.get(name.lower(), name.lower())
    if kind not in _TYPES:
        raise node.error(f"unknown type '{name}' for '{node.name}'", suggest(name, _TYPES))
    # OpenAI refuses an array without `items`.
    return {"type": kind, "items": {}} if kind == "array" else {"type": kind}


def read_schema(node: Node) -> dict[str, Json]:
    node.mapping()
    schema: dict[str, Json] = node.plain()
    if flaw := schema_flaw(schema):
        remedy = "Mend the schema. Shorthand such as {to: string} goes under 'parameters'."
        raise node.error(f"'{node.name}' is not a JSON Schema: {flaw}", remedy)
    return schema


def schema_flaw(schema: Json) -> str | None:
    if not isinstance(schema, dict) or not isinstance(schema.get("$schema", ""), str):
        return "it is no mapping of keywords"
    if is_too_deep(schema):
        return f"it is {TOO_DEEP}"
    written = repr(schema)
    if written not in _SOUND:
        if flaw := _flaw(schema):
            return flaw
        _SOUND.add(written)
    return None


def _flaw(schema: dict[str, Json]) -> str | None:
    try:
        kind = dialect(schema)
        for part in (schema, *referred_to(schema)):
            kind.check_schema(part, format_checker=_FORMATS)
        flattened(schema)
    except SchemaError as error:
        return f"at {error.json_path}, {error.message}"
    except RecursionError:
        return "it is nested too deeply"
    except ValueError as error:  # of an address or its size
        return str(error)
    # JSON Schema ignores words that it does not know, so a list of arguments would pass as one.
    return "it has no 'type' or 'properties'" if schema and _SHAPING.isdisjoint(schema) else None


def argument_names(schema: Json) -> list[str] | None:
    """The arguments that a tool takes, or None where the schema leaves that open."""
    open_ended = ("additionalProperties", "patternProperties", "$ref", "allOf", "anyOf", "oneOf")
    if "properties" not in schema or any(schema.get(key) for key in open_ended):
        return None
    return list(schema["properties"])


def kinds(schema: Json) -> set[str]:
    kind = schema.get("type", [])
    options = (kinds(one) for one in schema.get("anyOf", ()) if isinstance(one, dict))
    return ({kind} if isinstance(kind, str) else set(kind)).union(*options)


def field_schema(schema: Json, name: str) -> Json:
    field = schema.get("properties", {}).get(name)
    return field if isinstance(field, dict) else {}


def item_schema(schema: Json) -> Json:
    """The schema of an array's elements. Any other schema stands for itself."""
    if "array" not in kinds(schema):
        return schema
    items = schema.get("items")
    return items if isinstance(items, dict) else {}
