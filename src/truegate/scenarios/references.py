"""The references inside a JSON Schema."""

from collections.abc import Iterator

from truegate.limits import VALUES
from truegate.records.base import Json, as_object

_MAX_REFERENCES = 4


def flattened(schema: Json) -> Json:
    """The schema with `$ref` and "or null" written out, as generators such as Pydantic use them.

    Raises `ValueError` if that is too large.
    """
    return _Flattener(schema).flat(schema, references=0)


def referred_to(schema: Json) -> list[Json]:
    """Its parts that a `$ref` names. They may lie where no check of the whole looks."""
    targets = (_target(path, schema) for path in dict.fromkeys(_paths(schema)))
    return [target for target in targets if target is not None]


class _Flattener:
    def __init__(self, root: Json) -> None:
        self._root = root
        self._values = 0

    def flat(self, schema: Json, references: int) -> Json:
        self._values += 1 + len(as_object(schema))
        if self._values > VALUES:
            raise ValueError(f"with its references written out, it has over {VALUES:,} values")
        if not isinstance(schema, dict):
            return schema
        if (target := _target(schema.get("$ref"), self._root)) is not None:
            within = references < _MAX_REFERENCES
            return as_object(self.flat(target, references + 1)) if within else {}
        flat = dict(schema)
        for key in (key for key in ("allOf", "anyOf", "oneOf") if isinstance(flat.get(key), list)):
            flat[key] = [self.flat(option, references) for option in schema[key]]
            real = [option for option in flat[key] if option != {"type": "null"}]
            if len(real) == 1 and isinstance(real[0], dict) and "properties" not in schema:
                return real[0]
        if "items" in schema:
            flat["items"] = self.flat(schema["items"], references)
        if "properties" in schema:
            fields = as_object(schema["properties"]).items()
            flat["properties"] = {name: self.flat(one, references) for name, one in fields}
        return flat


def _target(path: Json, root: Json) -> Json:
    if not (isinstance(path, str) and path.startswith("#/")):
        return None
    for step in path.split("/")[1:]:
        root = as_object(root).get(step)
    return root


def _paths(value: Json) -> Iterator[str]:
    if isinstance(path := as_object(value).get("$ref"), str):
        yield path
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _paths(inner)
