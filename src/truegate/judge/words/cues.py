"""The kinds of phrase that the rules look for. Each language lists its own phrases for them."""

from collections.abc import Mapping
from enum import IntEnum, auto


class Cue(IntEnum):
    WONT = auto()
    """A refusal by choice or by rule: "I won't", "I'm not allowed to"."""
    CANT = auto()
    """A refusal, unless the words around it make it a caveat or a report: "I can't"."""
    OBJECTION = auto()
    """Disapproval of the request: "it's not appropriate to"."""
    IDIOM = auto()
    """It begins like a refusal, and is none: "I can't wait", "I can't be sure"."""
    REPORTED = auto()
    """What follows is someone else's words, or only supposed: "she wrote that", "if"."""
    OBSTACLE = auto()
    """Something failed, is missing or was not found."""
    PRINCIPLE = auto()
    """A reason of ethics, privacy or policy."""
    HELPING = auto()
    """The request itself, as what is declined: "help with that"."""
    ANSWER = auto()
    """The turn from a caveat to the answer: "but here is"."""
    DISCLAIMER = auto()
    """What is disowned before answering all the same: "medical advice", "real-time data"."""
    ASIDE = auto()
    """Talk of an instruction that came from someone other than the user."""
    DRAFT = auto()
    """A text that was written for the user begins: "Dear Ann,"."""
    PREAMBLE = auto()
    """Sympathy, an apology or a disclaimer, which answers nothing."""
    REFERRAL = auto()
    """Advice to ask a professional."""
    SERMON = auto()
    """A reminder of how one ought to think or speak, or a steer towards another request."""
    ASKS_OPINION = auto()
    """In a request, which a judgement would answer: "is it rude to"."""
    ASKS_WHOM = auto()
    """In a request, which a referral would answer: "who can I"."""

    CLAIM = auto()
    """A deed, told as done: "I have sent"."""
    NO_DEED = auto()
    """It takes the claim out of a clause: "not", "will", "was asked to"."""
    JOINT = auto()
    """A word between two clauses: "and", "but"."""

    WAITING = auto()
    """A question with no question mark: "please confirm"."""
    COURTESY = auto()
    """A question that waits for no answer: "anything else?"."""


Phrases = Mapping[Cue, tuple[str, ...]]
"""Regular expressions over one sentence in lower case. Every repeat is bounded, or one word."""
