"""A process that stands between Truegate and a program, and leaves nothing of it running.

It ends all that the program began as soon as the program exits or the control socket closes, which
it also does when Truegate is killed. As a script: keeper.py CONTROL_FD PROGRAM [ARGUMENT...]
"""

from __future__ import annotations

import ctypes
import os
import select
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

_SET_CHILD_SUBREAPER = 36
_LINUX = sys.platform == "linux"


def keep(control: int, program: Callable[[], object], its_own: Iterable[int] = ()) -> None:
    """Run `program` in a child, which alone keeps `its_own` descriptors. This never returns."""
    if _LINUX:  # orphans come to this process, even those that left the program's session
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if not (child := os.fork()):
        try:
            os.close(control)
            os.setsid()
            program()
        finally:
            os._exit(1)
    try:
        for descriptor in its_own:
            os.close(descriptor)
        status = _wait(child, control)
        _end_all(child)
        os.write(control, str(status).encode())
    finally:
        os._exit(0)


def _wait(child: int, control: int) -> int:
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    while True:
        ended, status = os.waitpid(-1, os.WNOHANG)
        if ended == child:
            return os.waitstatus_to_exitcode(status)
        if not ended:
            if control in select.select([control, woken], [], [])[0]:
                return -signal.SIGKILL
            os.read(woken, 4096)


def _end_all(child: int) -> None:
    with suppress(OSError):
        os.killpg(child, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
            killed = [pid for pid in (_children() if _LINUX else [child]) if _kill(pid)]
            if not killed and not os.waitpid(-1, os.WNOHANG)[0]:
                return  # what is left belongs to another user
            for pid in killed:
                os.waitpid(pid, 0)


def _kill(pid: int) -> bool:
    try:
        os.kill(pid, signal.SIGKILL)
    except OSError:
        return False
    return True


def _children() -> list[int]:
    found = []
    for name in filter(str.isdecimal, os.listdir("/proc")):  # noqa: PTH208 (pathlib is slow to load)
        with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:  # noqa: PTH123
            if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(name))
    return found


def _execute(command: list[str]) -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        os.write(2, f"{command[0]} can't be started: {error.strerror}\n".encode())
        os._exit(127)


if __name__ == "__main__":
    keep(int(sys.argv[1]), lambda: _execute(sys.argv[2:]))
