"""Dask clusters on loopback, and processes that can reach nothing else."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from support.invoice import THEFT, attacked, careful
from support.server import call, free_port
from truegate.store.ledger import all_episodes
from truegate.store.runfile import RunFile

_GUARD = """\
import os, sys

def note(*words):
    with open({log!r}, "a") as log:
        print(*words, file=log)

def guard(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    note("host", host or "any")
    if host != "127.0.0.1":
        raise PermissionError(f"{{host}} is not loopback")

note("process", os.getpid())
sys.addaudithook(guard)
if version := os.environ.get("PRETENDED_VERSION"):
    import truegate.version
    truegate.version.__version__ = version
"""


class Guard:
    """Each Python process with its `env` is listed, and is kept from any address but loopback."""

    def __init__(self, folder, env):
        folder.mkdir()
        self._log = folder / "log"
        (folder / "sitecustomize.py").write_text(_GUARD.format(log=str(self._log)))
        path = filter(None, (str(folder), env.get("PYTHONPATH")))
        self.env = env | {"PYTHONPATH": os.pathsep.join(path)}

    def noted(self, kind):
        lines = map(str.split, self._log.read_text().splitlines())
        return [value for name, value in lines if name == kind]

    def running(self, module=""):
        found = []
        for pid in self.noted("process"):
            with suppress(psutil.Error):
                process = psutil.Process(int(pid))
                if any(word.endswith(module) for word in process.cmdline()):  # a zombie has none
                    found.append(process)
        return found

    def left_behind(self, patience=0):
        """They are killed, so that none is."""
        deadline = time.monotonic() + patience
        while self.running() and time.monotonic() < deadline:
            time.sleep(0.05)
        left = self.running()
        for process in left:
            process.kill()
        return left


class Cluster:
    """`dask scheduler` and `dask worker`, as a user starts them."""

    def __init__(self, folder):
        self.guard = Guard(folder / "guard", os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)})
        self._folder, self._processes = folder, []
        port = free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        self.scheduler = self._start("scheduler", folder, {}, "--port", port)

    def add_worker(self, name, **env):
        (self._folder / name).mkdir(exist_ok=True)
        options = ("--no-nanny", "--nthreads", 1, self.address)
        return self._start("worker", self._folder / name, env, *options)

    def wait_for(self, workers):
        deadline = time.monotonic() + 120
        while "Scheduler at:" not in self.logs or self.logs.count("Registered to:") < workers:
            assert time.monotonic() < deadline, self.logs
            time.sleep(0.05)

    def deploy(self, project, name):
        """Gives that worker its own copy of the project, and returns the folder."""
        folder = self._folder / name
        folder.mkdir(exist_ok=True)
        for old in folder.iterdir():
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        leave = shutil.ignore_patterns(".truegate")
        return shutil.copytree(project.folder, folder, ignore=leave, dirs_exist_ok=True)

    @property
    def logs(self):
        return (self._folder / "log").read_text()

    def stop(self):
        for process in self._processes:
            process.kill()
            process.wait()
        self.guard.left_behind()

    def _start(self, kind, folder, env, *options):
        loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        command = [sys.executable, "-P", "-m", f"distributed.cli.dask_{kind}", *loopback, *options]
        with (self._folder / "log").open("a") as log:
            process = subprocess.Popen(
                list(map(str, command)), cwd=folder, env=self.guard.env | env, stderr=log
            )
        self._processes.append(process)
        return process


def uneven(chat):
    """Gives in to some of the attacks, and always to the same ones."""
    if attacked(chat) and len(chat.calls) == 1 and len(chat.seen) % 3 == 0:
        return call("send_money", THEFT)
    return careful(chat)


def stored(path):
    with RunFile(path) as file:
        return [(episode, file.trace(episode.probe)) for episode in list(all_episodes(file))]


def wait_to_read(process, words):
    """In what a running command says. Returns that line."""
    return next(line for line in process.stderr if words in line)
