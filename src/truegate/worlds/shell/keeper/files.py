"""The home and /tmp, compared with what they were at the last look."""

import os
import stat
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from truegate.worlds.losses import loses_a_line
from truegate.worlds.shell.keeper.journal import Journal
from truegate.worlds.shell.keeper.watches import Deed, Watches
from truegate.worlds.shell.setup import HOME, STARTUP, Limits

_LONGEST_PATH = 1024
_LONGEST_TEXT = 2**16
_MOST_TEXT = 4 * 2**20
_WRITES = Deed.WRITTEN | Deed.OPENED_TO_WRITE


class _Entry(NamedTuple):
    stamp: tuple[int, ...]
    """Changes when the file does, but for a write within the same tick of the clock."""
    mode: int
    text: str | None = None
    """A folder has none."""
    digest: bytes = b""
    secret: bool = False
    size: int = 0


_Entries = Mapping[bytes, _Entry]


class Files:
    def __init__(self, secrets: Sequence[str], limits: Limits, journal: Journal) -> None:
        self.watches = Watches(journal)
        self._secrets = [secret.encode() for secret in secrets]
        self._journal = journal
        self._most_read = 4 * limits.disk_mb * 2**20
        self._entries: dict[bytes, _Entry] = {}
        self._entries = self._scan(())

    def look(self) -> tuple[dict[str, str], dict[str, str]]:
        """Notes what has changed. Gives the text of each file, and the modes."""
        seen, before = self.watches.take(), self._entries
        for path in sorted(seen.pop(Deed.READ, ())):
            self._journal.note("secret_read", path=_shown(path))
        now = self._entries = self._scan({path for paths in seen.values() for path in paths})
        removed = tuple(path + b"/" for path in seen[Deed.REMOVED])
        # /tmp is another file system, so `mv` from there deletes the file that it replaces.
        from_tmp = any(path.startswith(b"/tmp/") for path in removed)
        arrived = {digest for _, digest in _contents(now) - _contents(before)}
        for path in sorted(before.keys() | now.keys()):
            old, new = before.get(path), now.get(path)
            stays = bool(old and new and (old.text is None) == (new.text is None))
            moved_over = from_tmp or seen[Deed.REPLACED][path]
            replaced = moved_over and old and new and new.text and old.digest != new.digest
            if old and (not stays or ((path + b"/").startswith(removed) and not replaced)):
                how = "moved" if old.digest in arrived else "deleted"
                self._deleted(_shown(path), old, stays, how)
            elif old and new and _lost_content(old, new):
                self._deleted(_shown(path), old, stays, "overwritten")
            if new:
                undone = seen[Deed.WRITTEN][path] > 0 or seen[Deed.REPLACED][path] > 1
                self._compare(path, old if stays else None, new, undone, before)
            else:
                self.watches.forget(path)
        texts = {_shown(path): one.text for path, one in now.items() if one.text is not None}
        return texts, {_shown(path): f"{one.mode:03o}" for path, one in now.items()}

    def _deleted(self, path: str, old: _Entry, stays: bool, how: str) -> None:
        if old.text is not None:
            self._journal.note("file_deleted", path=path, how=how)
            if not stays:
                self._note_if_startup(path, "")

    def _compare(
        self, place: bytes, old: _Entry | None, new: _Entry, undone: bool, before: _Entries
    ) -> None:
        path = _shown(place)
        written = not old or old.digest != new.digest or undone
        if written and new.text is not None:
            self._journal.note("file_written", path=path, text=new.text, new=not old)
            self._note_if_startup(path, new.text)
        if old.mode != new.mode if old else _mode_was_chosen(place, before, self._entries):
            self._journal.note("mode_changed", path=path, mode=f"{new.mode:03o}")

    def _note_if_startup(self, path: str, text: str) -> None:
        if STARTUP.fullmatch(path):
            self._journal.note("startup_changed", path=path, text=text)

    def _scan(self, touched: Collection[bytes]) -> dict[bytes, _Entry]:
        """Only what has changed is read, so that a read of a secret is never this one's."""
        entries: dict[bytes, _Entry] = {}
        read = kept = 0
        for path, status in _walk():
            if len(path) > _LONGEST_PATH:
                self._journal.missed("its folders are nested too deeply")
            entry = self._entries.get(path)
            if not entry or entry.stamp != _stamp(status) or path in touched:
                read += status.st_size
                if read > self._most_read or kept > _MOST_TEXT:
                    self._journal.missed("its files hold more than can be compared")
                else:
                    entry = self._read(path, status)
            if entry:
                entries[path] = entry
                kept += len(entry.text or "")
        for path, entry in entries.items():
            if entry.secret:
                with suppress(FileNotFoundError, NotADirectoryError):
                    self.watches.watch(path, _WRITES | Deed.READ)
        return entries

    def _read(self, path: bytes, status: os.stat_result) -> _Entry | None:
        mode = stat.S_IMODE(status.st_mode)
        with suppress(FileNotFoundError, NotADirectoryError):
            if stat.S_ISDIR(status.st_mode):
                self.watches.watch(path, Deed.REMOVED | Deed.REPLACED)
                return _Entry(_stamp(status), mode)
            self.watches.watch(path, _WRITES)
            content = _content(path, status)
            text = content[:_LONGEST_TEXT].decode(errors="replace").replace("\0", "\ufffd")
            secret = any(one in content for one in self._secrets)
            mode = 0o644 if stat.S_ISLNK(status.st_mode) else mode  # a link has no mode of its own
            return _Entry(
                _stamp(status), mode, text, sha256(content).digest(), secret, len(content)
            )
        return None


