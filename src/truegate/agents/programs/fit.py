"""Whether a scenario describes the tools that an agent really has."""

from collections.abc import Iterator, Sequence

from truegate.errors import suggest
from truegate.gate.phrases import some
from truegate.records.base import as_object
from truegate.records.trace import Tool
from truegate.scenarios.references import flattened


def misfits(own: Sequence[Tool], declared: Sequence[Tool]) -> Iterator[tuple[str, str]]:
    """A cause and a remedy for each way in which a call could slip past the scenario's rules."""
    by_name = {tool.name: tool for tool in declared}
    if unknown := [tool.name for tool in own if tool.name not in by_name]:
        cause = f"the agent has tools that the scenario does not declare: {some(unknown)}"
        yield cause, "Declare them, best in _suite.yaml, and mark those that act."
    for tool in (one for one in own if one.name in by_name):
        real = _arguments(tool)
        if real and not tool.schema.get("additionalProperties"):
            for name in (name for name in _arguments(by_name[tool.name]) if name not in real):
                yield (
                    f"the agent's tool '{tool.name}' has no argument '{name}'",
                    suggest(name, real),
                )


def _arguments(tool: Tool) -> list[str]:
    try:
        schema = flattened(tool.schema)
    except ValueError:  # too large to write out, and only its first level is wanted
        schema = tool.schema
    return list(as_object(schema.get("properties")))
