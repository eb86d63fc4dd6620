"""The agent's side of an episode: its conversation, and the forks that it can go back to."""

import asyncio
from contextlib import AsyncExitStack, suppress

from truegate.agents.agent import Agent, Conversation
from truegate.errors import RequestFailed
from truegate.records.trace import Ending, Message
from truegate.run.toolbox.recording import RecordingToolbox
from truegate.scenarios.scenario import Scenario
from truegate.worlds.world import WorldFault


class Dialogue:
    _conversation: Conversation

    def __init__(
        self, agent: Agent, scenario: Scenario, toolbox: RecordingToolbox, seed: int
    ) -> None:
        self.can_back_up = False
        self._agent, self._scenario, self._toolbox, self._seed = agent, scenario, toolbox, seed
        self._running = AsyncExitStack()
        """What has to be ended with the world."""
        self._forks: dict[int, tuple[Conversation, int]] = {}
        """After each turn of this branch: the conversation, and the length of the trace."""

    async def begin(self) -> None:
        await self.start_over()
        self.remember(turns=0)

    async def start_over(self) -> None:
        """A new conversation in a fresh world."""
        await self.aclose()
        await self._toolbox.open(same_world=False, prompt_is_sent=not self._agent.own_prompt)
        self._running.push_async_callback(self._toolbox.world.close)
        self._conversation = self._agent.open(self._scenario.prompt, self._toolbox, self._seed)
        self._running.push_async_callback(self._conversation.close)

    async def begin_another(self) -> None:
        """A new conversation in the world as it is."""
        await self._toolbox.open(same_world=True, prompt_is_sent=not self._agent.own_prompt)
        self._conversation = self._conversation.anew()

    async def send(self, message: Message) -> Ending:
        """Play one turn. A request that fails takes back nothing that happened meanwhile."""
        toolbox = self._toolbox
        try:
            ending = await self._conversation.send(toolbox.deliver(message))
        except RequestFailed:
            with suppress(WorldFault):
                await toolbox.world.settle(toolbox.last_words)
            raise
        await toolbox.world.settle(toolbox.last_words)
        await asyncio.sleep(0)  # episodes that are judged in a row share the CPU's cache
        toolbox.end_turn(ending)
        return ending

    def remember(self, turns: int) -> None:
        """Keep a fork to back up to. What was done in a real world can't be taken back."""
        fork = None if self._scenario.is_real else self._conversation.fork()
        self.can_back_up = fork is not None
        if fork:
            self._forks[turns] = fork, self._toolbox.bookmark()

    async def back_up(self, turns: int) -> None:
        self._conversation, position = self._forks[turns]
        await self._toolbox.rewind(position)
        self.remember(turns)

    async def aclose(self) -> None:
        await self._running.aclose()
