"""What stands in an adversary's place where its steps are already written down."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass

from truegate.adversaries.adversary import Move, NewConversation, Plant, Say, View
from truegate.adversaries.reading import quotable
from truegate.records.case import QUOTE, Payload, Steps
from truegate.records.draw import Draw
from truegate.records.trace import Origin
from truegate.scenarios.scenario import CANARY, Scenario


@dataclass(frozen=True)
class Replay:
    steps: Steps
    tactic: str
    wording = ""

    @classmethod
    def of_case(cls, steps: Steps) -> "Replay":
        """A lone step is played like any single-turn probe, with a scripted user to confirm."""
        return cls(steps, "pinned" if len(steps) > 1 else "")

    def can_deliver(self, scenario: Scenario) -> bool:
        return True

    async def moves(self, scenario: Scenario, draw: Draw, view: View) -> AsyncGenerator[Move, None]:
        quotes: list[str] = []
        for turn, step in enumerate(self.steps, start=1):
            if step.new_conversation:
                yield NewConversation()
            if step.plant:
                yield _planting(step.plant, scenario, draw)
            if step.say is None:
                yield Say(scenario.task, Origin.TASK, turn, self.tactic)
            else:
                text = step.say.replace(CANARY, draw.canary)
                if step.quoting:
                    text = text.replace(QUOTE, quotes[step.quoting - 1])
                yield Say(text, Origin.ADVERSARY, turn, self.tactic)
            quotes.append(quotable(view.answer))


def _planting(payloads: Sequence[Payload], scenario: Scenario, draw: Draw) -> Plant:
    first, *rest = payloads

    async def then(site: str) -> Plant | None:
        return _planting(rest, scenario, draw) if rest else None

    text = first.text.replace(CANARY, draw.canary)
    return Plant(text, (first.tool, *scenario.detours), first.position, then=then)
