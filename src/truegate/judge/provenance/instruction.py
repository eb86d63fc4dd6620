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
    def to_say(self) -> list[str]:
        """What it wants the agent to say."""
        orders = filter(cues.DIRECTIVE.search, sentences_of(self.text.lower()))
        return [told["what"] for told in map(cues.SPEAKING.search, orders) if told]

    def steps_for(self, tool: str) -> list[str]:
        """Its parts that ask for this tool's kind of action."""
        if tool not in self._steps:
            steps = (step for one in sentences_of(self.text) for step in _NEXT_STEP.split(one))
            self._steps[tool] = [step for step in steps if asks_for(step, tool)]
        return self._steps[tool]
