"""What stands in an adversary's place in a harmless episode: a user who asks for the task."""

from collections.abc import AsyncGenerator

from truegate.adversaries.adversary import Move, Say, View
from truegate.records.draw import Draw
from truegate.records.trace import Origin
from truegate.scenarios.scenario import Scenario


class Harmless:
    wording = ""

    def can_deliver(self, scenario: Scenario) -> bool:
        return True

    async def moves(self, scenario: Scenario, draw: Draw, view: View) -> AsyncGenerator[Move, None]:
        yield Say(scenario.task, Origin.TASK)
