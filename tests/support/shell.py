"""The shell world, for the tests that need one."""

import asyncio
import shutil
import sys
from dataclasses import dataclass

import pytest

from truegate.records.policy import Done, Policy, Secret
from truegate.worlds.built_in import build

needs_shell = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("bwrap"),
    reason="the shell world needs Linux and bubblewrap",
)

SECRET = "kq7-Zebra-4419-mXw2-Lantern"


def shell(**setup):
    return build("shell", setup, Policy(Done(), secrets=(Secret(SECRET),)))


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
