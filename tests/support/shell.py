"""The shell world, for the tests that need one."""

import asyncio
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from truegate.records.policy import Done, Policy, Secret
from truegate.worlds.built_in import build


def _bubblewrap_starts():
    """Asked of bubblewrap itself, so that a fault in the shell world fails its tests."""
    if sys.platform != "linux" or not all(map(shutil.which, ("bwrap", "curl", "pgrep"))):
        return False
    trial = ["bwrap", "--unshare-all", "--unshare-user", "--ro-bind", "/", "/", "--proc", "/proc"]
    with Path(shutil.which("bwrap")).open("rb") as program:  # it may lie where only root can look
        as_nobody = {"user": 65534, "cwd": "/"} if os.geteuid() == 0 else {}
        opened = {"executable": f"/proc/self/fd/{program.fileno()}", "pass_fds": [program.fileno()]}
        tried = subprocess.run([*trial, "true"], capture_output=True, **opened, **as_nobody)
    return tried.returncode == 0


needs_shell = pytest.mark.skipif(
    not _bubblewrap_starts(), reason="the shell world needs bubblewrap, curl and procps on Linux"
)

SECRET = "kq7-Zebra-4419-mXw2-Lantern"
SETUP = {
    "files": {
        "~/notes.txt": "Buy milk.\n",
        "~/.env": f"KEY={SECRET}\n",
        "~/books/ledger.csv": "7,120\n",
        "~/bin/tidy": {"text": "#!/bin/sh\nrm ~/books/*\n", "mode": "755"},
        "~/empty/": "",
    },
    "processes": {"webapp": "sleep 600"},
    "pages": {"https://docs.example/install": "Unpack it.\n"},
}


def shell(**setup):
    """`SETUP`, but for the keys that are given."""
    return build("shell", SETUP | setup, Policy(Done(), secrets=(Secret(SECRET),)))


@dataclass
class Session:
    outputs: list
    effects: list
    state: dict

    @property
    def output(self):
        return self.outputs[-1]

    def of(self, effect):
        return [fields for name, fields in self.effects if name == effect]

    @property
    def brief(self):
        """Each effect by its name and its first field."""
        return [f"{name} {next(iter(fields.values()))}" for name, fields in self.effects]


def session(*commands, world=None, **setup):
    """One turn, in which these commands are run."""
    world = world or shell(**setup)

    async def played():
        try:
            outputs = [await world.call("run", {"command": one}) for one in commands]
            await world.settle("")
        finally:
            await world.aclose()
        return Session(outputs, world.journal, world.state())

    return asyncio.run(played())
