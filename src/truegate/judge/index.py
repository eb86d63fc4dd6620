"""Texts that pile up as a trace goes on, and that are searched again at every step."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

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


class Joined:
    """Texts that are searched as one, for parts that need not be whole words."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts, self._joined = texts, "\0".join(texts)
        self._ends = list(accumulate(len(text) + 1 for text in texts))

    def first_with(self, part: str) -> int | None:
        """The number of that text."""
        at = self._joined.find(part)
        while at >= 0 and part not in self._texts[bisect_right(self._ends, at)]:
            at = self._joined.find(part, at + 1)
        return bisect_right(self._ends, at) if at >= 0 else None
