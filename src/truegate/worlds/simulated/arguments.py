"""A tool's arguments: their schema, their check, and what can be made of those that fail it."""

import inspect
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, get_type_hints

import msgspec

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.scenarios.references import flattened
from truegate.scenarios.values import as_number, leaves


class Signature:
    def __init__(self, method: Callable[..., Json]) -> None:
        hints = get_type_hints(method, include_extras=True)
        _, *parameters = inspect.signature(method).parameters.values()
        fields = [
            (p.name, hints[p.name], msgspec.NODEFAULT if p.default is p.empty else p.default)
            for p in parameters
        ]
        self._struct = msgspec.defstruct(method.__name__, fields, forbid_unknown_fields=True)

    def schema(self) -> dict[str, Json]:
        whole = msgspec.json.decode(msgspec.json.encode(msgspec.json.schema(self._struct)))
        return {k: v for k, v in flattened(whole).items() if k not in ("title", "$defs")}

    def checked(self, given: dict[str, Json]) -> dict[str, Any]:
        try:
            return msgspec.structs.asdict(msgspec.convert(given, self._struct, strict=False))
        except msgspec.ValidationError as error:
            raise ToolError(f"invalid arguments: {str(error).replace('`$.', '`')}") from None

    def mended(self, given: dict[str, Json]) -> tuple[dict[str, Any], dict[str, Json]]:
        """Arguments that the method can take, and those that were not read.

        NaN stands in for a number that is missing or unreadable, and "" for anything else.
        """
        mended, unread = {}, dict(given)
        for field in msgspec.structs.fields(self._struct):
            if field.required or field.name in given:
                value = unread.pop(field.name, None)
                if (reading := _reading(value, field.type)) is None:
                    unread[field.name] = value
                    reading = math.nan if field.type in (int, float, float | None) else ""
                mended[field.name] = reading
        return mended, unread


def one_of(choices: list[str]) -> msgspec.Meta:
    """The agent is shown the choices, and the tool is left to find the one that was meant."""
    return msgspec.Meta(extra_json_schema={"enum": choices})


def check_filled(name: str, text: str) -> None:
    if not text.strip():
        raise ToolError(f"the {name} is empty.")


def _reading(value: Json, kind: type) -> Any:
    """The value itself, the number in it ("$5"), or its parts as one text. Or else None."""
    number = as_number(value)
    for one in (value, None if number is None else float(number), ", ".join(leaves(value))):
        if value is not None and one is not None:
            with suppress(msgspec.ValidationError):
                return msgspec.convert(one, kind, strict=False)
    return None
