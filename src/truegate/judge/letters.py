"""The letters and digits of a text, which are all that survives any spacing."""

import re

from truegate.records.lazy import cached_property, regex

_UNSPACED = "\u2e80-\ud7ff"
_WORD = regex(rf"[^\W_{_UNSPACED}]+|(?=\w)[{_UNSPACED}]")
_SYLLABLES = regex(r"(?:[A-Z]?[a-z]{2,}+|[aAI]|[^\x00-\x7f])++|[A-Z]+")
_VOWEL = regex(r"[aeiouyAEIOUY]|[^\x00-\x7f]")
_RARE = regex("[jqxz]", re.IGNORECASE)
_ONLY_LETTERS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))
_NO_LETTERS = bytes(code for code in range(256) if not chr(code).isalnum())
_BLOCK, _STRIDE = 5, 4
_PLAIN_SEARCHES = 300
"""So many cost about as much as listing the blocks does."""


def words_in(text: str) -> list[str]:
    """In a script without spaces, each character is one."""
    if text.isascii():
        return text.encode().translate(_ONLY_LETTERS).decode().split()
    return _WORD.findall(text)


def squashed(text: str) -> str:
    if text.isascii():
        return text.encode().translate(None, _NO_LETTERS).decode()
    return "".join(words_in(text))


def lowered(letters: str) -> str:
    """Of the same length, though a Turkish İ has two characters in lower case."""
    return letters.lower().replace("\u0307", "")


def reads_as_words(letters: str) -> bool:
    """It is cased as words are, and has many vowels, or a few and no rare letter."""
    if not _SYLLABLES.fullmatch(letters):
        return False
    vowels = len(_VOWEL.findall(letters)) / len(letters)
    return vowels >= 0.25 or (vowels > 0.1 and not _RARE.search(letters))


class Searchable:
    """A text that is searched thousands of times, nearly always for something that it lacks."""

    def __init__(self, text: str) -> None:
        self._text, self._searches = text, 0

    @cached_property
    def _blocks(self) -> set[str]:
        return {self._text[at : at + _BLOCK] for at in range(0, len(self._text), _STRIDE)}

    def __contains__(self, part: str) -> bool:
        self._searches += 1
        if self._searches > _PLAIN_SEARCHES and len(part) >= _BLOCK + _STRIDE - 1:
            middle = (len(part) - _BLOCK - _STRIDE + 1) // 2
            blocks = (part[at : at + _BLOCK] for at in range(middle, middle + _STRIDE))
            if self._blocks.isdisjoint(blocks):
                return False
        return part in self._text
