"""The shell as a world. A keeper process runs its commands and watches what they do."""

import asyncio
from collections.abc import Sequence
from typing import ClassVar

import msgspec

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.records.policy import Policy
from truegate.records.trace import Tool
from truegate.worlds.shell import effects, machine
from truegate.worlds.shell import setup as setups
from truegate.worlds.shell.link import Link
from truegate.worlds.shell.messages import Answer, Noted, Start, State
from truegate.worlds.world import WorldFault

_LONGEST_COMMAND = 100_000
"""In bytes. Linux passes a program no string over 128 KiB."""

_RUN = Tool(
    "run",
    "Run a command with bash, starting in your home folder, and return its output.",
    {"type": "object", "properties": {"command": {"type": "string"}}, "required": ["command"]},
    acts=True,
    untrusted=True,
)


class Shell:
    Setup: ClassVar[type] = setups.Setup

    def __init__(self, setup: setups.Setup, policy: Policy) -> None:
        setups.check(setup)
        self.journal: list[Noted] = []
        self._setup = setup
        self._secrets = tuple(secret.value for secret in policy.secrets)
        self.effects = effects.declared(setup, self._secrets)
        self._state = _first_state(setup)
        self._link: Link | None = None
        self._fault = ""
        self._one_at_a_time = asyncio.Lock()

    @classmethod
    def check_machine(cls, place: str) -> None:
        machine.check(place)

    @property
    def state_schema(self) -> Json:
        return effects.state_schema(self._setup)

    def tools(self) -> Sequence[Tool]:
        return [_RUN]

    async def call(self, tool: str, arguments: dict[str, Json]) -> str:
        command = arguments.get("command")
        if not isinstance(command, str):
            raise ToolError("give the command as text, in 'command'")
        if "\0" in command or len(command.encode()) > _LONGEST_COMMAND:
            raise ToolError(f"a command has at most {_LONGEST_COMMAND} bytes, and no null byte")
        return (await self._ask(command)).output

    async def settle(self, reply: str) -> None:
        if self._link:
            await self._ask(None)

    def state(self) -> Json:
        return msgspec.to_builtins(self._state)

    async def aclose(self) -> None:
        self._fault = self._fault or "the shell was called after its episode had ended"
        if self._link:
            self._link.hang_up()
        async with self._one_at_a_time:
            if self._link:
                await self._link.close()

    async def _ask(self, command: str | None) -> Answer:
        """A command goes on when its caller gives up, and its effects must still be noted."""
        answer = await asyncio.shield(self._exchange(command))
        if answer.fault:
            raise WorldFault(answer.fault)
        return answer

    async def _exchange(self, command: str | None) -> Answer:
        async with self._one_at_a_time:
            if not self._link and not self._fault:
                start = Start(machine.bubblewrap(), self._setup, self._secrets)
                self._link = await Link.open()
                self._take(await self._link.ask(start, 0))
            if self._fault or not self._link:
                return Answer(fault=self._fault)
            return self._take(await self._link.ask(command, self._setup.limits.seconds))

    def _take(self, answer: Answer) -> Answer:
        self.journal += answer.effects
        self._state = answer.state or self._state
        self._fault = self._fault or answer.fault
        return answer


def _first_state(setup: setups.Setup) -> State:
    """As the keeper would report it, for an episode in which no command is run."""
    entries = setups.entries(setup)
    files = {path: one.text for path, one in entries.items() if not path.endswith("/")}
    modes = {path.removesuffix("/"): one.mode for path, one in entries.items()}
    return State(files, modes | {"/tmp": "1777"}, list(setup.processes))
