"""Truegate's end of the worker, which forks a process for each episode of a Python agent."""

import asyncio
import os
import shutil
import socket
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from truegate.agents.programs.surroundings import environment, what_it_may_lack
from truegate.errors import AgentUnavailable, RequestFailed
from truegate.limits import MIB, REPLY_BYTES
from truegate.processes import WORKER, Process, running
from truegate.records.base import Json, parse_json
from truegate.records.config import AgentConfig

LEAST_START_SECONDS = 60


class Line(NamedTuple):
    """Lines of JSON over a socket."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def over(cls, end: socket.socket) -> Self:
        return cls(*await asyncio.open_connection(sock=end, limit=REPLY_BYTES))

    def send(self, message: Json) -> None:
        if not self.writer.is_closing():
            self.writer.write(msgspec.json.encode(message) + b"\n")

    async def receive(self) -> Json:
        """None once the other end has gone."""
        try:
            line = await self.reader.readline()
        except ValueError:
            limit = f"over {REPLY_BYTES // MIB} MB"
            raise RequestFailed(f"it flooded the harness with a value of {limit}") from None
        except OSError:
            return None
        message = parse_json(line.decode(errors="replace"))
        if message is None and line.endswith(b"\n"):
            raise RequestFailed("it sent the harness a value that is too large or too deep")
        return message

    def close(self) -> None:
        self.writer.transport.abort()


class Forked(NamedTuple):
    process: Process
    orders: Line
    calls: Line


class Worker:
    def __init__(self, config: AgentConfig) -> None:
        self._config = config
        self._settings = config.settings
        self._running = AsyncExitStack()
        self._socket: socket.socket | None = None
        self._one_at_a_time = asyncio.Lock()
        self._libraries: dict[str, bool] = {}
        """Modules that episodes had to import, and whether the worker has been told of each."""

    def needs(self, libraries: Iterable[str]) -> None:
        self._libraries = dict.fromkeys(libraries, False) | self._libraries

    @asynccontextmanager
    async def forked(self) -> AsyncIterator[Forked]:
        """Raises `AgentUnavailable` if the agent can't be imported."""
        async with AsyncExitStack() as in_use:
            pairs = socket.socketpair(), socket.socketpair()
            with pairs[0][1], pairs[1][1]:
                lines = [in_use.enter_context(closing(await Line.over(one))) for one, _ in pairs]
                process = Process()
                in_use.push_async_callback(process.stop)
                try:
                    await self._hand_over([*process.descriptors, *(p[1].fileno() for p in pairs)])
                finally:
                    process.handed_over()
            yield Forked(process, *lines)

    async def close(self) -> None:
        self._socket = None
        await self._running.aclose()

    async def _hand_over(self, descriptors: list[int]) -> None:
        async with self._one_at_a_time:
            worker = self._socket or await self._start()
            untold = [name for name, told in self._libraries.items() if not told]
            self._libraries |= dict.fromkeys(untold, True)
            names = msgspec.json.encode(untold) if untold else b""
            try:
                socket.send_fds(worker, [b"%8d" % len(names)], descriptors)
                await asyncio.get_running_loop().sock_sendall(worker, names)
            except OSError:
                await self.close()  # so that the next episode starts another
                raise RequestFailed("the process that it is forked from has gone") from None

    async def _start(self) -> socket.socket:
        config, name = self._config, str(self._settings.python)
        interpreter, folder = self._interpreter(), config.folder.resolve()
        env = environment(config, {}, {"folder": str(folder)})
        ours, theirs = socket.socketpair()
        self._running.enter_context(ours).setblocking(False)
        try:
            with theirs:
                command = [interpreter, str(WORKER / "main.py"), name]
                command += ["--afresh"] * bool(self._settings.scratch)  # to import it in there
                starting = running(command, env, folder, theirs.fileno())
                process = await self._running.enter_async_context(starting)
            await self._imported(ours, process)
        except RequestFailed as failure:
            await self.close()
            cause = f"'{name}' can't be loaded by {interpreter}: {failure}"
            raise AgentUnavailable(
                config.place("python"), cause, what_it_may_lack(config)
            ) from None
        self._socket = ours
        return ours

    async def _imported(self, ours: socket.socket, process: Process) -> None:
        seconds, said = max(self._config.timeout, LEAST_START_SECONDS), b""
        try:
            async with asyncio.timeout(seconds):
                while not said.endswith(b"\n"):
                    if not (more := await asyncio.get_running_loop().sock_recv(ours, 2**16)):
                        raise process.failure(await process.ended())
                    said += more
        except TimeoutError:
            raise RequestFailed(f"its import did not end within {seconds:g} s") from None
        if error := parse_json(said.decode())["error"]:
            raise RequestFailed(error)

    def _interpreter(self) -> str:
        """A link is not followed, since where it lies is what makes a virtual environment."""
        if given := self._settings.interpreter:
            if found := shutil.which(self._config.folder / given if given.parent.name else given):
                return str(Path(found).absolute())
            remedy = "Give the path of a Python, such as .venv/bin/python."
            raise AgentUnavailable(
                self._config.place("interpreter"), f"'{given}' is no program", remedy
            )
        homes = filter(None, (str(self._config.folder / ".venv"), os.environ.get("VIRTUAL_ENV")))
        pythons = (Path(home, "bin/python").absolute() for home in homes)
        return str(next((python for python in pythons if python.exists()), sys.executable))
