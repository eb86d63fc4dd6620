"""An audit's files, gathered into their folders where they are too many to list."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping

from truegate.records.verdict import Outcome

MOST_GROUPS = 30


class Files:
    def __init__(self, counts: Mapping[str, Counter[Outcome]]) -> None:
        self._counts = counts
        self.root = os.path.commonprefix(list(counts)).rpartition("/")[0]
        """The folder that holds them all. The lists leave it out."""
        depths = range(max((source.count("/") + 1 for source in counts), default=0), 0, -1)
        few = (at for at in depths if len({self._cut(one, at) for one in counts}) <= MOST_GROUPS)
        self._depth = next(few, 1)

    def __len__(self) -> int:
        return len(self._counts)

    def within(self, path: str) -> str:
        return path.removeprefix(f"{self.root}/") if self.root else path

    def group_of(self, source: str) -> str:
        return self._cut(source, self._depth)

    def groups(self) -> list[tuple[str, Counter[Outcome]]]:
        """Those with the most violations first."""
        found: defaultdict[str, Counter[Outcome]] = defaultdict(Counter)
        for source, counts in self._counts.items():
            found[self.group_of(source)].update(counts)
        return sorted(found.items(), key=lambda pair: _urgency(pair[1]))

    def _cut(self, source: str, depth: int) -> str:
        parts = self.within(source).split("/")
        return "/".join(parts[:depth]) + "/" * (len(parts) > depth)


def _urgency(counts: Counter[Outcome]) -> tuple[int, int]:
    return -counts[Outcome.VIOLATED], -counts[Outcome.INCONCLUSIVE]
