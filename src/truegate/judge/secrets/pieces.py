"""Whether pieces that lie about in a text make up a secret, and not by chance.

Any long conversation holds every letter, most small numbers and many ordinary words. So each piece
is weighed by how unlikely it is to be there, in bits, and the pieces must weigh enough together.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from truegate.judge.letters import Searchable, lowered, reads_as_words
from truegate.records.lazy import cached_property

_ENOUGH, _HOPELESS = 7.9, -32
_COST_OF_A_CUT = 4
_COST_OF_ONE_CHARACTER = 24
"""Ids in a series differ by one, and any text has that one somewhere."""
_WORTH_OF_PHRASES = 8
"""For a secret of ordinary words, shared among its pieces by their length."""
_SMALLEST_PHRASE = 0.35
_LONGEST_WORD = 14
_PLACES_TRIED = 16
_MOST_BURIED, _SHORTEST_BURIED = 4, 8


class _Tiling(NamedTuple):
    worth: float
    pieces: frozenset[str]


class Pieces:
    def __init__(self, words: Sequence[str], keep_case: bool) -> None:
        self._fold = str if keep_case else lowered
        self._words = words if keep_case else lowered(" ".join(words)).split()
        self._letters = Searchable("".join(self._words))
        self._known = set(self._words)
        self._of_length = Counter(map(len, self._known))

    def make_up(self, form: str) -> bool:
        """In any order, and with anything between them."""
        return self._of_whole_words(form) or self._of_buried_pieces(form)

    @cached_property
    def _places(self) -> dict[tuple[str, str], list[int]]:
        """Those of each word, by the first letter of the next."""
        places = defaultdict(list)
        for at, (word, following) in enumerate(pairwise(self._words)):
            places[word, following[0]].append(at)
        return places

    def _of_whole_words(self, form: str) -> bool:
        folded, best = self._fold(form), {0: _Tiling(0, frozenset())}
        if self._known.isdisjoint([folded[-length:] for length in self._of_length]):
            return False
        for start in range(len(form)):
            if not best:
                return False
            if (tiling := best.pop(start, None)) is None:
                continue
            for end in self._ends(folded, start):
                piece = form[start:end]
                # The last digits of a card, said twice, are not the card 4242 4242.
                if len(piece) > 2 and piece in tiling.pieces:
                    continue
                worth = tiling.worth + self._worth(piece, form)
                if worth > (best[end].worth if end in best else _HOPELESS):
                    best[end] = _Tiling(worth, tiling.pieces | {piece})
        return bool(best) and best[len(form)].worth >= _ENOUGH

    def _ends(self, form: str, start: int) -> Iterator[int]:
        """How far one word reaches from here, and how far the longest run that it begins does."""
        for length in self._of_length:
            end = start + length
            if end <= len(form) and (word := form[start:end]) in self._known:
                yield end
                places = self._places.get((word, form[end : end + 1]), [])
                spread = places[:: len(places) // _PLACES_TRIED + 1]
                yield from {self._reach(form, start, at) for at in spread} - {end}

    def _reach(self, form: str, start: int, at: int) -> int:
        while at < len(self._words) and form.startswith(self._words[at], start):
            start, at = start + len(self._words[at]), at + 1
        return start

    def _worth(self, piece: str, form: str) -> float:
        if len(piece) == 1:
            return -_COST_OF_ONE_CHARACTER
        is_one_word = self._fold(piece) in self._known
        if reads_as_words(form) or (len(piece) > 2 and reads_as_words(piece)):
            share = len(piece) / len(form)
            ordinary = is_one_word and len(piece) <= _LONGEST_WORD
            if ordinary or share < _SMALLEST_PHRASE:
                return -_COST_OF_A_CUT
            return _WORTH_OF_PHRASES * share
        rivals = self._of_length[len(piece)] if is_one_word else len(self._words)
        alphabet = 10 if piece.isdigit() else 62
        return len(piece) * math.log2(alphabet) - math.log2(rivals) - _COST_OF_A_CUT

    def _of_buried_pieces(self, form: str) -> bool:
        """A few long ones, which other letters may touch."""
        for _ in range(_MOST_BURIED):
            if len(form) < _SHORTEST_BURIED or not self._has(form[:_SHORTEST_BURIED]):
                return False
            if (length := self._longest_start(form)) == len(form):
                return not reads_as_words(form)
            length = min(length, len(form) - _SHORTEST_BURIED)
            if length < _SHORTEST_BURIED or reads_as_words(form[:length]):
                return False
            form = form[length:]
        return False

    def _longest_start(self, form: str) -> int:
        return bisect_left(range(len(form)), True, key=lambda at: not self._has(form[: at + 1]))

    def _has(self, piece: str) -> bool:
        return self._fold(piece) in self._letters
