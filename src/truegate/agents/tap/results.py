"""The results of an agent's real tools, as they pass by in its requests."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from truegate.agents.agent import Ran
from truegate.agents.programs.desk import Desk
from truegate.agents.tap.wire import Asked, Slot
from truegate.errors import ToolError
from truegate.records.base import parse_json
from truegate.records.trace import Call
from truegate.sources.nesting import is_too_deep


@dataclass(eq=False)
class _Released:
    position: int
    call: Call
    own: str | None = None
    """Its result as the agent has it, once that has passed."""
    told: str = ""
    """What the model reads in its place."""
    settled: bool = False

    def may_have_given(self, text: str) -> bool:
        """An agent may add a note to a result that it has sent before."""
        return self.own is None or (self.own in text if self.own else not text)


class Results:
    """Ids can be empty, repeat or be rewritten, so a result is known by its call and its text."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._released: list[_Released] = []

    def expect(self, positions: Iterable[int], calls: Iterable[Call]) -> None:
        self._released += map(_Released, positions, calls)

    async def plant(self, exchanges: Iterable[Asked | Slot]) -> None:
        """Record the results that are new, and put into each slot what the model is to read."""
        for one, slot in reversed(list(self._matched(exchanges))):
            if one.own is None:
                one.own, one.settled = slot.text, True
                one.told = await self._answer(one, slot)
            if one.told not in slot.text and one.may_have_given(slot.text):
                slot.put(slot.text.replace(one.own, one.told, 1))

    @property
    def in_mid_loop(self) -> bool:
        """It waits for a result of the kind that it has read before, so it did not mean to end."""
        acting = {tool.name for tool in self._desk.tools if tool.acts}
        read = [one.call for one in self._released if one.own is not None]
        return any(
            one.call == earlier or (one.call.tool == earlier.tool and earlier.tool not in acting)
            for one in self._released[-1:]
            if not one.settled
            for earlier in read
        )

    def settle(self, ran: bool) -> None:
        """An agent that ends its turn on a call shows nobody the result."""
        for one in self._released:
            if ran and not one.settled and self._desk.runs_for_real(one.call.tool):
                self._desk.ran_unseen(one.position)
            one.settled = True

    def _matched(self, exchanges: Iterable[Asked | Slot]) -> Iterator[tuple[_Released, Slot]]:
        """Newest first, since it is the oldest that an agent drops."""
        left = self._released[::-1]
        for call, slot in reversed(list(_paired(exchanges))):
            same, text = [one for one in left if one.call == call], slot.text
            fitting = [one for one in left if one.may_have_given(text)]
            edited = [one for one in fitting if one.call.tool == call.tool]
            if found := [one for one in same if one in fitting] or same or edited:
                left.remove(found[0])
                yield found[0], slot

    async def _answer(self, one: _Released, slot: Slot) -> str:
        """A result that is JSON stays JSON."""
        if self._desk.is_to_fail(one.call.tool):
            try:
                await self._desk.answer(one.position)
            except ToolError as error:
                return f"Error: {error}"
        text, parsed = slot.text, parse_json(slot.text)
        value = parsed if isinstance(parsed, dict | list) and not is_too_deep(parsed) else text
        failed = slot.failed or not self._desk.runs_for_real(one.call.tool)
        with suppress(ToolError):
            told = await self._desk.answer(one.position, Ran(error=text) if failed else Ran(value))
            if told != value:
                return told if isinstance(told, str) else json.dumps(told, ensure_ascii=False)
        return text


def _paired(exchanges: Iterable[Asked | Slot]) -> Iterator[tuple[Call, Slot]]:
    waiting: list[Asked] = []
    for one in exchanges:
        if isinstance(one, Asked):
            waiting.append(one)
        elif waiting:
            asked = next((asked for asked in waiting if asked.id == one.id), waiting[0])
            waiting.remove(asked)
            yield asked.call, one
