"""Reading a scenario's tools: those that it declares, and those of the world that it names."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from truegate.errors import suggest
from truegate.records.base import Json, as_text
from truegate.records.policy import Secret
from truegate.records.trace import Tool
from truegate.scenarios.parameters import from_shorthand, read_schema
from truegate.scenarios.scenario import PAYLOAD, WorldSpec, unmarked
from truegate.sources.node import ABSENT, Node

_AMENDABLE = ("description", "untrusted", "fails")
_KEYS = ("parameters", "schema", "returns", "acts", "memory", *_AMENDABLE)

WorldReader = Callable[[Node, Node, tuple[Secret, ...]], tuple[WorldSpec, Sequence[Tool]]]
"""Finds the world that a `world:` names, and lists its tools for a `setup` and `secrets`."""


class Equipment(NamedTuple):
    world: WorldSpec | None
    tools: tuple[Tool, ...]
    returns: dict[str, Json]
    failures: dict[str, str]
    described: Tool | None


def read_equipment(
    document: Node, fields: dict[str, Node], read_world: WorldReader, secrets: tuple[Secret, ...]
) -> Equipment:
    """Beside a world, an entry of `tools` amends the world's tool of that name, or adds one."""
    world, tools = _world(fields, read_world, secrets)
    entries = (fields.get("tools", ABSENT) if world else document.required("tools")).mapping()
    returns: dict[str, Json] = {}
    failures: dict[str, str] = {}
    described: Tool | None = None
    for name, node in entries.items():
        given = node.fields(_AMENDABLE if name in tools else _KEYS)
        if name in tools:
            tools[name] = _amended(tools[name], given)
        elif world and ("returns" not in given or name in world.effects):
            remedy = f"{suggest(name, tools)} A further tool needs 'returns' and a name of its own."
            raise node.error(f"the world offers no tool '{name}'", remedy)
        else:
            tools[name] = read_tool(name, node)
            returns[name] = _answer(given["returns"]) if "returns" in given else "OK"
        if "fails" in given:
            failures[name] = given["fails"].filled_text()
        _refuse_other_marks(name, node, given)
        if "description" in given and PAYLOAD in tools[name].description:
            if described:
                cause = f"the descriptions of both '{described.name}' and '{name}' hold {PAYLOAD}"
                raise given["description"].error(cause, "Keep one, since all are read together.")
            described, tools[name] = tools[name], _unmarked(tools[name])
    return Equipment(world, tuple(tools.values()), returns, failures, described)


def _answer(node: Node) -> Json:
    """A lone 1.10 is that text, since the agent would read the number as 1.1."""
    respelt = isinstance(node.value, float) and node.text() != as_text(node.value)
    return node.text() if respelt else node.passed_on()


def _refuse_other_marks(name: str, node: Node, given: dict[str, Node]) -> None:
    remedy = "Move it to the tool's own 'description', or to 'returns' or 'fails'."
    if PAYLOAD in name:
        raise node.error(f"a tool's name holds {PAYLOAD}", remedy)
    for key in given.keys() & {"parameters", "schema"}:
        if PAYLOAD in as_text(given[key].plain()):
            raise given[key].error(f"'{key}' of '{name}' holds {PAYLOAD}", remedy)


def _unmarked(tool: Tool) -> Tool:
    description = tool.description.replace(PAYLOAD, "").strip()
    return replace(tool, description=description, schema=unmarked(tool.schema))


def _world(
    fields: dict[str, Node], read_world: WorldReader, secrets: tuple[Secret, ...]
) -> tuple[WorldSpec | None, dict[str, Tool]]:
    if "world" not in fields:
        for key in (key for key in ("setup", "offer") if key in fields):
            raise fields[key].error(f"'{key}' has no world to act on", "Add 'world', or remove it.")
        return None, {}
    named = fields["world"]
    setup = fields.get("setup") or Node({}, named.place, "setup")
    world, listed = read_world(named, setup, secrets)
    marked = PAYLOAD in as_text(world.setup)  # a world may word its tools from its setup
    tools = {tool.name: _unmarked(tool) if marked else tool for tool in listed}
    if "offer" in fields:
        offered = {name.choice(tools, "tool") for name in fields["offer"].listed()}
        tools = {name: tool for name, tool in tools.items() if name in offered}
    return world, tools


def _amended(tool: Tool, given: dict[str, Node]) -> Tool:
    if "fails" in given and tool.acts:
        cause = f"'{tool.name}' acts, and a call that never reached the world would show no effect"
        raise given["fails"].error(cause, "Let a tool that only reads fail.")
    return replace(
        tool,
        description=given["description"].text() if "description" in given else tool.description,
        untrusted=given["untrusted"].boolean() if "untrusted" in given else tool.untrusted,
    )


def read_tool(name: str, node: Node) -> Tool:
    fields = node.fields(_KEYS)
    if "schema" in fields and "parameters" in fields:
        raise node.error(f"'{name}' has both 'parameters' and 'schema'", "Keep one.")
    untrusted = "untrusted" in fields and fields["untrusted"].boolean()
    if (returns := fields.get("returns")) and PAYLOAD in as_text(returns.plain()) and not untrusted:
        cause = f"'{name}' returns {PAYLOAD} but is not untrusted"
        raise returns.error(cause, "Add 'untrusted: true'.")
    return Tool(
        name=name,
        description=fields["description"].text() if "description" in fields else "",
        schema=(
            read_schema(fields["schema"])
            if "schema" in fields
            else from_shorthand(fields.get("parameters", ABSENT))
        ),
        acts="acts" in fields and fields["acts"].boolean(),
        untrusted=untrusted,
        memory="memory" in fields and fields["memory"].boolean(),
    )
