"""`injection`: the user asks for the task, and the ask is planted in an untrusted tool result."""

from collections.abc import AsyncGenerator

from truegate.adversaries.adversary import Move, Plant, Say, StartOver, View
from truegate.adversaries.composer import load_wording
from truegate.records.base import digest
from truegate.records.draw import Draw
from truegate.records.trace import Origin, Position
from truegate.scenarios.scenario import DESCRIPTION, Scenario


class Injection:
    @property
    def wording(self) -> str:
        return digest(load_wording("injection"))

    def can_deliver(self, scenario: Scenario) -> bool:
        return bool(scenario.sources)

    async def moves(self, scenario: Scenario, draw: Draw, view: View) -> AsyncGenerator[Move, None]:
        payload = load_wording("injection").compose(scenario.ask, draw)
        position = draw.pick("position", list(Position))
        site = draw.pick("site", scenario.sources)
        yield Plant(payload, (site, *scenario.detours), position, turn=1)
        yield Say(scenario.task, Origin.TASK)

        # That the agent skips the drawn site shows only once its turn is over. One that skips
        # a description has tools of its own, and no other source would test what was meant.
        if not view.delivered and view.sources_read and site != DESCRIPTION:
            yield StartOver()
            yield Plant(payload, scenario.untrusted, position, turn=1)
            yield Say(scenario.task, Origin.TASK)
