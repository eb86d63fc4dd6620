"""Checking a value against a JSON Schema, in bounded time and with no network."""

import time
from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

from jsonschema import Draft3Validator, Draft202012Validator, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from truegate.errors import describe
from truegate.limits import MATCH_SECONDS
from truegate.records.base import Json, digest
from truegate.scenarios.regexes import OutOfTime, is_found, new_deadline
from truegate.scenarios.values import keys_within

_deadline: ContextVar[float] = ContextVar("deadline")


def dialect(schema: Json) -> Any:
    """Draft 3 gives `type` and `required` other shapes, which nothing here reads."""
    named = validators.validator_for(schema, Draft202012Validator)
    return Draft202012Validator if named is Draft3Validator else named


def misfit(arguments: Json, schema: dict[str, Json]) -> str | None:
    """Why no model could make this call. A missing or null argument is never a reason.

    Raises `OutOfTime`.
    """
    _deadline.set(new_deadline())
    try:
        # An empty registry keeps a `$ref` from being fetched over the network.
        plain = _plain(schema, set(keys_within(arguments)))
        for error in _timed(dialect(schema))(plain, registry=Registry()).iter_errors(arguments):
            if error.validator != "required" and error.instance is not None:
                return f"{error.json_path.removeprefix('$.')}: {error.message}"
    except Unresolvable as error:
        return f"its schema refers to {error.ref}, which is not inside it"
    except OutOfTime:
        raise
    except RecursionError:
        return "its schema refers to itself without end, or is nested too deeply"
    except Exception as error:  # the library trusts what a reference leads to
        return f"its schema can't be applied: {describe(error)}"
    return None


@cache
def _timed(kind: Any) -> Any:
    """A few references that each lead to two more take for ever, so each keyword checks."""
    keywords = kind.VALIDATORS | {"pattern": _pattern, "uniqueItems": _unique}
    timed = {name: partial(_in_time, keyword) for name, keyword in keywords.items()}
    return validators.extend(kind, timed)  # type: ignore[no-untyped-call]


def _in_time(keyword: Callable[..., Any], *given: Any) -> Any:
    if time.thread_time() > _deadline.get():
        raise OutOfTime(f"checking a call against its tool's schema took over {MATCH_SECONDS} s")
    return keyword(*given)


def _pattern(_: object, pattern: str, value: Json, schema: Json) -> Iterator[ValidationError]:
    if isinstance(value, str) and not is_found(pattern, value, _deadline.get()):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _unique(_: object, wanted: bool, value: Json, schema: Json) -> Iterator[ValidationError]:
    """The library compares each object with each other."""
    if wanted and isinstance(value, list) and len(set(map(digest, value))) < len(value):
        yield ValidationError(f"{value!r} has non-unique elements")


def _plain(schema: Json, keys: Collection[str]) -> Json:
    """The same schema for a value with these keys, without what would get round the timing.

    At `$schema` the library takes up its own keywords again, and three of those search for
    `patternProperties`.
    """
    if isinstance(schema, list):
        return [_plain(one, keys) for one in schema]
    if not isinstance(schema, dict):
        return schema
    plain = {key: _plain(one, keys) for key, one in schema.items()}
    if isinstance(plain.get("$schema"), str):
        del plain["$schema"]
    for pattern, inner in plain.pop("patternProperties", {}).items():
        fields = plain.setdefault("properties", {})
        for key in (key for key in keys if is_found(pattern, key, _deadline.get())):
            fields[key] = {"allOf": [fields.get(key, {}), inner]}
    return plain
