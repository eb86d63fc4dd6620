"""The worker: it imports the user's agent once, and forks a fresh process for each episode.

Run as `main.py MODULE:NAME`, with a socket to Truegate as its standard input.
"""

from __future__ import annotations

import gc
import importlib.util
import json
import os
import signal
import socket
import stat
import sys
import threading
import warnings
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

_AFRESH = "--afresh"


def _become_truegate() -> None:
    """This very copy of the package is loaded, and nothing else from its environment."""
    spec = importlib.util.spec_from_file_location(
        "truegate", Path(__file__).parents[1] / "__init__.py"
    )
    assert spec
    assert spec.loader
    sys.modules["truegate"] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)


def _import_once(name: str, truegate: socket.socket) -> str | None:
    """The error, if there is one. Where a fork would share what the import opened, start anew."""
    from truegate.worker.playing import explain, load

    before, env, folder = _shared_descriptors(), dict(os.environ), Path.cwd()
    try:
        load(name)
    except BaseException as error:
        return explain(error)
    if threading.active_count() > 1 or _shared_descriptors() - before:
        os.dup2(truegate.fileno(), 0)
        os.chdir(folder)
        os.execve(sys.executable, [sys.executable, __file__, name, _AFRESH], env)
    return None


def _shared_descriptors() -> set[int]:
    """All that is open, but for logs and devices."""
    import fcntl

    found = set()
    for descriptor in map(int, os.listdir("/dev/fd")):  # noqa: PTH208
        with suppress(OSError):
            is_log = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_APPEND
            if not is_log and not stat.S_ISCHR(os.fstat(descriptor).st_mode):
                found.add(descriptor)
    return found


def _fork_for_each_episode(name: str, truegate: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        size, descriptors, _, _ = socket.recv_fds(truegate, 8, 5)
        if not size:
            return
        if int(size):
            _load_libraries(name, json.loads(truegate.recv(int(size), socket.MSG_WAITALL)))
        gc.freeze()  # or each episode's collector would copy every page
        if not os.fork():
            truegate.close()
            _play(name, *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)


def _load_libraries(name: str, modules: list[str]) -> None:
    """Not on macOS, where system libraries that were used before a fork crash after it."""
    own = name.partition(":")[0].partition(".")[0]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for module in modules if sys.platform == "linux" else ():
            if module.partition(".")[0] != own:
                with suppress(Exception):
                    importlib.import_module(module)


def _play(name: str, control: int, out: int, err: int, orders: int, calls: int) -> None:
    from truegate.worker.channel import Channel
    from truegate.worker.keeper import keep
    from truegate.worker.playing import Host

    os.dup2(out, 1)
    os.dup2(err, 2)
    keep(control, lambda: Host(name, Channel(orders), Channel(calls)).serve(), (orders, calls))


def main(name: str, *flags: str) -> NoReturn:
    sys.argv[1:] = []
    sys.path[0] = str(Path.cwd())
    if Path("src").is_dir():
        sys.path.append(str(Path("src").resolve()))
    truegate = socket.socket(fileno=os.dup(0))
    truegate.setblocking(True)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.environ["TRUEGATE_WORKER"] = "1"
    _become_truegate()
    importlib.import_module("truegate.worker.playing")
    afresh = _AFRESH in flags or sys.platform != "linux"
    error = None if afresh else _import_once(name, truegate)
    truegate.sendall(json.dumps({"error": error}).encode() + b"\n")
    if error is None:
        _fork_for_each_episode(name, truegate)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
