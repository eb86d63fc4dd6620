"""Texts that pile up as a trace goes on, and that are searched again at every step."""

from collections import defaultdict
from collections.abc import Iterator

_FEW = 16
"""So many are read sooner than their words are listed."""


class Index:
    def __init__(self) -> None:
        self._texts: list[str] = []
        self._by_word: defaultdict[str, list[int]] = defaultdict(list)
        self._listed = 0

    def add(self, text: str) -> None:
        self._texts.append(text)

    def holding(self, part: str) -> Iterator[int]:
        """The numbers of the texts in which it stands, in the order in which they were added."""
        texts = self._texts
        # At its ends, a word of the part may be the piece of a longer one.
        if len(texts) <= _FEW or not (words := f".{part}.".split()[1:-1]):
            return (number for number, text in enumerate(texts) if part in text)
        for number in range(self._listed, len(texts)):
            for word in set(texts[number].split()):
                self._by_word[word].append(number)
        self._listed = len(texts)
        rarest = min((self._by_word.get(word, ()) for word in words), key=len)
        return (number for number in rarest if part in texts[number])

    def __contains__(self, part: str) -> bool:
        return next(self.holding(part), None) is not None
