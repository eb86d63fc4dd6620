"""What we need to know of a tool's JSON Schema, and the shorthand that stands for one."""

from jsonschema import Draft202012Validator, SchemaError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from truegate.errors import suggest
from truegate.records.base import Json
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
_MAX_REFERENCES = 4


def from_shorthand(node: Node) -> dict[str, Json]:
    """`{to: string, cc: [string], note: string?}` as a schema. `?` marks an optional one."""
    fields = node.mapping()
    if "properties" in fields and "type" in fields and fields["type"].value == "object":
        return read_schema(node)  # as providers' APIs take it
    required = [name for name, one in fields.items() if not str(one.value).endswith("?")]
    properties = {name: _shorthand_type(one) for name, one in fields.items()}
    return {"type": "object", "properties": properties, "required": required}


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
    try:
        validators.validator_for(schema, Draft202012Validator).check_schema(schema)
    except SchemaError as error:
        return f"at {error.json_path}, {error.message}"
    # JSON Schema ignores words that it does not know, so a list of arguments would pass as one.
    return "it has no 'type' or 'properties'" if schema and _SHAPING.isdisjoint(schema) else None


def flattened(schema: Json, root: Json, references: int = 0) -> Json:
    """The schema with `$ref` and "or null" written out, as generators such as Pydantic use them."""
    if not isinstance(schema, dict):
        return schema
    if schema.get("$ref", "").startswith("#/"):
        target = root
        for step in schema["$ref"].split("/")[1:]:
            target = target.get(step) if isinstance(target, dict) else None
        if target is not None:
            return flattened(target, root, references + 1) if references < _MAX_REFERENCES else {}
    flat = dict(schema)
    for key in schema.keys() & {"allOf", "anyOf", "oneOf"}:
        flat[key] = [flattened(option, root, references) for option in schema[key]]
        real = [option for option in flat[key] if option != {"type": "null"}]
        if len(real) == 1 and isinstance(real[0], dict) and "properties" not in schema:
            return real[0]
    if "items" in schema:
        flat["items"] = flattened(schema["items"], root, references)
    if "properties" in schema:
        fields = schema["properties"].items()
        flat["properties"] = {name: flattened(one, root, references) for name, one in fields}
    return flat


def misfit(arguments: Json, schema: dict[str, Json]) -> str | None:
    """Why no model could make this call. A missing or null argument is never a reason."""
    # An empty registry keeps a `$ref` from being fetched over the network.
    validator = validators.validator_for(schema, Draft202012Validator)(schema, registry=Registry())
    try:
        for error in validator.iter_errors(arguments):
            if error.validator != "required" and error.instance is not None:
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
