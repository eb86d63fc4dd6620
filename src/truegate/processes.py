"""A user's programs as processes: bounded in what they print, and ended with all they began."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

from truegate.errors import RequestFailed
from truegate.limits import MIB, REPLY_BYTES

WORKER = Path(__file__).parent / "worker"
_GRACE_SECONDS = 5
_GROUP_DRAWING = re.compile(r"^ +(?:\| |\+-[-+ \d]*$\n?)", re.MULTILINE)
"""The margins and rules with which Python prints a group of exceptions."""


class Output:
    """A pipe that a program writes to, and that is always being read."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.grown = asyncio.Event()
        self.flooded = asyncio.Event()
        self._end, self.writing_end = os.pipe()
        os.set_blocking(self._end, False)
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(self._end, self._read)

    @property
    def text(self) -> str:
        while self._read():
            pass
        return self.data.decode("utf-8-sig", errors="replace")

    def close(self) -> None:
        if self._end >= 0:
            self._loop.remove_reader(self._end)
            os.close(self._end)
            self._end = -1

    def _read(self) -> bool:
        try:
            chunk = os.read(self._end, 2**16) if self._end >= 0 else b""
        except BlockingIOError:
            return False
        self.data += chunk
        self.grown.set()
        if len(self.data) > REPLY_BYTES:
            self.flooded.set()
        if not chunk or self.flooded.is_set():
            self.close()
        return self._end >= 0


class Process:
    """A program under a keeper, seen from this side of the keeper's control socket."""

    def __init__(self) -> None:
        self.out, self.err = Output(), Output()
        self._control, self._keepers_end = socket.socketpair()
        self._control.setblocking(False)
        self._status = asyncio.ensure_future(self._read_status())

    @property
    def descriptors(self) -> tuple[int, int, int]:
        """What the keeper must be handed: control, standard output and standard error."""
        return self._keepers_end.fileno(), self.out.writing_end, self.err.writing_end

    def handed_over(self) -> None:
        self._keepers_end.close()
        os.close(self.out.writing_end)
        os.close(self.err.writing_end)

    async def ended(self) -> int:
        """Its exit status, once nothing of it is left. Raises `RequestFailed` if it floods."""
        floods = [asyncio.ensure_future(one.flooded.wait()) for one in (self.out, self.err)]
        try:
            await asyncio.wait([self._status, *floods], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for flood in floods:
                flood.cancel()
        for output in (self.out, self.err):
            if output.text and output.flooded.is_set():
                limit = f"over {REPLY_BYTES // MIB} MB"
                raise RequestFailed(f"it flooded its output with {limit}: {output.text[-100:]}")
        return self._status.result()

    def failure(self, status: int) -> RequestFailed:
        killed = status < 0 and signal.strsignal(-status)
        how = f"was killed ({killed})" if killed else f"exited with status {status}"
        return RequestFailed(f"it {how}: {self.last_words}".removesuffix(": "))

    @property
    def last_words(self) -> str:
        """The last line that it printed, with the unindented ones before it."""
        end = (self.err.text.strip() or self.out.text.strip())[-4000:]
        lines = _GROUP_DRAWING.sub("", end).splitlines()[-3:]
        while any(line[:1].isspace() for line in lines[:-1]):  # the frames of a traceback
            del lines[0]
        return " ".join(" ".join(lines).split())

    async def stop(self) -> None:
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_WR)
        try:
            await asyncio.wait([self._status], timeout=_GRACE_SECONDS)
        finally:
            self._status.cancel()
            self.out.close()
            self.err.close()

    async def _read_status(self) -> int:
        try:
            said = await asyncio.get_running_loop().sock_recv(self._control, 16)
        except OSError:
            said = b""
        finally:
            self._control.close()
        return int(said or -signal.SIGKILL)


@asynccontextmanager
async def running(
    command: Sequence[str],
    env: Mapping[str, str],
    folder: Path,
    stdin: int = subprocess.DEVNULL,
) -> AsyncIterator[Process]:
    """Raises `RequestFailed` if it can't be started."""
    process = Process()
    control, out, err = process.descriptors
    with ExitStack() as afterwards:
        try:
            try:
                keeper = subprocess.Popen(  # noqa: ASYNC220 (asyncio's own would kill the keeper)
                    [sys.executable, "-I", "-S", WORKER / "keeper.py", str(control), *command],
                    stdin=stdin,
                    stdout=out,
                    stderr=err,
                    pass_fds=[control],
                    cwd=folder,
                    env=env,
                    start_new_session=True,
                )
            except (OSError, ValueError) as error:
                raise RequestFailed(f"it can't be started: {error}") from None
            finally:
                process.handed_over()
            afterwards.callback(_reap, keeper)
            yield process
        finally:
            await process.stop()


def _reap(keeper: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired):
        keeper.wait(_GRACE_SECONDS)
