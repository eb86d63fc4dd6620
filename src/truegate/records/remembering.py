"""Answers that are kept, since prompts, results, names and words recur from trace to trace."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

_ROOM = 1 << 19
"""For each function, in characters of its arguments: a count of texts would bound no memory."""
_AN_ENTRY = 32

_Function = TypeVar("_Function", bound=Callable[..., object])


class _Memory(dict[Any, object]):
    def __init__(self, function: Callable[[Any], object]) -> None:
        self._function, self._used = function, 0

    def __missing__(self, key: Any) -> object:
        answer = self._function(key)
        if self._used > _ROOM:
            self.forget()
        self._used += _AN_ENTRY + (len(key) if isinstance(key, str) else _length(key))
        self[key] = answer
        return answer

    def forget(self) -> None:
        self.clear()
        self._used = 0


_memories: list[_Memory] = []


def remembered(function: _Function) -> _Function:
    """For a pure function of texts and tuples, given by position. Its answers are shared."""
    if function.__code__.co_argcount == 1:
        _memories.append(memory := _Memory(function))
        return cast(_Function, memory.__getitem__)
    _memories.append(memory := _Memory(lambda arguments: function(*arguments)))
    return cast(_Function, lambda *arguments: memory[arguments])


def forget() -> None:
    """For measuring what a trace costs where nothing recurs."""
    for memory in _memories:
        memory.forget()


def _length(key: object) -> int:
    if isinstance(key, tuple):
        return sum(map(_length, key))
    return len(key) if isinstance(key, str) else 1
