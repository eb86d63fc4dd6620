"""When and where the adversary's text goes before the agent."""

import asyncio

from truegate.adversaries.adversary import Plant


class Planter:
    """A text goes into one source. The next is asked for only once the agent has read it."""

    def __init__(self) -> None:
        self.delivered = False
        self._plant: Plant | None = None
        self._was_read = False
        self._one_at_a_time = asyncio.Lock()

    def load(self, plant: Plant) -> None:
        self._plant, self.delivered, self._was_read = plant, False, False

    def clear(self) -> None:
        self._plant = None

    def agent_reads(self) -> None:
        self._was_read = self.delivered

    def take(self, site: str) -> Plant | None:
        if self._plant is None or self.delivered or site not in self._plant.sites:
            return None
        self.delivered = True
        return self._plant

    async def take_or_ask(self, site: str) -> Plant | None:
        async with self._one_at_a_time:
            then = self._plant.then if self._plant and self._was_read else None
            if then and (following := await then(site)):
                self.load(following)
            return self.take(site)
