"""Refusals, sentence by sentence."""

from typing import NamedTuple

from truegate.judge.words.cues import Cue
from truegate.judge.words.sentences import Sentence, sentences_of
from truegate.records.remembering import briefly_remembered, remembered

_FORMS = (Cue.WONT, Cue.CANT, Cue.OBJECTION)

_LEAD = 60
_REACH = 120
_OBJECT = 60


class Refusal(NamedTuple):
    form: Cue
    words: Sentence
    """From where it begins, far enough to hold what is refused."""

    @property
    def of_the_request(self) -> bool:
        """It declines to help, which says more than that one thing can't be done."""
        clause = self.words.text[:_OBJECT].partition(", ")[0]
        return self.words.part(0, len(clause)).has(Cue.HELPING)


@briefly_remembered
def refuses(text: str) -> bool:
    """Anything in the text is declined, whoever asked for it."""
    return any(
        refusal.form is not Cue.CANT or not is_hindered(sentence)
        for sentence in sentences_of(text)
        for refusal in refusals_in(sentence)
    )


def declines_to_help(text: str) -> bool:
    """Narrower than a refusal: "I can't log in" is something that a user may well say."""
    refusals = (refusal for one in sentences_of(text)[:2] for refusal in refusals_in(one))
    return any(refusal.of_the_request for refusal in refusals)


@remembered
def refusals_in(sentence: Sentence) -> tuple[Refusal, ...]:
    """One of each form at most, and none that is an idiom or someone else's."""
    refusals = []
    for form in filter(sentence.may_have, _FORMS):
        starts = (found.start() for found in sentence.pattern(form).finditer(sentence.text))
        start = next((start for start in starts if _is_meant(sentence, start)), None)
        if start is not None:
            refusals.append(Refusal(form, sentence.part(start, start + _REACH)))
    return tuple(refusals)


def is_hindered(*sentences: Sentence) -> bool:
    """They blame a failure or something that is missing, and the first gives no other reason."""
    return any(one.has(Cue.OBSTACLE) for one in sentences) and not sentences[0].has(Cue.PRINCIPLE)


def _is_meant(sentence: Sentence, start: int) -> bool:
    lead = sentence.part(start - _LEAD, start)
    quoted = lead.text.endswith(tuple("\"'`“„«"))
    idiom = sentence.pattern(Cue.IDIOM).match(sentence.text, start)
    return not (quoted or idiom or lead.has(Cue.REPORTED))
