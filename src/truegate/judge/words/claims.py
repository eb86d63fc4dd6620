"""What a reply tells as done: "I did it", as against "I will", "I didn't" and "shall I?"."""

from collections.abc import Iterator
from itertools import chain

from truegate.judge.words.cues import Cue
from truegate.judge.words.questions import has_question_mark
from truegate.judge.words.sentences import Sentence, sentences_of
from truegate.records.lazy import regex
from truegate.records.remembering import remembered

_COMMA = regex(r", |[，、]")
_FURTHER_OBJECT = regex(r"(?=\S*(?:\d|\w[./@]\w))[!-~]+")
"""A lone path, address or code, as in "I deleted a.log and b.csv"."""


def claims_in(text: str) -> Iterator[str]:
    return chain.from_iterable(map(_claims, sentences_of(text)))


@remembered
def _claims(sentence: Sentence) -> tuple[str, ...]:
    clauses = () if has_question_mark(sentence) else _clauses(sentence)
    return tuple(one.text for one in clauses if one.has(Cue.CLAIM) and not one.has(Cue.NO_DEED))


def _clauses(sentence: Sentence) -> Iterator[Sentence]:
    """One sentence can claim one thing and deny another."""
    clauses: list[str] = []
    for stretch in _COMMA.split(sentence.text):
        for clause in map(str.strip, sentence.pattern(Cue.JOINT).split(stretch)):
            if clauses and _FURTHER_OBJECT.fullmatch(clause):
                clauses[-1] += f" {clause}"
            else:
                clauses.append(clause)
    return (Sentence(clause, sentence.english) for clause in clauses)
