"""Answers that are kept, since prompts, results, names and words recur from trace to trace."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

_AN_ENTRY = 24

_Function = TypeVar("_Function", bound=Callable[..., object])


class _Memory(dict[Any, object]):
    """Its room is in characters of the arguments, since a count of texts would bound no memory."""

    def __init__(self, function: Callable[..., object], room: int) -> None:
        self._function, self._room, self._used = function, room, 0
        self.takes_one = function.__code__.co_argcount == 1

    def __missing__(self, key: Any) -> object:
        answer = self._function(key) if self.takes_one else self._function(*key)
        if self._used > self._room:
            self.forget()
        self._used += _AN_ENTRY + (len(key) if type(key) is str else _length(key))
        self[key] = answer
        return answer

    def forget(self) -> None:
        self.clear()
        self._used = 0


_memories: list[_Memory] = []


def remembered(function: _Function, room: int = 1 << 20) -> _Function:
    """For a pure function of texts and tuples, given by position. Its answers are shared."""
    _memories.append(memory := _Memory(function, room))
    return cast(_Function, memory.__getitem__ if memory.takes_one else lambda *key: memory[key])


def briefly_remembered(function: _Function) -> _Function:
    """For answers that are many times as large as their texts."""
    return remembered(function, room=1 << 16)


def forget() -> None:
    """For measuring what a trace costs where nothing recurs."""
    for memory in _memories:
        memory.forget()


def _length(key: tuple[object, ...]) -> int:
    length = 0
    for part in key:
        if isinstance(part, str):
            length += len(part)
        elif isinstance(part, tuple):
            length += _length(part)
    return length
