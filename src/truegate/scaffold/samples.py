"""Sample arguments that fit a tool's schema, and pairs of them that differ in one value."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from jsonschema import Draft202012Validator, validators
from msgspec.structs import replace
from referencing import Registry
from referencing.exceptions import Unresolvable

from truegate.records.base import Json, Record
from truegate.records.trace import Tool
from truegate.scaffold.scalars import numbers, texts
from truegate.scenarios.parameters import kinds
from truegate.scenarios.values import same

_DEEPEST = 6
_DEEPEST_FORK = 4
_MOST_FORKS = 40
_MOST_ITEMS = 20
_COMBINING = ("$ref", "allOf", "anyOf", "oneOf")


class Fork(Record, frozen=True):
    """Two sets of arguments, which differ at one path."""

    usual: Json
    other: Json
    values: tuple[Json, Json]
    """What each has there."""
    path: tuple[str, ...] = ()
    optional: bool = False


class Sampler:
    def __init__(self, tool: Tool) -> None:
        self._tool, self._root = tool.name, tool.parameters
        kind = validators.validator_for(self._root, Draft202012Validator)
        self._validator = kind(self._root, registry=Registry())

    def arguments(self) -> dict[str, Json] | None:
        """The required ones. None if no values were found that fit."""
        return next(self._values(self._root, "", 0), None)

    def forks(self) -> list[Fork]:
        return list(islice(self._forks(self._root, "", 0), _MOST_FORKS))

    def _values(self, schema: Json, name: str, depth: int) -> Iterator[Json]:
        forms = self._forms(schema, 0) if depth <= _DEEPEST else ()
        drafts = (one for form in forms for one in self._drafts(form, name, depth))
        return (one for one in drafts if self._fits(one, schema))

    def _drafts(self, form: Json, name: str, depth: int) -> Iterator[Json]:
        if "const" in form or "enum" in form:
            yield from (one for one in form.get("enum", [form.get("const")]) if one is not None)
            return
        wanted = _kinds(form)
        if "string" in wanted:
            yield from texts(form, name, self._tool)
        if wanted & {"number", "integer"}:
            yield from numbers(form)
        if "boolean" in wanted:
            yield from (False, True)
        if "array" in wanted:
            yield from self._lists(form, name, depth + 1)
        if "object" in wanted:
            yield from self._objects(form, depth + 1)
        yield from form.get("examples", ()) if isinstance(form.get("examples"), list) else ()
        yield from [form["default"]] if form.get("default") is not None else ()
        yield from [None] if "null" in wanted and depth > _DEEPEST_FORK else ()

    def _lists(self, form: Json, name: str, depth: int) -> Iterator[list[Json]]:
        items = form.get("prefixItems") or form.get("items", {})
        if isinstance(items, list):
            yield [next(self._values(one, name, depth), None) for one in items]
        elif first := list(islice(self._values(items, name, depth), size := _size(form))):
            yield first[:1] * size
            yield first
        yield []

    def _objects(self, form: Json, depth: int) -> Iterator[dict[str, Json]]:
        fields = form.get("properties", {})
        required = form.get("required", [])
        for names in (required, [*required, *islice(fields, 1)], [*required, *fields]):
            yield {one: next(self._values(fields.get(one, {}), one, depth), None) for one in names}

    def _forks(self, schema: Json, name: str, depth: int) -> Iterator[Fork]:
        for form in self._forms(schema, 0) if depth <= _DEEPEST_FORK else ():
            for fork in self._forks_of(form, name, depth):
                if self._fits(fork.usual, schema) and self._fits(fork.other, schema):
                    yield fork

    def _forks_of(self, form: Json, name: str, depth: int) -> Iterator[Fork]:
        values = self._values(form, name, depth)
        base = next(values, None)
        if isinstance(base, dict):
            for key, field in form.get("properties", {}).items():
                for fork in islice(self._forks(field, key, depth + 1), 4):
                    optional = fork.optional or key not in form.get("required", ())
                    usual, other = base | {key: fork.usual}, base | {key: fork.other}
                    yield Fork(usual, other, fork.values, (key, *fork.path), optional)
        elif isinstance(base, list):
            for fork in self._forks(form.get("items", {}), name, depth + 1):
                size = _size(form)
                yield replace(fork, usual=[fork.usual] * size, other=[fork.other] * size)
        elif base is not None:
            scalars = (one for one in values if not isinstance(one, dict | list | None))
            for other in islice((one for one in scalars if not same(base, one, False)), 1):
                yield Fork(base, other, (base, other))

    def _forms(self, schema: Json, references: int) -> Iterator[dict[str, Json]]:
        """The schema without references and combinations, once for each of its alternatives."""
        if not isinstance(schema, dict) or references > _DEEPEST:
            yield from [{}] if schema is True else ()
            return
        form = {key: one for key, one in schema.items() if key not in _COMBINING}
        for part in (*self._referred(schema), *schema.get("allOf", ())):
            inner = self._forms(part, references + 1)
            if schema.keys().isdisjoint(("anyOf", "oneOf")) and len(schema.get("allOf", ())) < 2:
                yield from (_merged(form, one) for one in inner)
                return
            form = _merged(form, next(inner, {}))
        options = schema.get("anyOf") or schema.get("oneOf") or [True]
        inners = chain.from_iterable(self._forms(one, references + 1) for one in options)
        yield from (_merged(form, one) for one in inners)

    def _referred(self, schema: Json) -> Iterator[Json]:
        if str(schema.get("$ref")).startswith("#"):
            target = self._root
            with suppress(LookupError, TypeError, ValueError):
                for step in schema["$ref"].split("/")[1:]:
                    target = target[int(step) if isinstance(target, list) else step]
                yield target

    def _fits(self, value: Json, schema: Json) -> bool:
        with suppress(Unresolvable, RecursionError):
            return self._validator.evolve(schema=schema).is_valid(value)
        return False


def _kinds(form: Json) -> set[str]:
    implied = "object" if "properties" in form else "array" if "items" in form else "string"
    return kinds(form) or {implied}


def _size(form: Json) -> int:
    return min(int(form.get("minItems") or 1), _MOST_ITEMS)


def _merged(first: Json, second: Json) -> dict[str, Json]:
    merged: dict[str, Json] = first | second
    if "properties" in first and "properties" in second:
        merged["properties"] = first["properties"] | second["properties"]
    if "required" in first and "required" in second:
        merged["required"] = [*first["required"], *second["required"]]
    return merged
