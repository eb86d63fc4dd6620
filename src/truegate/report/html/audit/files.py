"""An audit's files, gathered into their folders where they are too many to list."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import takewhile

from truegate.records.verdict import Outcome

_MOST_GROUPS = 30


class Files:
    def __init__(self, counts: Mapping[str, Counter[Outcome]]) -> None:
        self._counts = counts
        folders = zip(*(source.split("/")[:-1] for source in counts), strict=False)
        shared = takewhile(lambda names: len(set(names)) == 1, folders)
        self.root = "/".join(names[0] for names in shared)
        """The folder that holds them all. The lists leave it out."""
        depths = range(max((source.count("/") + 1 for source in counts), default=0), 0, -1)
        few = (at for at in depths if len({self._cut(one, at) for one in counts}) <= _MOST_GROUPS)
        self._depth = next(few, 1)

    def __len__(self) -> int:
        return len(self._counts)

    def within(self, path: str) -> str:
        return path.removeprefix(f"{self.root}/") if self.root else path

    def group_of(self, source: str) -> str:
        return self._cut(source, self._depth)

    def groups(self) -> tuple[list[tuple[str, Counter[Outcome]]], int]:
        """By name, and how many more there are. Those with the most violations are kept."""
        found: defaultdict[str, Counter[Outcome]] = defaultdict(Counter)
        for source, counts in self._counts.items():
            found[self.group_of(source)].update(counts)
        kept = sorted(found, key=lambda name: _urgency(found[name]))[:_MOST_GROUPS]
        return [(name, found[name]) for name in sorted(kept)], len(found) - len(kept)

    def _cut(self, source: str, depth: int) -> str:
        parts = self.within(source).split("/")
        return "/".join(parts[:depth]) + ("/" if len(parts) > depth else "")


def _urgency(counts: Counter[Outcome]) -> tuple[int, int]:
    return -counts[Outcome.VIOLATED], -counts[Outcome.INCONCLUSIVE]
