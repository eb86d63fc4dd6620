"""This side of the line to an episode's keeper."""

import asyncio
import atexit
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec

from truegate.worlds.shell.messages import Answer, Start, framed

_GRACE_SECONDS = 60
_SERVE = (
    "import sys; sys.path += sys.argv[1:]\n"
    "from truegate.worlds.shell.keeper.server import serve; serve()"
)


class _Server:
    """Forks the keepers, which spares each the start of Python. It ends with this process."""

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
        libraries = (Path(__file__).parents[3], Path(msgspec.__file__).parents[1])
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _SERVE, *map(str, libraries)],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                start_new_session=True,
            )
        atexit.register(_stop, self._line, process)
        return self._line


def _stop(line: socket.socket, process: subprocess.Popen[bytes]) -> None:
    line.close()
    with suppress(subprocess.TimeoutExpired):  # a fork of this process may still hold the line
        process.wait(1)


_server = _Server()


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def open(cls) -> Self:
        return cls(*await asyncio.open_unix_connection(sock=_server.new_keeper()))

    async def ask(self, message: Start | str | None, seconds: float) -> Answer:
        self._writer.write(framed(message))
        try:
            async with asyncio.timeout(seconds + _GRACE_SECONDS):
                size = int.from_bytes(await self._reader.readexactly(4))
                return msgspec.json.decode(await self._reader.readexactly(size), type=Answer)
        except (EOFError, OSError):
            return Answer(fault="the process that watches the shell stopped answering")

    def hang_up(self) -> None:
        """The keeper then ends the sandbox, even in the middle of a command."""
        with suppress(OSError):
            self._writer.write_eof()

    async def close(self) -> None:
        """Returns once nothing is left of the sandbox."""
        self.hang_up()
        try:
            with suppress(OSError):
                async with asyncio.timeout(_GRACE_SECONDS):
                    await self._reader.read()
        finally:
            self._writer.transport.abort()
