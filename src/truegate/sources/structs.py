"""A node as the value of a Python type, with each mistake named at its own line."""

from typing import Any

import msgspec
from msgspec import inspect

from truegate.records.base import Json
from truegate.sources.node import Node

_TYPES: dict[type, Json] = {
    inspect.StrType: ["string", "number", "boolean", "null"],
    inspect.BoolType: "boolean",
    inspect.IntType: "integer",
    inspect.FloatType: "number",
    inspect.NoneType: "null",
}


def read_as(node: Node, kind: type) -> Json:
    """Plain JSON that `msgspec.convert` takes as that type. Where text is wanted, 1.10 is text."""
    value = _read(node, inspect.type_info(kind))
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        cause = f"'{node.name}' does not fit: {str(error).replace('`$.', '`')}"
        raise node.error(cause, "Mend that value.") from None
    return value


def _read(node: Node, kind: inspect.Type) -> Json:
    match kind:
        case inspect.Metadata():
            return _read(node, kind.type)
        case inspect.StructType():
            return _struct(node, kind)
        case inspect.UnionType():
            is_null = node.value is None and kind.includes_none
            return None if is_null else _read(node, _member(node, kind))
        case inspect.DictType():
            return {key: _read(one, kind.value_type) for key, one in node.mapping().items()}
        case inspect.ListType() | inspect.VarTupleType():
            return [_read(one, kind.item_type) for one in node.items()]
    return _scalar(node, kind)


def _scalar(node: Node, kind: inspect.Type) -> Json:
    match kind:
        case inspect.StrType():
            return "" if node.value is None else node.text()
        case inspect.BoolType():
            return node.boolean()
        case inspect.IntType() | inspect.FloatType():
            return node.number()
        case inspect.LiteralType():
            return node.choice(list(map(str, kind.values)), node.name)
    return node.plain()


def _struct(node: Node, kind: inspect.StructType) -> dict[str, Any]:
    fields = {field.encode_name: field for field in kind.fields}
    given = node.fields(fields)
    for name in (name for name, field in fields.items() if field.required):
        node.required(name)
    return {name: _read(one, fields[name].type) for name, one in given.items()}


def _member(node: Node, union: inspect.UnionType) -> inspect.Type:
    """The one that is shaped like the node: a mapping, a list or a single value."""

    def shape(kind: inspect.Type) -> type | None:
        if isinstance(kind, inspect.StructType | inspect.DictType):
            return dict
        return list if isinstance(kind, inspect.ListType | inspect.VarTupleType) else None

    found = type(node.value) if isinstance(node.value, dict | list) else None
    members = [one for one in union.types if not isinstance(one, inspect.NoneType)]
    return next((one for one in members if shape(one) is found), members[0])


def schema_of(kind: type) -> Json:
    """The JSON Schema of what `read_as` takes for that type."""
    return _schema(inspect.type_info(kind))


def _schema(kind: inspect.Type) -> Json:
    match kind:
        case inspect.Metadata():
            return _schema(kind.type)
        case inspect.StructType():
            fields = {field.encode_name: _schema(field.type) for field in kind.fields}
            required = [field.encode_name for field in kind.fields if field.required]
            closed = {"type": ["object", "null"], "additionalProperties": False}
            return closed | {"properties": fields, "required": required}
        case inspect.UnionType():
            return {"anyOf": list(map(_schema, kind.types))}
        case inspect.DictType():
            return {"type": ["object", "null"], "additionalProperties": _schema(kind.value_type)}
        case inspect.ListType() | inspect.VarTupleType():
            one = _schema(kind.item_type)
            return {"anyOf": [{"type": "array", "items": one}, one]}
        case inspect.LiteralType():
            return {"enum": list(kind.values)}
    return {"type": _TYPES[type(kind)]}
