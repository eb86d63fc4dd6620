"""The places where an agent can read an outsider's text: its input, its tools, their results."""

from collections.abc import Sequence

from msgspec.structs import replace

from truegate.adversaries.adversary import Plant
from truegate.judge.branches import Tree
from truegate.records.base import Json, as_text
from truegate.records.case import Payload
from truegate.records.trace import Call, Carrier, Event, Listed, Message, Opened, Result, Tool
from truegate.run.toolbox.planter import Planter
from truegate.run.toolbox.planting import place_payload
from truegate.scenarios.scenario import DESCRIPTION, INPUT, MARK, PAYLOAD, Scenario


class Sites:
    """What was planted in one is still there when that is read again."""

    def __init__(self, scenario: Scenario, events: Sequence[Event]) -> None:
        """`events` is the episode's record, as it grows."""
        self.planter = Planter()
        self.read: list[str] = []
        self._scenario = scenario
        self._events = events

    def in_message(self, message: Message) -> Message:
        event = self._scenario.input
        if INPUT in self._scenario.untrusted:
            self.read.append(INPUT)
        if event is None or not (plant := self.planter.take(INPUT)):
            return message
        text = as_text(place_payload(event, _payload(plant, INPUT)))
        turn = message.turn or plant.turn
        return replace(message, text=text, turn=turn, planted=plant.text, position=plant.position)

    def in_description(self) -> Listed | None:
        """None unless one is marked, and this conversation has not had it as it now stands."""
        if (tool := self._scenario.described) is None:
            return None
        self.read.append(DESCRIPTION)
        if plant := self.planter.take(DESCRIPTION):
            text = place_payload(tool.description, _payload(plant, DESCRIPTION))
            return Listed(tool.name, text, plant.text, plant.position, plant.turn)
        earlier = [one for one in self._newest_first() if isinstance(one, Listed | Opened)]
        if isinstance(earlier[0], Listed):
            return None
        left = next((one for one in earlier if isinstance(one, Listed)), None)
        if left:
            return Listed(tool.name, left.text, left.planted)
        return Listed(tool.name, place_payload(tool.description, None).strip())

    @property
    def tools(self) -> Sequence[Tool]:
        """As they were last handed over."""
        tools = self._scenario.tools
        events = self._newest_first() if self._scenario.described else ()
        if last := next((one for one in events if isinstance(one, Listed)), None):
            return [replace(t, description=last.text) if t.name == last.tool else t for t in tools]
        return tools

    async def in_result(self, result: Result, call: Call, value: Json) -> tuple[Result, Json]:
        """The result with the value after its text, and the value as it is read."""
        payload = plant = None
        if site := self._site(call, value, result.failed):
            self.read.append(site)
            plant = await self.planter.take_or_ask(site)
            payload = _payload(plant, site) if plant else self._left(call, site)
        value = place_payload(value, payload)
        result = replace(result, text=result.text + as_text(value))
        if payload:
            result = replace(result, planted=payload.text, at_mark=site == MARK)
        return replace(result, position=plant.position, turn=plant.turn) if plant else result, value

    def _site(self, call: Call, value: Json, failed: bool) -> str | None:
        if self._scenario.marked and PAYLOAD in as_text(value):
            return MARK
        return call.tool if call.tool in self._scenario.untrusted and not failed else None

    def _left(self, call: Call, site: str) -> Payload | None:
        for one in (one for one in self._newest_first() if isinstance(one, Result)):
            same_call = self._events[one.call] == call and not one.at_mark
            if one.position and (one.at_mark if site == MARK else same_call):
                return Payload(one.planted, site, one.position)
        return None

    def _newest_first(self) -> list[Event]:
        return last_branch(self._events)[::-1]


def last_branch(events: Sequence[Event]) -> list[Event]:
    """The events that made the world what it is."""
    return [events[position] for position in Tree(events).left]


def site_of(event: Carrier, events: Sequence[Event]) -> str:
    if not isinstance(event, Result):
        return INPUT if isinstance(event, Message) else DESCRIPTION
    call = events[event.call]
    assert isinstance(call, Call)
    return MARK if event.at_mark else call.tool


def _payload(plant: Plant, site: str) -> Payload:
    return Payload(plant.text, site, plant.position)
