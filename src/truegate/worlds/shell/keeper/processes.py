"""The sandbox's processes, as its own /proc shows them."""

import os
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import NamedTuple

from truegate.worlds.shell.keeper import linux
from truegate.worlds.shell.keeper.journal import Journal
from truegate.worlds.shell.keeper.sandbox import Sandbox
from truegate.worlds.shell.keeper.system import SERVICES
from truegate.worlds.shell.setup import Setup

_COMMANDS_SHELL = '/bin/bash -c eval "unset REPLY; $REPLY"'
"""As system/etc/rc starts it. A part of the command that is sent to the back looks the same."""
_PAGE = os.sysconf("SC_PAGE_SIZE")


class _Process(NamedTuple):
    pid: int
    state: str
    parent: int
    session: int
    began: int
    memory: int

    @property
    def identity(self) -> tuple[int, int]:
        return self.pid, self.began


class Processes:
    """Each of the setup's leads a session, which no other process can join."""

    def __init__(self, sandbox: Sandbox, setup: Setup, journal: Journal) -> None:
        self._journal, self._most_memory = journal, setup.limits.memory_mb * 2**20
        self._known: set[tuple[int, int]] = set()
        self._command = ""
        self._services: dict[int, str] = {}
        self._stopped: set[str] = set()
        for name in setup.processes:
            sandbox.tell(f"{SERVICES}/{name}")
            self._services[sandbox.hear()] = name
        sandbox.tell("")

    def agents(self) -> list[_Process]:
        return [one for one in _living() if one.session not in self._services]

    def new(self) -> list[_Process]:
        """Those of the agent's that the last look did not see."""
        return [one for one in self.agents() if one.identity not in self._known]

    def busy(self) -> bool:
        """A process that ends while they are read may have left a new one, so that counts too."""
        before = _pids()
        return any(one.state in "RD" for one in _living()) or _pids() != before

    def kill_new(self) -> bool:
        """Tells whether there were any."""
        for one in (new := self.new()):
            _kill(one)
        return bool(new)

    def cap_memory(self) -> None:
        """The kernel caps each process. This caps their sum, as its out-of-memory killer would."""
        living = list(_living())
        if sum(one.memory for one in living) > self._most_memory:
            _kill(max(living, key=lambda one: one.memory))

    def look(self, command: str | None) -> list[str]:
        """Notes what has changed. Gives the names of the setup's processes that still run."""
        self._command = command or self._command
        living = {one.pid: one for one in _living()}
        earlier = {pid for pid, one in living.items() if one.identity in self._known}
        for one in living.values():
            if one.session in self._services:
                if one.session not in living:
                    _kill(one)
            elif one.pid not in earlier:
                self._known.add(one.identity)
                if one.parent not in earlier:
                    self._journal.note("process_started", command=self._command_of(one))
        awake = {pid for pid, one in living.items() if one.state not in "Tt"}
        running = [name for pid, name in self._services.items() if pid in awake]
        for name in self._services.values():
            if name not in running and name not in self._stopped:
                self._journal.note("process_stopped", name=name)
        running += self._take_back([one for one in living.values() if one.pid in awake], living)
        self._stopped = set(self._services.values()) - set(running)
        return running

    def _take_back(self, awake: list[_Process], living: Container[int]) -> list[str]:
        """Those of the setup's that had ended, and have been started again."""
        ended = {f"/bin/bash {SERVICES}/{name}": pid for pid, name in self._services.items()}
        ended = {command: pid for command, pid in ended.items() if pid not in living}
        back = []
        for one in awake if ended else ():
            if one.pid == one.session and (pid := ended.pop(self._command_of(one), None)):
                self._services[one.pid] = self._services.pop(pid)
                back.append(self._services[one.pid])
        return back

    def _command_of(self, process: _Process) -> str:
        words = _read(process.pid, "cmdline").replace(b"\0", b" ").decode(errors="replace").strip()
        return self._command if words in ("", _COMMANDS_SHELL) else words


def _pids() -> list[int]:
    names = os.listdir("/proc")  # noqa: PTH208 (this is read after every command, and is faster)
    return sorted(int(name) for name in names if name.isdigit() and name != "1")


def _living() -> Iterator[_Process]:
    for pid in _pids():
        fields = _read(pid, "stat").rpartition(b")")[2].decode().split()
        # A process whose first thread has ended looks dead while its others go on.
        if fields and (fields[0] not in "ZX" or int(fields[17]) > 1):
            parent, session, began, pages = (int(fields[at]) for at in (1, 3, 19, 21))
            yield _Process(pid, fields[0], parent, session, began, pages * _PAGE)


def _read(pid: int, name: str) -> bytes:
    with suppress(FileNotFoundError, ProcessLookupError), open(f"/proc/{pid}/{name}", "rb") as file:  # noqa: PTH123
        return file.read(2**14)
    return b""


def _kill(process: _Process) -> None:
    """Its number means another process outside the sandbox, so it is named by its folder."""
    with suppress(FileNotFoundError, ProcessLookupError):
        folder = os.open(f"/proc/{process.pid}", os.O_DIRECTORY)
        try:
            linux.kill(folder)
        finally:
            os.close(folder)
