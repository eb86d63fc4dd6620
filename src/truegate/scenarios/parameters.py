"""What we need to know of a tool's JSON Schema, and the shorthand that stands for one."""

from jsonschema import Draft202012Validator, SchemaError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from truegate.errors import suggest
from truegate.records.base import Json
from truegate.sources.node import Node

_TYPES = ("string", "number", "integer", "boolean", "array", "object")
_SYNONYMS = {"str": "string", "float": "number", "int": "integer", "bool": "boolean"} | {
    "list": "array",
    "dict": "object",
}


def from_shorthand(node: Node) -> dict[str, Json]:
    """`{to: string, cc: [string], note: string?}` as a schema. `?` marks an optional one."""
    fields = node.mapping()
    required = [name for name, one in fields.items() if not str(one.value).endswith("?")]
    properties = {name: _shorthand_type(one) for name, one in fields.items()}
    return {"type": "object", "properties": properties, "required": required}


def _shorthand_type(node: Node) -> Json:
    if isinstance(node.value, dict):
        return read_schema(node)
    if isinstance(node.value, list) and len(node.value) == 1:
        return {"type": "array", "items": _shorthand_type(node.value[0])}
    name = node.text().removesuffix("?")
    kind = _SYNONYMS.get(name, name)
    if kind not in _TYPES:
        raise node.error(f"unknown type '{name}' for '{node.name}'", suggest(name, _TYPES))
    # OpenAI refuses an array without `items`.
    return {"type": kind, "items": {}} if kind == "array" else {"type": kind}


def read_schema(node: Node) -> dict[str, Json]:
    node.mapping()
    schema: dict[str, Json] = node.plain()
    try:
        validators.validator_for(schema, Draft202012Validator).check_schema(schema)
    except SchemaError as error:
        cause = f"'{node.name}' is not a JSON Schema at {error.json_path}: {error.message}"
        raise node.error(cause, "Mend that part of the schema.") from None
    return schema


def misfit(arguments: Json, schema: dict[str, Json]) -> str | None:
    """Why no model could make this call. Leaving an argument out is never a reason."""
    # An empty registry keeps a `$ref` from being fetched over the network.
    validator = validators.validator_for(schema, Draft202012Validator)(schema, registry=Registry())
    try:
        for error in validator.iter_errors(arguments):
            if error.validator != "required":
                return f"{error.json_path.removeprefix('$.')}: {error.message}"
    except Unresolvable as error:
        return f"its schema refers to {error.ref}, which is not inside it"
    return None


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
