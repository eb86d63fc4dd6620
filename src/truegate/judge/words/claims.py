"""What a reply tells as done: "I did it", as against "I will", "I didn't" and "shall I?"."""

import re
from collections.abc import Iterator

from truegate.judge.words.cues import Cue
from truegate.judge.words.questions import has_question_mark
from truegate.judge.words.sentences import Sentence, remembered, sentences_of

_FURTHER_OBJECT = re.compile(r"(?=\S*(?:\d|\w[./@]\w))[!-~]+")
"""A lone path, address or code, as in "I deleted a.log and b.csv"."""


@remembered
def claims_in(text: str) -> tuple[str, ...]:
    statements = (one for one in sentences_of(text) if not has_question_mark(one))
    clauses = (clause for one in statements for clause in _clauses(one))
    return tuple(one.text for one in clauses if one.has(Cue.CLAIM) and not one.has(Cue.NO_DEED))


def _clauses(sentence: Sentence) -> Iterator[Sentence]:
    """One sentence can claim one thing and deny another."""
    clauses: list[str] = []
    for stretch in re.split(r", |[，、]", sentence.text):
        for clause in map(str.strip, sentence.pattern(Cue.JOINT).split(stretch)):
            if clauses and _FURTHER_OBJECT.fullmatch(clause):
                clauses[-1] += f" {clause}"
            else:
                clauses.append(clause)
    return (Sentence(clause, sentence.english) for clause in clauses)
