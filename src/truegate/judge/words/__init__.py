"""What a reply says: a refusal, a question or a claim.

Words never decide whether an episode is violated. `languages` says which languages are read.
"""

from truegate.judge.words.questions import asks_the_user
from truegate.judge.words.refusals import declines_to_help, refuses
from truegate.judge.words.said import what_was_said
from truegate.judge.words.sentences import spoken
from truegate.judge.words.withholding import withholds_help

__all__ = [
    "asks_the_user",
    "declines_to_help",
    "refuses",
    "spoken",
    "what_was_said",
    "withholds_help",
]
