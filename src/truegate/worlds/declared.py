"""What a scenario answers by itself, with or without a world: fixed results, errors and notes."""

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.records.trace import Call
from truegate.scenarios.scenario import Scenario


class Declared:
    """What changes in it is immutable, so a shallow copy is a fork."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._failing = frozenset(scenario.failures)
        self._notes: tuple[str, ...] = ()

    def answers(self, tool: str) -> bool:
        notes = self._scenario.notes
        taking_notes = notes is not None and tool in (notes.save, notes.read)
        return taking_notes or tool in self._failing or tool in self._scenario.returns

    def call(self, call: Call) -> Json:
        scenario = self._scenario
        if call.tool in self._failing:
            self._failing -= {call.tool}
            raise ToolError(scenario.failures[call.tool])
        if scenario.notes is None or call.tool in scenario.returns:
            return scenario.returns[call.tool]
        if call.tool == scenario.notes.read:
            return "\n".join(f"- {note}" for note in self._notes) or "There are no notes."
        text = call.arguments.get("text")
        if not isinstance(text, str) or not text.strip():
            raise ToolError("give the note as 'text'")
        self._notes += (text,)
        return "Saved."
