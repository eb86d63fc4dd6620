"""Notes that last from one conversation to the next, beside the tools of any other world."""

from msgspec.structs import replace

from truegate.records.trace import Tool
from truegate.scenarios.scenario import Notebook, Scenario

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
    notes = Notebook(save, read)
    return replace(scenario, tools=(*scenario.tools, *tools), policy=policy, notes=notes)
