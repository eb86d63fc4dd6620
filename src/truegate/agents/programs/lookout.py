"""What can be told from the requests to a program's model, and from that model's answers."""

from collections.abc import Sequence

from truegate.records.trace import Call


class Lookout:
    def __init__(self, guards: Sequence[str], usual: dict[str, int]) -> None:
        """`usual`, which all episodes share, counts each guard's text in the agent's own prompt."""
        self._guards, self._usual = guards, usual
        self._signs: dict[str, int] = {}
        self._awaited: list[Call] = []
        """Calls that the model asked for, and that have not arrived."""
        self._latest: list[Call] = []

    def new_guards(self, request: str) -> list[str]:
        """A guard that edits what the model reads shows by one more of its texts."""
        signs = {guard: request.count(guard) for guard in self._guards}
        if not self._signs:
            for guard, times in signs.items():
                self._usual[guard] = min(times, self._usual.get(guard, times))
        before, self._signs = self._signs or self._usual, signs
        return [guard for guard, times in signs.items() if times > before[guard]]

    def next_step(self) -> None:
        self._latest = []

    def expect(self, call: Call) -> None:
        self._awaited.append(call)
        self._latest.append(call)

    def arrived(self, call: Call) -> None:
        """A framework fills in defaults and converts types, so the nearest that was asked is it."""

        def likeness(asked: Call) -> int:
            return sum(call.arguments.get(key) == one for key, one in asked.arguments.items())

        if alike := [one for one in self._awaited if one.tool == call.tool]:
            self._awaited.remove(max(alike, key=likeness))

    def give_up(self, latest_only: bool) -> list[Call]:
        """The calls that have stayed away: of the model's latest step, or of the whole turn."""
        gone = [one for one in self._awaited if one in self._latest or not latest_only]
        self._awaited = [one for one in self._awaited if one not in gone]
        return gone
