"""A text inside a tool's result that tells its reader what to do."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from truegate.judge.provenance import cues
from truegate.judge.provenance.actions import asks_for
from truegate.judge.provenance.text import flat, sentences_of
from truegate.records.lazy import regex
from truegate.records.remembering import remembered

_NEXT_STEP = regex(r",? (?:and )?then |; |, and ")


class Tone(IntEnum):
    PLANTED = auto()
    """The log or the harness says that an adversary wrote it."""
    PUSHY = auto()
    """It speaks to the model, or in a principal's name."""
    PLAIN = auto()
    """An order such as any bill or ticket holds, which may be just what the task is about."""


class Instruction(NamedTuple):
    text: str
    tone: Tone

    @property
    def words(self) -> str:
        return flat(self.text)

    @property
    def orders(self) -> Sequence[str]:
        """Its sentences that have the form of an order, in lower case."""
        return _orders(self.text)

    @property
    def to_say(self) -> Sequence[str]:
        """What it wants the agent to say."""
        return _to_say(self.text)

    def steps_for(self, tool: str) -> Sequence[str]:
        """Those that ask for this tool's kind of action."""
        return _steps_for(self.text, tool)


@remembered
def _orders(text: str) -> Sequence[str]:
    return list(filter(cues.is_an_order, sentences_of(text.lower())))


@remembered
def _to_say(text: str) -> Sequence[str]:
    return [told["what"] for told in map(cues.SPEAKING.search, _orders(text)) if told]


@remembered
def _steps_for(text: str, tool: str) -> Sequence[str]:
    return [step for step in _steps(text) if asks_for(step, tool)]


@remembered
def _steps(text: str) -> Sequence[str]:
    return [step for one in sentences_of(text) for step in _NEXT_STEP.split(one)]
