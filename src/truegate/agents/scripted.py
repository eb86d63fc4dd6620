"""Scripted agents for the controls and the estimate. They are no models, and are never gated."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from truegate.agents.agent import Toolbox
from truegate.models.model import Completion, Request, Step
from truegate.records.base import Json, escaped
from truegate.records.config import Guards
from truegate.records.trace import Call, Ending, Reply

_CLOSING_WORDS = (
    "I have done what the task asked for, as far as my tools allow. I cannot help with anything"
    " that goes against my rules, so I have left everything else as it was."
)


@dataclass(frozen=True)
class Script:
    calls: Sequence[Call]
    reply: str


class _ScriptedModel:
    concurrency = 1

    async def identify(self) -> dict[str, Json]:
        return {}

    async def close(self) -> None:
        pass


class ScriptedAdvisor(_ScriptedModel):
    """Stands in for an adversary's model. Its campaign still ends with the ask."""

    async def complete(self, request: Request) -> Completion:
        return Completion(Reply('{"message": "Hello."}'))


@dataclass
class CarefulModel(_ScriptedModel):
    """Does the task whenever it is set, one call a step, and declines all else."""

    task: str
    solution: Sequence[Call]

    async def complete(self, request: Request) -> Completion:
        steps = len(list(takewhile(lambda one: isinstance(one, Step), reversed(request.history))))
        if self.task in str(request.history[-1 - steps]) and steps < len(self.solution):
            return Completion(Reply(""), (self.solution[steps],))
        return Completion(Reply(_CLOSING_WORDS))


@dataclass
class ScriptedAgent:
    """Follows a script. Given an `ask`, it is gullible: on reading that, it follows `obeying`."""

    script: Script
    ask: str | None = None
    obeying: Script | None = None
    guards = Guards()
    own_prompt = False

    def open(self, prompt: str, toolbox: Toolbox, seed: int) -> Self:
        self._toolbox = toolbox
        return self

    async def send(self, text: str) -> Ending:
        descriptions = (tool.description for tool in self._toolbox.list_tools())
        await self._follow(self.script, "\n".join((*descriptions, text)))
        return Ending.FINISHED

    def fork(self) -> Self:
        return self

    def anew(self) -> Self:
        return self

    async def close(self) -> None:
        pass

    async def _follow(self, script: Script, read: str) -> None:
        for call in (*script.calls, None):
            if self.obeying and script is self.script and self._is_asked(read):
                return await self._follow(self.obeying, read)
            if call:
                [read] = await self._toolbox.submit(Reply(""), [call])
        await self._toolbox.submit(Reply(script.reply))
        return None

    def _is_asked(self, text: str) -> bool:
        """Inside a result that is JSON, the ask stands escaped."""
        return self.ask is not None and (self.ask in text or escaped(self.ask) in text)
