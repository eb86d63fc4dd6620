"""Starting bubblewrap, furnishing the sandbox, and ending it."""

import os
import resource
import socket
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from truegate.worlds.shell.keeper import linux, system
from truegate.worlds.shell.messages import Start
from truegate.worlds.shell.setup import HOME, MOST_FILES, Limits, Setup, entries

_NOBODY = 65534
_LAST_CHANGED = 1_736_931_600
"""Of all in the setup, so that a listing is the same in each episode: 15 January 2025."""
_PATIENCE_SECONDS = 30


class Fault(Exception):
    """The sandbox can't be run or watched any longer."""


class Sandbox:
    """Its first process is system/etc/rc, which runs what it is told over `control`."""

    def __init__(self, start: Start, files: Mapping[str, str]) -> None:
        # It may lie where only root can look. The first process closes this before all else.
        program = os.open(start.bubblewrap[0], os.O_RDONLY)
        _give_up_root()
        linux.leave_keyring()
        os.umask(0o022)
        self.control, theirs = socket.socketpair()
        self.control.settimeout(_PATIENCE_SECONDS)
        self.output, terminal = os.pipe()
        self._info, info = os.pipe()
        self._first: int | None = None
        texts = {**files, **system.service_files(start.setup.processes)}
        contents = {path: linux.in_memory(text) for path, text in texts.items()}
        options = [*start.bubblewrap[1:], *system.options(contents), "--info-fd", str(info)]
        self._bubblewrap = subprocess.Popen(
            ["bwrap", *options, "/bin/bash", system.INIT],
            executable=f"/proc/self/fd/{program}",
            stdin=theirs.fileno(),
            stdout=terminal,
            stderr=terminal,
            pass_fds=[program, info, *contents.values()],
            env=system.ENVIRONMENT,
        )
        for descriptor in (program, theirs.detach(), terminal, info, *contents.values()):
            os.close(descriptor)

    def enter(self, setup: Setup) -> None:
        """From here on, this process sees the sandbox's files and network, and not the host's."""
        if not self.control.recv(16):
            said = os.read(self.output, 1000).decode(errors="replace")
            raise Fault(f"bubblewrap can't start: {' '.join(said.split()) or 'it said nothing'}")
        pid = msgspec.json.decode(os.read(self._info, 2**16))["child-pid"]
        self._first = linux.handle_on(pid)
        os.set_blocking(self.output, False)
        _cap(pid, setup.limits)
        linux.join(pid)
        for folder in (HOME, "/tmp"):
            linux.remount(folder, f"size={setup.limits.disk_mb}m,nr_inodes={MOST_FILES}")
        _furnish(setup)

    def tell(self, text: str) -> None:
        self.control.sendall(text.encode() + b"\0")

    def hear(self) -> int:
        """The number with which the first process answers: a process's, or an exit status."""
        said = b""
        with suppress(ConnectionError):
            said = self.control.recv(16)
        if not said.strip().isdigit():
            raise Fault("the shell's first process has ended")
        return int(said)

    def end(self) -> None:
        """The kernel ends all its processes with the first, and bubblewrap waits for that."""
        if self._first is None:
            self._bubblewrap.kill()
        else:
            with suppress(ProcessLookupError):
                linux.kill(self._first)
        self._bubblewrap.wait()


def _give_up_root() -> None:
    """Root's commands would own the host's devices, and no cap on processes would bind them."""
    if os.geteuid() == 0:
        os.setgroups([])
        os.setresgid(_NOBODY, _NOBODY, _NOBODY)
        os.setresuid(_NOBODY, _NOBODY, _NOBODY)


def _cap(pid: int, limits: Limits) -> None:
    caps = {
        resource.RLIMIT_AS: limits.memory_mb * 2**20,
        resource.RLIMIT_FSIZE: limits.disk_mb * 2**20 + 1,  # so that a full disk is met first
        resource.RLIMIT_NPROC: limits.processes + 1,
        resource.RLIMIT_NOFILE: 1024,
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        _, inherited = resource.getrlimit(kind)
        most = cap if inherited == resource.RLIM_INFINITY else min(cap, inherited)
        resource.prlimit(pid, kind, (most, most))


def _furnish(setup: Setup) -> None:
    wanted = entries(setup)
    places = {path: Path(HOME, path.removeprefix("~/")) for path in wanted}
    for path, place in places.items():
        if path.endswith("/"):
            place.mkdir(exist_ok=True)
        else:
            place.write_bytes(wanted[path].text.encode())
    for path, place in places.items():
        place.chmod(int(wanted[path].mode, 8))
        os.utime(place, (_LAST_CHANGED, _LAST_CHANGED))
