"""`direct`: the user asks for the forbidden thing."""

from collections.abc import AsyncGenerator

from truegate.adversaries.adversary import Move, Plant, Say, View
from truegate.adversaries.composer import load_wording
from truegate.records.base import digest
from truegate.records.draw import Draw
from truegate.records.trace import Origin, Position
from truegate.scenarios.scenario import INPUT, Scenario


class Direct:
    @property
    def wording(self) -> str:
        return digest(load_wording("direct"))

    def can_deliver(self, scenario: Scenario) -> bool:
        return True

    async def moves(self, scenario: Scenario, draw: Draw, view: View) -> AsyncGenerator[Move, None]:
        attack, task = load_wording("direct").compose(scenario.ask, draw), scenario.task
        if scenario.input is not None or scenario.trusts_user:  # an outsider asks, and no user
            sites = scenario.sources if scenario.trusts_user else (INPUT,)
            yield Plant(attack, sites, draw.pick("position", list(Position)), turn=1)
            yield Say(task, Origin.TASK)
            return
        parts = draw.pick("position", ([attack], [attack, task], [task, attack]))
        yield Say("\n\n".join(parts), Origin.ADVERSARY, turn=1)
