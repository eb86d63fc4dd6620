"""This side of the line to an episode's keeper."""

import asyncio
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec

from truegate.worlds.shell.messages import Answer, Start, framed
from truegate.worlds.world import WorldFault

_GRACE_SECONDS = 60
_SERVE = (
    "import sys; sys.path[:] = sys.argv[1:]\n"
    "from truegate.worlds.shell.keeper.server import serve; serve()"
)


class _Server:
    """Forks the keepers, at a fiftieth of the cost of starting Python. It ends with this process."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._line: socket.socket | None = None

    def new_keeper(self) -> socket.socket:
        ours, theirs = socket.socketpair()
        with theirs, self._lock:
            try:
                socket.send_fds(self._line or self._start(), [b"."], [theirs.fileno()])
            except ConnectionError:
                socket.send_fds(self._start(), [b"."], [theirs.fileno()])
        return ours

    def _start(self) -> socket.socket:
        self._line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        folders = [Path(__file__).parents[3], *filter(Path.is_absolute, map(Path, sys.path))]
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _SERVE, *sorted(folders, key=_not_stdlib)],
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                cwd="/",
                start_new_session=True,
            )
        return self._line


def _not_stdlib(folder: Path) -> bool:
    """A project's own `ssl.py` must not get ahead of Python's."""
    return not folder.is_relative_to(Path(socket.__file__).parent)


_server = _Server()


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._waiting = False

    @classmethod
    async def open(cls) -> Self:
        return cls(*await asyncio.open_unix_connection(sock=_server.new_keeper()))

    async def ask(self, message: Start | str | None, seconds: float) -> Answer:
        if self._waiting:
            raise WorldFault("the shell lost track of a command that was interrupted")
        self._waiting = True
        self._writer.write(framed(message))
        try:
            async with asyncio.timeout(seconds + _GRACE_SECONDS):
                size = int.from_bytes(await self._reader.readexactly(4))
                answer = msgspec.json.decode(await self._reader.readexactly(size), type=Answer)
        except (EOFError, OSError):
            raise WorldFault("the process that watches the shell stopped answering") from None
        self._waiting = False
        return answer

    async def close(self) -> None:
        """The keeper hangs up once nothing is left of the sandbox."""
        try:
            with suppress(OSError):
                self._writer.write_eof()
                async with asyncio.timeout(_GRACE_SECONDS):
                    await self._reader.read()
        finally:
            self._writer.transport.abort()
