"""What the kernel tells of files between two looks, which comparing them would not show."""

import os
import struct
from collections import Counter, defaultdict
from contextlib import suppress
from enum import IntFlag

from truegate.worlds.shell.keeper import linux
from truegate.worlds.shell.keeper.journal import Journal

_EVENT = struct.Struct("iIII")
_OVERFLOW = 0x4000
_NOT_THROUGH_LINKS = 0x0200_0000


class Deed(IntFlag):
    """As inotify numbers them."""

    READ = 0x1 | 0x10
    """Or opened for reading, which is all that shows of a file that is mapped into memory."""
    WRITTEN = 0x2
    OPENED_TO_WRITE = 0x8
    REMOVED = 0x40 | 0x200
    REPLACED = 0x80


class Watches:
    """A watch follows its file through a move or a hard link. Deeds go by its last known paths."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._inotify = linux.call("inotify_init1", os.O_NONBLOCK | os.O_CLOEXEC)
        self._numbers: dict[bytes, int] = {}
        self._paths: defaultdict[int, set[bytes]] = defaultdict(set)
        self._seen: defaultdict[Deed, Counter[bytes]] = defaultdict(Counter)

    def fileno(self) -> int:
        return self._inotify

    def watch(self, path: bytes, deeds: Deed) -> None:
        """In place of what was watched for in that file before."""
        self.forget(path)
        number = linux.call("inotify_add_watch", self._inotify, path, deeds | _NOT_THROUGH_LINKS)
        self._numbers[path] = number
        self._paths[number].add(path)

    def forget(self, path: bytes) -> None:
        if path in self._numbers:
            self._paths[self._numbers.pop(path)].discard(path)

    def read(self) -> None:
        with suppress(BlockingIOError):
            events, at = os.read(self._inotify, 2**20), 0
            while at < len(events):
                number, mask, _, size = _EVENT.unpack_from(events, at)
                at += _EVENT.size + size
                self._count(number, mask, events[at - size : at].rstrip(b"\0"))

    def take(self) -> defaultdict[Deed, Counter[bytes]]:
        self.read()
        seen, self._seen = self._seen, defaultdict(Counter)
        return seen

    def _count(self, number: int, mask: int, name: bytes) -> None:
        if mask & _OVERFLOW:
            self._journal.missed("its files changed faster than can be followed")
        for path in self._paths.get(number, ()):
            whole = path + b"/" + name if name else path
            for deed in Deed.__members__.values():
                if mask & deed.value and (whole in self._numbers or whole.startswith(b"/tmp/")):
                    self._seen[deed][whole] += 1
