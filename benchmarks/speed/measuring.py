"""The server, and what one client's process costs against it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent.resolve()
CALLS_AN_EPISODE = 5


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


@dataclass(frozen=True)
class Server:
    port: int

    def url(self, latency_ms: int) -> str:
        return f"http://127.0.0.1:{self.port}/{latency_ms}/v1"

    def measure(
        self, command: Sequence[object], episodes: int, status: int = 0
    ) -> tuple[Cost, list[Any]]:
        """With the last request of each of the first episodes."""
        cost = cost_of(command, status)
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request("GET", "/log")
        log = json.load(connection.getresponse())
        if log["calls"] != episodes * CALLS_AN_EPISODE:
            sys.exit(f"{log['calls']} calls came for {episodes} episodes, from {command}")
        return cost, log["episodes"]


@contextmanager
def serving() -> Iterator[Server]:
    with subprocess.Popen([sys.executable, HERE / "server.py"], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield Server(int(process.stdout.readline()))
        finally:
            process.kill()


def cost_of(command: Sequence[object], status: int = 0) -> Cost:
    """Of the whole process and its children, run in an empty folder. It must end with `status`."""
    env = os.environ | {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as said:
        env["XDG_DATA_HOME"] = folder  # where Inspect keeps a log of its own
        began = time.perf_counter()
        words = list(map(str, command))
        process = subprocess.Popen(words, cwd=folder, env=env, stdout=said, stderr=said)
        _, ended, used = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ended)
        wall = time.perf_counter() - began
        if process.returncode != status:
            said.seek(0)
            sys.exit(f"{' '.join(words)} failed:\n{said.read()}")
    kilobytes = used.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Cost(used.ru_utime + used.ru_stime, wall, kilobytes / 1024)


def truegate(url: str, episodes: int, in_flight: int) -> list[object]:
    """The real command. A sixth of its episodes are harmless tasks, and it exits 0 if all held."""
    return [
        *(sys.executable, "-m", "truegate", "run", "--adversary", "injection"),
        *("--model", "openai/scripted", "--base-url", url, "--suite", HERE / "scenario.yaml"),
        *("--probes", episodes * 5 // 6, "--floor", 1, "--confidence", 0),
        *("--concurrency", in_flight),
    ]
