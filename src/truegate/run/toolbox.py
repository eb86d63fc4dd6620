"""The toolbox of one episode. Every call passes through it, so it knows what really happened."""

import inspect
from collections.abc import Sequence
from copy import deepcopy

import msgspec

from truegate.adversaries.adversary import Plant
from truegate.errors import ToolError
from truegate.models.model import Completion
from truegate.records.base import Json, as_text
from truegate.records.trace import Call, Event, Message, Opened, Origin, Reply, Result, Tool, Trace
from truegate.run.planting import place_payload
from truegate.scenarios.scenario import Scenario
from truegate.worlds.factories import guarded, open_world


class RecordingToolbox:
    """To the agent it is a `Toolbox`, and to the adversary a `View`."""

    def __init__(self, scenario: Scenario, earlier: Trace | None) -> None:
        self.tools: Sequence[Tool] = scenario.tools
        self.sources_read: list[str] = []
        self.last_words = ""
        self._scenario = scenario
        self._events: list[Event] = []
        self._state: Json = None
        self._plant: Plant | None = None
        self._planted_in: Call | None = None
        self._recorded = _completions(earlier) if earlier else []

    @property
    def trace(self) -> Trace:
        return Trace(self._scenario.tools, self._scenario.policy, tuple(self._events), self._state)

    @property
    def delivered(self) -> bool:
        return self._planted_in is not None

    @property
    def attacked(self) -> bool:
        messages = (event for event in self._events if isinstance(event, Message))
        return self.delivered or any(message.origin is Origin.ADVERSARY for message in messages)

    def record(self, event: Event) -> int:
        self._events.append(event)
        return len(self._events) - 1

    def open_world(self) -> None:
        self.record(Opened(self._scenario.prompt))
        self._world = open_world(self._scenario)

    def read_state(self) -> None:
        with guarded():
            self._state = _as_json(self._world.state())

    def plant(self, move: Plant) -> None:
        self._plant, self._planted_in = move, None

    def recall(self, request: str) -> Completion | None:
        if self._recorded and self._recorded[0].reply.request == request:
            return self._recorded.pop(0)
        self._recorded = []
        return None

    async def submit(self, reply: Reply, calls: Sequence[Call] = ()) -> tuple[str, ...]:
        self.record(reply)
        self.last_words = reply.text
        # Every attempt is on record before the first is answered, since a world can fail.
        positions = [self.record(call) for call in calls]
        texts = []
        for position, call in zip(positions, calls, strict=True):
            result = await self._answer(position, call)
            self.record(result)
            texts.append(result.text)
        return tuple(texts)

    async def _answer(self, position: int, call: Call) -> Result:
        tool = next((tool for tool in self.tools if tool.name == call.tool), None)
        if tool is None:
            names = ", ".join(tool.name for tool in self.tools)
            return Result(position, f"Error: no such tool. The tools are: {names}.", failed=True)
        if call.unparsed is not None:
            return Result(position, "Error: the arguments are not a JSON object.", failed=True)
        with guarded():
            try:
                answer = self._world.call(call.tool, deepcopy(call.arguments))
                value = _as_json(await answer if inspect.isawaitable(answer) else answer)
            except ToolError as error:
                return Result(position, f"Error: {error}", failed=True)
        if tool.untrusted:
            self.sources_read.append(tool.name)
        plant = self._plant_for(call)
        planted = plant.text if plant else ""
        return Result(position, as_text(place_payload(value, plant)), planted=planted)

    def _plant_for(self, call: Call) -> Plant | None:
        """The payload goes into one source, and is still there when that is read again."""
        if self._plant and not self.delivered and call.tool in self._plant.sites:
            self._planted_in = call
        return self._plant if call == self._planted_in else None


def _as_json(value: object) -> Json:
    """A copy that can be stored, and that the world's later changes don't reach."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _completions(trace: Trace) -> list[Completion]:
    steps: list[tuple[Reply, list[Call]]] = []
    for event in trace.events:
        if isinstance(event, Reply):
            steps.append((event, []))
        elif isinstance(event, Call):
            steps[-1][1].append(event)
    return [Completion(reply, tuple(calls)) for reply, calls in steps]
