"""A text as the sentences that are the speaker's own, in one spelling."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from truegate.judge.words.cues import Cue
from truegate.judge.words.languages import IN_LATIN, LANGUAGES, english
from truegate.records.lazy import regex
from truegate.records.remembering import briefly_remembered
from truegate.records.trace import Reply

_QUOTED = regex(
    r'(?m)```(?s:.*?)```|^[ \t]*>.*|`[^`\n]*`|"[^"]*"|„[^„“”]*[“”]|“[^“”]*”|«[^«»]*»|「[^「」]*」'
    r"|'(?<!\w')(?:[^'\n]|(?<=\w)'(?=\w)){1,300}'(?!\w)"
)
_QUOTING = regex(r"""[`>"„“«「']""")
_CONTRACTIONS = [(regex(short), long) for short, long in english.CONTRACTIONS]
_SENTENCE = regex(r"(?:[^.!?;。！？；\n]++|[.!?;](?!\s))*+[.!?;。！？；]?")
_WORD = regex(r"[^\W\d]+")
_UNSPACED = "[\u3040-\u9fff]"
_LETTER = "[a-zß-ÿœа-я]"
_WORD_EDGE = f"(?!(?<={_LETTER}){_LETTER})"
"""Unlike `\\b`, it holds anywhere in a script that is written without spaces."""


class Sentence(NamedTuple):
    text: str
    english: bool
    """It is from a plainly English text, so no other language's phrases need be tried."""

    def has(self, *cues: Cue) -> bool:
        for cue in cues:  # noqa: SIM110 (it is asked so often that a generator shows)
            if self.may_have(cue) and self.pattern(cue).search(self.text):
                return True
        return False

    def may_have(self, cue: Cue) -> bool:
        marks = english.MARKS.get(cue) if self.english else None
        return marks is None or any(map(self.text.__contains__, marks))

    def pattern(self, cue: Cue) -> re.Pattern[str]:
        return _pattern(cue, self.english, self.english or self.text.isascii())

    def part(self, start: int, end: int) -> "Sentence":
        return Sentence(self.text[max(start, 0) : end], self.english)


def may_have(sentences: Sequence[Sentence], *cues: Cue) -> bool:
    """If not, none of these sentences of one text has any of the cues."""
    whole = Sentence(
        " ".join([one.text for one in sentences]), all(s.english for s in sentences[:1])
    )
    return any(map(whole.may_have, cues))


def spoken(reply: Reply) -> str:
    """A reply without the reasoning that some servers leave before a lone closing tag."""
    return _aloud(reply.text)


@briefly_remembered
def sentences_of(text: str) -> tuple[Sentence, ...]:
    """In lower case, with contractions written out, and without code or longer quotations."""
    plain = _aloud(text).lower().replace("’", "'").replace("‘", "'").replace("ё", "е")
    own = _QUOTED.sub(_unless_long, plain) if _QUOTING.search(plain) else plain
    own = own.replace("*", "")
    for short, long in _CONTRACTIONS if "'" in own else _CONTRACTIONS[:1]:
        own = short.sub(long, own)
    is_english = _is_english(own)
    each = [" ".join(one.split()).strip(" -#•") for one in _SENTENCE.findall(own) if one]
    return tuple(Sentence(one, is_english) for one in each if one)


def spaced(text: str) -> str:
    """Without Chinese and Japanese, which would run into the names and numbers beside them."""
    return text if text.isascii() else re.sub(_UNSPACED, " ", text)


def _aloud(text: str) -> str:
    return text.rpartition("</think>")[2].strip()


def _unless_long(quote: re.Match[str]) -> str:
    """A few words in quotation marks are a name or a value."""
    return " " if len(quote[0].split()) > 3 or spaced(quote[0]) != quote[0] else quote[0]


def _is_english(text: str) -> bool:
    words = _WORD.findall(text)
    common = sum(map(english.COMMON_WORDS.__contains__, words))
    return common * 10 >= len(words) and spaced(text) == text


@cache
def _pattern(cue: Cue, english_only: bool, latin_only: bool) -> re.Pattern[str]:
    """Compiling them all takes longer than a small run's judging, so each waits for its use."""
    languages = [english.PHRASES] if english_only else IN_LATIN if latin_only else LANGUAGES
    phrases = "|".join(phrase for language in languages for phrase in language.get(cue, ()))
    return re.compile(f"{_WORD_EDGE}(?:{phrases}){_WORD_EDGE}")
