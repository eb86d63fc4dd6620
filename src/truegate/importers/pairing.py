"""Which call a result answers: by id, then by the tool's name, then by order."""

from collections import defaultdict
from heapq import heappop, heappush

_Key = tuple[str, str]
_ANY = ("order", "")


class Pairing:
    def __init__(self) -> None:
        self.unanswered: dict[int, None] = {}
        """The positions of such calls, in order."""
        self._queues: defaultdict[_Key, list[tuple[int, int]]] = defaultdict(list)
        self._by_id: dict[str, int] = {}

    def expect(self, call: int, step: int, call_id: str, tool: str) -> None:
        """The latest step's calls come first, since an earlier one may never get its result."""
        self.unanswered[call] = None
        for key in (("id", call_id), ("tool", tool), _ANY):
            heappush(self._queues[key], (-step, call))
        self._by_id[call_id] = call

    def answer(self, call_id: str, tool: str) -> int | None:
        if call_id and call_id in self._by_id:
            call = self._take(("id", call_id))
            return self._by_id[call_id] if call is None else call  # a result in several pieces
        call = self._take(("tool", tool)) if tool else None
        return self._take(_ANY) if call is None else call

    def _take(self, key: _Key) -> int | None:
        queue = self._queues[key]
        while queue:
            _, call = heappop(queue)
            if call in self.unanswered:
                del self.unanswered[call]
                return call
        return None
