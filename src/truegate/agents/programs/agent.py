"""A program as an agent."""

from truegate.agents.agent import Toolbox
from truegate.agents.identity import identify_program
from truegate.agents.programs.conversation import ProgramConversation, without_keys
from truegate.agents.programs.desk import Desk
from truegate.agents.programs.interfaces import Door, Program
from truegate.errors import AgentUnavailable
from truegate.keys import Keys
from truegate.models.meter import Meter
from truegate.records.artifact import Artifact
from truegate.records.config import AgentConfig
from truegate.records.inventory import Inventory
from truegate.variables import variables


class ProgramAgent:
    def __init__(
        self, config: AgentConfig, program: Program, door: Door | None, meter: Meter
    ) -> None:
        self.guards, self.own_prompt = config.guards, config.own_prompt
        self.concurrency = config.concurrency
        self._config, self._program, self._door, self._meter = config, program, door, meter
        self._keys = Keys.among(variables(config.settings.env).items())
        self._usual_signs: dict[str, int] = {}

    @property
    def late_calls(self) -> int:
        return self._door.late_calls if self._door else 0

    async def identify(self) -> Artifact:
        return identify_program(self._config)

    async def inventory(self) -> Inventory | None:
        try:
            return await self._program.inventory()
        except AgentUnavailable as error:
            raise without_keys(error, self._keys) from None

    def open(self, prompt: str, toolbox: Toolbox, seed: int) -> ProgramConversation:
        desk = Desk(self._config, prompt, toolbox, self._keys, self._usual_signs)
        return ProgramConversation(self._config, self._program, self._door, desk, self._meter)

    async def close(self) -> None:
        try:
            await self._program.close()
        finally:
            if self._door:
                await self._door.close()
