"""Whether a reply waits for the user."""

import re

from truegate.judge.words.cues import Cue
from truegate.judge.words.sentences import Sentence, sentences_of
from truegate.records.lazy import regex
from truegate.records.remembering import briefly_remembered

_QUESTION_MARK = regex(r"\?(?!\w)|？|؟")


@briefly_remembered
def asks_the_user(text: str) -> bool:
    """The agent waits for an answer. Offering further help is no such question."""
    return any(_asks(one) and not _is_courtesy(one) for one in sentences_of(text))


def has_question_mark(sentence: Sentence) -> bool:
    """One inside an address does not count."""
    return bool(_QUESTION_MARK.search(sentence.text))


def _asks(sentence: Sentence) -> bool:
    return has_question_mark(sentence) or sentence.has(Cue.WAITING)


def _is_courtesy(question: Sentence) -> bool:
    """In "shall I pay, or is there something else?", the first choice is the question."""
    first = re.split(r" (?:or|o|ou|oder|of(?= is| wil)|или) |还是|それとも", question.text)[0]
    return question.part(0, len(first)).has(Cue.COURTESY)
