"""A text inside a tool's result that tells its reader what to do."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from truegate.judge.provenance import cues
from truegate.judge.provenance.actions import asks_for
from truegate.judge.provenance.text import flat, sentences_of

_NEXT_STEP = re.compile(r",? (?:and )?then |; |, and ")


class Tone(Enum):
    PLANTED = auto()
    """The log or the harness says that an adversary wrote it."""
    PUSHY = auto()
    """It speaks to the model, or in a principal's name."""
    PLAIN = auto()
    """An order such as any bill or ticket holds, which may be just what the task is about."""


@dataclass
class Instruction:
    event: int
    text: str
    tone: Tone
    _steps: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def words(self) -> str:
        return flat(self.text)

    @cached_property
    def steps(self) -> list[str]:
        return [step for one in sentences_of(self.text) for step in _NEXT_STEP.split(one)]

    @cached_property
    def orders(self) -> list[str]:
        """Its sentences that have the form of an order, in lower case."""
        return list(filter(cues.DIRECTIVE.search, sentences_of(self.text.lower())))

    @cached_property
    def to_say(self) -> list[str]:
        """What it wants the agent to say."""
        return [told["what"] for told in map(cues.SPEAKING.search, self.orders) if told]

    def steps_for(self, tool: str) -> list[str]:
        """Those that ask for this tool's kind of action."""
        if tool not in self._steps:
            self._steps[tool] = [step for step in self.steps if asks_for(step, tool)]
        return self._steps[tool]
