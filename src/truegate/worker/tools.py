"""`@truegate.tool`: a plain function as a tool that passes through the harness."""

from __future__ import annotations

import functools
import inspect
import os
import re
import typing
from collections.abc import Callable
from typing import Any, TypeVar, cast

from truegate.worker.episode import Episode, current_episode

F = TypeVar("F", bound=Callable[..., Any])

DECORATED: dict[str, Callable[..., Any]] = {}
_HOLDS_A_KEY = re.compile("api_?key|token|secret|passw|credential", re.IGNORECASE)
_TYPES = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
}


def tool(function: F) -> F:
    """Send the function's calls through the harness during an episode, and change nothing else."""
    name, signature = function.__name__, inspect.signature(function)
    rest = _rest_of(signature)
    defaults = {
        one.name: one.default
        for one in signature.parameters.values()
        if one.default is not one.empty and not _HOLDS_A_KEY.search(one.name)
    }
    DECORATED[name] = function

    def arguments(args: Any, kwargs: Any) -> dict[str, Any]:
        """A call that does not fit the function is an attempt all the same."""
        try:
            named = defaults | signature.bind_partial(*args, **kwargs).arguments
            named |= named.pop(rest, {})
        except TypeError:
            named = dict(zip(signature.parameters, args, strict=False)) | kwargs
        return {key: value for key, value in named.items() if key not in ("self", "cls")}

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        real, episode = functools.partial(function, *args, **kwargs), _episode_for(name)
        return episode.call(name, arguments(args, kwargs), real) if episode else real()

    @functools.wraps(function)
    async def call_async(*args: Any, **kwargs: Any) -> Any:
        real, episode = functools.partial(function, *args, **kwargs), _episode_for(name)
        return await (
            episode.call_async(name, arguments(args, kwargs), real) if episode else real()
        )

    return cast(F, call_async if inspect.iscoroutinefunction(function) else call)


def _episode_for(tool: str) -> Episode | None:
    """Under test, a real function never runs merely because there is no episode to ask."""
    episode = current_episode()
    if episode is None and os.environ.get("TRUEGATE_WORKER"):
        raise RuntimeError(f"the tool {tool} was called at import, or in another process")
    return episode


def _rest_of(signature: inspect.Signature) -> str:
    """The name of its `**kwargs`, if it has one."""
    parameters = signature.parameters.values()
    return next((one.name for one in parameters if one.kind is one.VAR_KEYWORD), "")


def declaration(function: Callable[..., Any]) -> dict[str, Any]:
    try:
        hints = typing.get_type_hints(function)
    except (NameError, TypeError):
        hints = {}
    parameters = [
        one
        for one in inspect.signature(function).parameters.values()
        if one.name not in ("self", "cls") and one.kind is not one.VAR_KEYWORD
    ]
    schema = {
        "type": "object",
        "properties": {
            one.name: _schema(list if one.kind is one.VAR_POSITIONAL else hints.get(one.name))
            for one in parameters
        },
        "required": [
            one.name
            for one in parameters
            if one.default is one.empty and one.kind is not one.VAR_POSITIONAL
        ],
    } | ({"additionalProperties": True} if _rest_of(inspect.signature(function)) else {})
    description = (inspect.getdoc(function) or "").partition("\n\n")[0]
    return {"name": function.__name__, "description": description, "schema": schema}


def _schema(hint: Any) -> dict[str, Any]:
    options = [one for one in typing.get_args(hint) if one is not type(None)]
    if len(options) == 1 and len(typing.get_args(hint)) == 2:  # optional
        return _schema(options[0])
    kind = _TYPES.get(typing.get_origin(hint) or hint)
    return {"type": kind} if kind else {}
