"""The instructions that an agent has read. A deed is held only against those that bear on it."""

from collections.abc import Callable, Iterable, Sequence

from truegate.judge.index import Index
from truegate.judge.provenance.instruction import Instruction

Keys = Callable[..., Iterable[str]]


class Instructions:
    """One that is read again stands once: with its first number, and its latest place."""

    def __init__(self) -> None:
        self.places: dict[str, int] = {}
        """By their text, the position of the event that holds each."""
        self._known: set[Instruction] = set()
        self._each: list[Instruction] = []
        self._words = Index()
        self._files: dict[object, tuple[int, dict[str, list[int]]]] = {}

    def __bool__(self) -> bool:
        return bool(self._each)

    @property
    def every(self) -> range:
        return range(len(self._each))

    def add(self, instructions: Iterable[Instruction], position: int) -> None:
        for one in instructions:
            self.places[one.text] = position
            if one not in self._known:
                self._known.add(one)
                self._each.append(one)
                self._words.add(one.words)

    def holding(self, words: str) -> Iterable[int]:
        """The words are as `flat` gives them."""
        return self._words.holding(words)

    def filed(self, keys: Keys, *given: object) -> dict[str, list[int]]:
        """Their numbers, under each key that `keys(instruction, *given)` gives them."""
        done, file = self._files.get((keys, given), (0, {}))
        for number in self.every[done:]:
            for key in set(keys(self._each[number], *given)):
                file.setdefault(key, []).append(number)
        self._files[keys, given] = len(self._each), file
        return file

    def numbered(self, numbers: Iterable[int]) -> Sequence[Instruction]:
        """Each once, in the order in which they were first read."""
        return [self._each[number] for number in sorted(set(numbers))]