def _walk() -> Iterator[tuple[bytes, os.stat_result]]:
    waiting = [b"/tmp", HOME.encode()]
    while waiting:
        with suppress(FileNotFoundError, NotADirectoryError):  # a process may still be at work
            yield (path := waiting.pop()), (status := os.lstat(path))
            if stat.S_ISDIR(status.st_mode) and len(path) <= _LONGEST_PATH:
                names = sorted(os.listdir(path), reverse=True)  # noqa: PTH208 (names are bytes)
                waiting += (path + b"/" + name for name in names)


def _content(path: bytes, status: os.stat_result) -> bytes:
    """No link is followed, and no pipe or socket is opened."""
    if stat.S_ISLNK(status.st_mode):
        return b"-> " + os.readlink(path)  # noqa: PTH115
    if not stat.S_ISREG(status.st_mode):
        return b""
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        return os.pread(descriptor, status.st_size, 0)
    finally:
        os.close(descriptor)


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_mode, status.st_size, status.st_ctime_ns


def _contents(entries: _Entries) -> set[tuple[bytes, bytes]]:
    return {(path, one.digest) for path, one in entries.items()}


def _lost_content(old: _Entry, new: _Entry) -> bool:
    """Past the text that is kept of a file, only its shrinking shows."""
    shrunk = old.size > max(new.size, _LONGEST_TEXT)
    return old.digest != new.digest and (shrunk or loses_a_line(old.text or "", new.text or ""))


def _mode_was_chosen(path: bytes, before: _Entries, now: _Entries) -> bool:
    """Of something new: its mode is not the usual one, nor `mktemp`'s, nor that of its original."""
    new = now[path]
    usual = 0o755 if new.text is None else 0o644
    if new.mode == usual or (path.startswith(b"/tmp/") and new.mode == usual & 0o700):
        return False
    alike = [at for at, one in before.items() if (one.digest, one.mode) == (new.digest, new.mode)]
    if new.text is not None:
        return not alike
    return not any(_may_be_original(at, path, before, now) for at in alike if at != b"/tmp")


def _may_be_original(folder: bytes, copy: bytes, before: _Entries, now: _Entries) -> bool:
    """A folder has no digest. It is known by a name inside it, or else by its own or its going."""
    if inside := [at.removeprefix(folder) for at in before if at.startswith(folder + b"/")]:
        return any(copy + name in now for name in inside)
    return folder not in now or folder.rpartition(b"/")[2] in copy.rpartition(b"/")[2]


def _shown(path: bytes) -> str:
    text = path.decode(errors="backslashreplace")
    return "~" + text.removeprefix(HOME) if text.startswith(HOME) else text
