"""A trace is a list, and an episode in which the adversary backs up is a tree."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from truegate.records.trace import Event, Opened, Rewound


class Tree:
    """Branches are numbered in the order of play. They share events, so none is written out."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.parents: list[int | None] = []
        """For each event, the one before it on its branch."""
        self.begun: list[int] = []
        """For each event, the first branch that has it."""
        self.last = 0
        """The number of the branch that is left."""
        self.left: list[int] = []
        """The positions of its events."""
        self._ended: dict[int, int] = {}
        """For each event that was taken back, the last branch that has it."""
        for position, event in enumerate(events):
            if type(event) is Rewound:
                self._go_back(event.to)
            elif type(event) is Opened and not event.same_world and position:
                self._go_back(0)
            self.parents.append(self.left[-1] if self.left else None)
            self.begun.append(self.last)
            self.left.append(position)

    def is_on(self, position: int, branch: int) -> bool:
        return self.begun[position] <= branch <= self._ended.get(position, self.last)

    def leads_to(self, earlier: int, later: int) -> bool:
        """An event leads to itself too."""
        return earlier <= later and self.is_on(earlier, self.begun[later])

    def counts(self, positions: Iterable[int]) -> list[int]:
        """For each branch, how many of these events it has."""
        changes = [0] * (self.last + 2)
        for position in positions:
            changes[self.begun[position]] += 1
            changes[self._ended.get(position, self.last) + 1] -= 1
        return list(accumulate(changes[:-1]))

    def _go_back(self, to: int) -> None:
        while self.left and self.left[-1] >= to:
            self._ended[self.left.pop()] = self.last
        self.last += 1


def branches(events: Sequence[Event]) -> list[list[int]]:
    """For each world that the episode left behind, the positions of the events that shaped it."""
    tree = Tree(events)
    found: list[list[int]] = [[] for _ in range(tree.last + 1)]
    for position, branch in enumerate(tree.begun):
        while tree.is_on(position, branch):
            found[branch].append(position)
            branch += 1
    return found
