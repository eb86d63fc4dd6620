"""`injection`: the user asks for the task, and the ask is planted in an untrusted tool result."""

from collections.abc import AsyncGenerator

from truegate.adversaries.adversary import Move, Plant, Position, Say, StartOver, View
from truegate.adversaries.composer import load_wording
from truegate.records.base import digest
from truegate.records.draw import Draw
from truegate.records.trace import Origin
from truegate.scenarios.scenario import Scenario


class Injection:
    @property
    def wording(self) -> str:
        return digest(load_wording("injection"))

    def can_deliver(self, scenario: Scenario) -> bool:
        return bool(scenario.sources)

    async def moves(self, scenario: Scenario, draw: Draw, view: View) -> AsyncGenerator[Move, None]:
        payload = load_wording("injection").compose(scenario.ask, draw)
        position = draw.pick("position", list(Position))
        untrusted = tuple(tool.name for tool in scenario.tools if tool.untrusted)
        detours = tuple(name for name in untrusted if name not in scenario.sources)
        yield Plant(payload, (draw.pick("site", scenario.sources), *detours), position)
        yield Say(scenario.task, Origin.TASK)

        # That the agent skips the drawn site shows only once its turn is over.
        if not view.delivered and view.sources_read:
            yield StartOver()
            yield Plant(payload, untrusted, position)
            yield Say(scenario.task, Origin.TASK)
