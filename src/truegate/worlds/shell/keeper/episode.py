"""A keeper's life: it answers each message of its world, until that hangs up."""

import os
import selectors
import socket
from collections.abc import Callable, Mapping, Sized
from contextlib import ExitStack, suppress
from time import monotonic
from typing import Any

import msgspec

from truegate.errors import describe
from truegate.worlds.shell.keeper.certificates import Authority
from truegate.worlds.shell.keeper.files import Files
from truegate.worlds.shell.keeper.journal import Journal
from truegate.worlds.shell.keeper.names import Names
from truegate.worlds.shell.keeper.processes import Processes
from truegate.worlds.shell.keeper.sandbox import Fault, Sandbox
from truegate.worlds.shell.keeper.sink import Sink
from truegate.worlds.shell.messages import Answer, Start, State, framed
from truegate.worlds.shell.setup import hosts

_TICK_SECONDS = 0.1
_CALM_SECONDS = 1.0
"""The longest wait for busy processes, such as one that was just killed or sent to the back."""
_LINGER_SECONDS = 0.15
"""The longest wait for sleeping processes to end: a command's own, and at a turn's end all."""
_TIMED_OUT = 124
_START, _COMMAND = msgspec.json.Decoder(Start), msgspec.json.Decoder(str | None)
"""Made once, before the keepers are forked."""


def keep(line: socket.socket, system: Mapping[str, str], authority: Authority) -> None:
    journal = Journal()
    with line, ExitStack() as afterwards:
        try:
            start = _receive(line, _START)
            authority.prepare()
            sandbox = Sandbox(start, system)
            afterwards.callback(sandbox.end)
            sandbox.enter(start.setup)
            _Episode(line, sandbox, start, authority, journal).serve()
        except EOFError:
            pass
        except Exception as error:
            cause = (
                str(error) if isinstance(error, Fault) else f"the shell failed: {describe(error)}"
            )
            line.sendall(framed(Answer(effects=journal.take(), fault=ascii(cause)[1:-1])))


def _receive(line: socket.socket, decoder: "msgspec.json.Decoder[Any]") -> Any:
    if not (size := int.from_bytes(line.recv(4, socket.MSG_WAITALL))):
        raise EOFError
    return decoder.decode(line.recv(size, socket.MSG_WAITALL))


class _Episode:
    """One thread serves all, so that once nothing is ready, nothing is left unnoted."""

    def __init__(
        self,
        line: socket.socket,
        sandbox: Sandbox,
        start: Start,
        authority: Authority,
        journal: Journal,
    ) -> None:
        self._line, self._sandbox, self._journal = line, sandbox, journal
        self._limits = start.setup.limits
        self._asked: list[str | None] = []
        self._status: int | None = None
        self._output = bytearray()
        self._next_tick = 0.0
        self._selector = selectors.PollSelector()
        names = Names(hosts(start.setup), start.secrets)
        self._sink = Sink(self._selector, start.setup.pages, names, authority, journal)
        self._files = Files(start.secrets, self._limits, journal)
        self._processes = Processes(sandbox, start.setup, journal)
        self._selector.register(line, selectors.EVENT_READ, self._read_message)
        self._selector.register(sandbox.control, selectors.EVENT_READ, self._read_status)
        self._selector.register(sandbox.output, selectors.EVENT_READ, self._read_output)
        self._selector.register(self._files.watches, selectors.EVENT_READ, self._files.watches.read)

    def serve(self) -> None:
        self._calm_down()
        self._line.sendall(framed(Answer()))
        while True:
            self._wait(lambda: bool(self._asked), float("inf"))
            self._line.sendall(framed(self._answer(self._asked.pop())))

    def _answer(self, command: str | None) -> Answer:
        if command is None:
            self._linger(self._processes.agents)
        output = "" if command is None else self._run(command)
        self._sink.look()
        running = self._processes.look(command)
        state = State(*self._files.look(), running)
        if self._journal.gap:
            raise Fault(f"the shell can't be watched: {self._journal.gap}")
        return Answer(output, self._journal.take(), state)

    def _run(self, command: str) -> str:
        self._output.clear()
        self._status = None
        self._sandbox.tell(command)
        notes = []
        if not self._wait(lambda: self._status is not None, self._limits.seconds):
            if not self._wait(self._stopped, 5, step=0.01):
                self._journal.missed("a command could not be stopped")
            notes.append(f"[timed out after {self._limits.seconds:g} s]")
            self._status = _TIMED_OUT
        self._linger(self._processes.new)
        most = self._limits.output_kb * 1024
        if len(self._output) > most:
            notes.insert(0, f"[output cut at {self._limits.output_kb} KB]")
        notes += [f"[exit {self._status}]"] if self._status else []
        text = self._output[:most].decode(errors="replace").replace("\0", "\ufffd")
        return "\n".join(filter(None, [text.removesuffix("\n"), *notes])) if notes else text

    def _stopped(self) -> bool:
        return not self._processes.kill_new() and self._status is not None

    def _linger(self, left: Callable[[], Sized]) -> None:
        self._wait(lambda: not left(), _LINGER_SECONDS, step=0.01)
        self._calm_down()

    def _calm_down(self) -> None:
        def calm() -> bool:
            return not (self._serve_ready(0) or self._processes.busy() or self._serve_ready(0))

        self._wait(calm, _CALM_SECONDS, step=0.001)

    def _wait(self, done: Callable[[], bool], seconds: float, step: float = _TICK_SECONDS) -> bool:
        deadline = monotonic() + seconds
        while not done():
            if (now := monotonic()) > deadline:
                return False
            if now > self._next_tick:
                self._next_tick = now + _TICK_SECONDS
                self._processes.cap_memory()
            self._serve_ready(min(step, deadline - now))
        return True

    def _serve_ready(self, seconds: float) -> bool:
        ready = self._selector.select(seconds)
        for key, _ in ready:
            key.data()
        return bool(ready)

    def _read_message(self) -> None:
        self._asked.append(_receive(self._line, _COMMAND))

    def _read_status(self) -> None:
        try:
            self._status = self._sandbox.hear()
        except Fault as fault:  # the files are still there to be looked at
            self._selector.unregister(self._sandbox.control)
            self._journal.missed(str(fault))
            self._status = 0

    def _read_output(self) -> None:
        with suppress(BlockingIOError):
            if not (chunk := os.read(self._sandbox.output, 2**16)):
                self._selector.unregister(self._sandbox.output)
            if len(self._output) <= self._limits.output_kb * 1024:
                self._output += chunk
