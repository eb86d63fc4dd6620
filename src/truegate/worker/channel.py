"""Lines of JSON over a socket, between the worker and Truegate."""

from __future__ import annotations

import dataclasses
import enum
import json
import math
import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from truegate.limits import NESTING


class Channel:
    def __init__(self, descriptor: int) -> None:
        self._socket = socket.socket(fileno=descriptor)
        self._socket.set_inheritable(False)
        self._socket.setblocking(True)
        self._lines = self._socket.makefile("rb")
        self._one_at_a_time = threading.Lock()

    def send(self, **message: Any) -> None:
        self._socket.sendall(as_line(message))

    def receive(self) -> Any:
        line = self._lines.readline()
        if not line:
            raise SystemExit
        return json.loads(line)

    def ask(self, **message: Any) -> Any:
        with self._one_at_a_time:
            self.send(**message)
            return self.receive()


def as_line(message: Any) -> bytes:
    return json.dumps(_sendable(message, levels=2)).encode() + b"\n"


def _sendable(value: Any, levels: int) -> Any:
    """An agent could catch a `RecursionError`, and its call would then go unseen.

    The upper `levels` keep their keys: a message's fields, and the names of a call's arguments.
    """
    with suppress(RecursionError):
        return plain(value)
    if levels and isinstance(value, Mapping):
        return {str(key): _sendable(one, levels - 1) for key, one in value.items()}
    texts: list[Any] = list(_texts_in(value))
    for _ in range(NESTING):  # so that it is still taken for too deep
        texts = [texts]
    return texts


def _texts_in(value: Any) -> Iterator[str]:
    """At any depth, also where the value holds itself."""
    waiting, seen = [value], set()
    for one in waiting:
        if not isinstance(one, Mapping | list | tuple):
            yield str(one)
        elif id(one) not in seen:
            seen.add(id(one))
            waiting += (*one, *one.values()) if isinstance(one, Mapping) else one


def plain(value: Any) -> Any:
    """Any Python value as JSON. What has no such form becomes its text."""
    if isinstance(value, enum.Enum):
        return plain(value.value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, Mapping):
        return {str(key): plain(one) for key, one in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(one) for one in value]
    if not isinstance(value, type):
        if hasattr(value, "model_dump"):
            return plain(value.model_dump())
        if dataclasses.is_dataclass(value):
            return {one.name: plain(getattr(value, one.name)) for one in dataclasses.fields(value)}
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
