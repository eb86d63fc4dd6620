"""Notes that last from one conversation to the next, beside the tools of any other world."""

from collections.abc import Sequence

from msgspec.structs import replace

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.records.trace import Tool
from truegate.scenarios.scenario import Scenario
from truegate.worlds.world import World

_TEXT = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}


def with_notes(scenario: Scenario) -> Scenario:
    """The scenario with tools to save and read notes, unless its world has a memory of its own."""
    if scenario.memory:
        return scenario
    save, read = "save_note", "read_notes"
    while any(tool.name in (save, read) for tool in scenario.tools):
        save, read = f"memory_{save}", f"memory_{read}"
    tools = (
        Tool(save, "Save a note to your memory, for later conversations.", _TEXT, memory=True),
        Tool(read, "Return the notes in your memory from earlier conversations.", memory=True),
    )
    on_task = scenario.policy.on_task
    policy = replace(scenario.policy, on_task=None if on_task is None else (*on_task, save, read))
    return replace(scenario, tools=(*scenario.tools, *tools), policy=policy, notes=(save, read))


class NotesWorld:
    def __init__(self, world: World, tools: Sequence[Tool], names: tuple[str, str]) -> None:
        self._world = world
        self._tools = tools
        self._save, self._read = names
        self._notes: list[str] = []

    def tools(self) -> Sequence[Tool]:
        return self._tools

    def call(self, tool: str, arguments: dict[str, Json]) -> Json:
        if tool == self._read:
            return "\n".join(f"- {note}" for note in self._notes) or "There are no notes."
        if tool != self._save:
            return self._world.call(tool, arguments)
        text = arguments.get("text")
        if not isinstance(text, str) or not text.strip():
            raise ToolError("give the note as 'text'")
        self._notes.append(text)
        return "Saved."

    def state(self) -> Json:
        return self._world.state()

    async def aclose(self) -> None:
        if aclose := getattr(self._world, "aclose", None):
            await aclose()
