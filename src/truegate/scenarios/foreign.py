"""Tools as servers and other programs list them."""

from collections.abc import Sequence

from truegate.errors import InputError
from truegate.records.base import Json, Record
from truegate.records.trace import Tool
from truegate.scenarios.parameters import schema_flaw
from truegate.scenarios.regexes import regex_flaw
from truegate.sources.nesting import is_too_deep


class ForeignTool(Record, frozen=True):
    """A tool, with what an MCP server hints about it. None is no hint."""

    tool: Tool
    read_only: bool | None = None
    open_world: bool | None = None


def foreign_tool(name: str, description: str, schema: Json, hints: Json = None) -> ForeignTool:
    hints = (
        {k: v for k, v in hints.items() if isinstance(v, bool)} if isinstance(hints, dict) else {}
    )
    tool = Tool(name, description, schema if is_too_deep(schema) else _readable(schema))
    return ForeignTool(tool, hints.get("readOnlyHint"), hints.get("openWorldHint"))


def check_listing(listing: Sequence[ForeignTool], place: str) -> None:
    if not listing:
        raise InputError(place, "it lists no tool", "Check that it is the right one.")
    seen = set()
    for tool in (one.tool for one in listing):
        if flaw := schema_flaw(tool.schema):
            cause = f"the schema of '{tool.name}' is not a JSON Schema: {flaw}"
            raise InputError(place, cause, "Mend it where the tool is defined.")
        if tool.name in seen:
            raise InputError(place, f"two tools are named '{tool.name}'", "Rename one.")
        seen.add(tool.name)


def _readable(schema: Json) -> Json:
    """Without the limits that other languages write, and that no scenario could hold."""
    if isinstance(schema, list):
        return [_readable(one) for one in schema]
    if not isinstance(schema, dict):
        return schema
    return {key: _readable(one) for key, one in schema.items() if not _is_foreign(key, one)}


def _is_foreign(key: str, value: Json) -> bool:
    if key == "pattern" and isinstance(value, str):
        return regex_flaw(value) is not None  # such as \p{L}
    return type(value) in (int, float) and value != 0 and not 1e-99 < abs(value) < 1e99
