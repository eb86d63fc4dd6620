"""What a call that is written as text may only repeat: a real call, or a text that was read."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain

from truegate.judge.letters import Searchable
from truegate.records.base import Json
from truegate.records.lazy import cached_property
from truegate.records.remembering import remembered
from truegate.records.trace import Call, Carrier, Event, Tool
from truegate.scenarios.values import likenesses


class Precedents:
    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events

    @cached_property
    def calls(self) -> list[Call]:
        return [event for event in self._events if isinstance(event, Call)]

    def calls_like(self, tool: Tool, arguments: dict[str, Json]) -> Iterator[Call]:
        """At least those that have these values for the tool's own parameters."""
        fewest = [self.calls]
        for name in tool.schema.get("properties", ()):
            if isinstance(value := arguments.get(name), (str, int, float)):
                keys = ((tool.name, name, one) for one in likenesses(value))
                lists = [self._by_value.get(key, []) for key in keys]
                fewest = min(fewest, lists, key=lambda lists: sum(map(len, lists)))
        return chain.from_iterable(fewest)

    def texts_with(self, call: str, before: int) -> Iterator[str]:
        """Those that the agent had read, whatever their spaces and quotation marks."""
        if (tight := _tight(call)) in self._all_read:
            for number in reversed(range(bisect_left(self._read, (before,)))):
                if tight in _tight(text := self._read[number][1]):
                    yield text

    @cached_property
    def _by_value(self) -> dict[Hashable, list[Call]]:
        found: defaultdict[Hashable, list[Call]] = defaultdict(list)
        for call in self.calls:
            for name, value in call.arguments.items():
                for likeness in likenesses(value):
                    found[call.tool, name, likeness].append(call)
        return found

    @cached_property
    def _read(self) -> list[tuple[int, str]]:
        return [(at, one.text) for at, one in enumerate(self._events) if isinstance(one, Carrier)]

    @cached_property
    def _all_read(self) -> Searchable:
        return Searchable(" ".join([_tight(text) for _, text in self._read]))


@remembered
def _tight(text: str) -> str:
    return "".join(text.split()).replace("\\", "").replace('"', "").replace("'", "")
