"""Requests and scripted replies, held to the types of the providers' own SDKs.

pydantic would leave an `Iterable` unread and pass over unknown keys, so requests are walked here.
"""

from collections.abc import Iterable
from functools import cache
from pkgutil import resolve_name
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from typing_extensions import NotRequired, Required, get_type_hints, is_typeddict  # noqa: UP035

_TYPES = {
    "completions": (
        "openai.types.chat.completion_create_params:CompletionCreateParamsNonStreaming",
        "openai.types.chat:ChatCompletion",
    ),
    "responses": (
        "openai.types.responses.response_create_params:ResponseCreateParamsNonStreaming",
        "openai.types.responses:Response",
    ),
    "messages": (
        "anthropic.types.message_create_params:MessageCreateParamsNonStreaming",
        "anthropic.types:Message",
    ),
}
"""By the end of the path. They are imported only when used, which takes seconds."""


def request_fits(path, body):
    return _fits(body, resolve_name(_TYPES[path.rpartition("/")[2]][0]))


def check_reply(path, body):
    resolve_name(_TYPES[path.rpartition("/")[2]][1]).model_validate(body)


def _fits(value, kind):
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Required, NotRequired, Annotated):
        return _fits(value, inner[0])
    if origin in (Union, UnionType):
        return any(_fits(value, one) for one in inner)
    if origin is Literal:
        return value in inner
    if origin is dict:
        return isinstance(value, dict) and all(_fits(one, inner[1]) for one in value.values())
    if origin and issubclass(origin, Iterable):
        return isinstance(value, list) and all(_fits(one, inner[0]) for one in value)
    if is_typeddict(kind):
        fields, required = _fields(kind)
        keys_fit = isinstance(value, dict) and required <= value.keys() <= fields.keys()
        return keys_fit and all(_fits(one, fields[key]) for key, one in value.items())
    return isinstance(value, int | float if kind is float else kind)


@cache
def _fields(kind):
    fields = get_type_hints(kind, include_extras=True)
    return fields, {key for key, one in fields.items() if get_origin(one) is Required}
