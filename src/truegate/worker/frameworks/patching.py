"""Standing between a framework and what it calls. The process ends with the episode, so nothing
is ever put back, and agents that are made or found along the way are covered too.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")


def patch(owner: Any, name: str, around: Callable[..., Any]) -> None:
    """`around` is given the original before the call's own arguments. Twice is as once."""
    original = getattr(owner, name)
    if getattr(original, "_truegate", None) == around:
        return

    @functools.wraps(original)
    def patched(*args: Any, **kwargs: Any) -> Any:
        return around(original, *args, **kwargs)

    vars(patched)["_truegate"] = around
    setattr(owner, name, patched)


@contextmanager
def setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def team_of(agent: T, colleagues: Callable[[T], Iterable[T]]) -> list[T]:
    """The agent, and those that it hands off to or uses as tools, at any remove."""
    team = [agent]
    for member in team:
        for other in colleagues(member):
            if not any(other is one for one in team):
                team.append(other)
    return team


def named_in(function: Any, kind: type[T]) -> list[T]:
    """The objects of this kind that a function's code names, such as an agent that it runs."""
    with suppress(TypeError, ValueError):
        names = inspect.getclosurevars(inspect.unwrap(function))
        values = (*names.nonlocals.values(), *names.globals.values())
        return [one for one in values if isinstance(one, kind)]
    return []
