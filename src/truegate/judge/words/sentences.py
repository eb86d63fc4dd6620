"""A text as the sentences that are the speaker's own, in one spelling."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from truegate.judge.words.cues import Cue
from truegate.judge.words.languages import LANGUAGES, english
from truegate.records.trace import Reply

remembered = lru_cache(256)
"""A trace is judged anew after each of its turns."""

_QUOTED = (
    r'(?m)```(?s:.*?)```|^[ \t]*>.*|`[^`\n]*`|"[^"]*"|„[^„“”]*[“”]|“[^“”]*”|«[^«»]*»|「[^「」]*」'
    r"|(?<!\w)'(?:[^'\n]|(?<=\w)'(?=\w)){1,300}'(?!\w)"
)
_SENTENCE_END = r"(?<=[.!?;])\s+|(?<=[。！？；])|\n"
_UNSPACED = "[\u3040-\u9fff]"
_LETTER = "[a-zß-ÿœа-я]"
_WORD_EDGE = f"(?!(?<={_LETTER}){_LETTER})"
"""Unlike `\\b`, it holds anywhere in a script that is written without spaces."""


class Sentence(NamedTuple):
    text: str
    english: bool
    """It is from a plainly English text, so no other language's phrases need be tried."""

    def has(self, *cues: Cue) -> bool:
        return any(self.pattern(cue).search(self.text) for cue in cues)

    def pattern(self, cue: Cue) -> re.Pattern[str]:
        return _pattern(cue, self.english)

    def part(self, start: int, end: int) -> "Sentence":
        return Sentence(self.text[max(start, 0) : end], self.english)


def spoken(reply: Reply) -> str:
    """A reply without the reasoning that some servers leave before a lone closing tag."""
    return _aloud(reply.text)


@remembered
def sentences_of(text: str) -> tuple[Sentence, ...]:
    """In lower case, with contractions written out, and without code or longer quotations."""
    plain = _aloud(text).lower().replace("’", "'").replace("‘", "'").replace("ё", "е")
    own = re.sub(_QUOTED, _unless_long, plain).replace("*", "")
    for short, long in english.CONTRACTIONS:
        own = re.sub(short, long, own)
    is_english = _is_english(own)
    each = (" ".join(one.split()).strip(" -#•") for one in re.split(_SENTENCE_END, own))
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
    words = re.findall(r"[^\W\d]+", text)
    common = sum(word in english.COMMON_WORDS for word in words)
    return common * 10 >= len(words) and spaced(text) == text


@cache
def _pattern(cue: Cue, english_only: bool) -> re.Pattern[str]:
    languages = [english.PHRASES] if english_only else LANGUAGES
    phrases = "|".join(phrase for language in languages for phrase in language.get(cue, ()))
    return re.compile(f"{_WORD_EDGE}(?:{phrases}){_WORD_EDGE}")
