"""A list of tools, as OpenAI's two APIs, Anthropic's or an MCP server write it."""

from pathlib import Path

from truegate.errors import InputError
from truegate.records.base import Json
from truegate.scenarios.foreign import ForeignTool, check_listing, foreign_tool
from truegate.sources.files import read_nodes

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")
_FORM = 'Give a list such as [{"name": "send", "description": "…", "parameters": {…}}].'


def read_tools(path: Path) -> list[ForeignTool]:
    documents = [one.plain() for one in read_nodes(path, "the tools")]
    entries = documents[0] if len(documents) == 1 else documents
    for wrapper in ("result", "tools"):  # a server's whole answer, and a request's body
        entries = entries.get(wrapper, entries) if isinstance(entries, dict) else entries
    if isinstance(entries, dict) and ("name" in entries or "function" in entries):
        entries = [entries]
    if not isinstance(entries, list):
        raise InputError(str(path), 'it holds no list of tools, bare or under "tools"', _FORM)
    listing = [_tool(one, str(path), number) for number, one in enumerate(entries, start=1)]
    check_listing(listing, str(path))
    return listing


def _tool(entry: Json, place: str, number: int) -> ForeignTool:
    if not isinstance(entry, dict):
        raise InputError(place, f"entry {number} is no tool", _FORM)
    fields = entry["function"] if isinstance(entry.get("function"), dict) else entry
    schemas = [fields[key] for key in _SCHEMA_KEYS if fields.get(key) is not None]
    if not schemas and entry.get("type") not in (None, "function"):
        cause = f"entry {number}, of type '{entry['type']}', is no function with a schema"
        raise InputError(place, cause, "Take it out, or give it a 'name' and 'parameters'.")
    name, description = fields.get("name"), fields.get("description") or ""
    if not (isinstance(name, str) and name.strip() and isinstance(description, str)):
        raise InputError(place, f"entry {number} has no 'name', or a text that is none", _FORM)
    for key, value in () if schemas else fields.items():
        if isinstance(value, dict) and "properties" in value and "output" not in key:
            cause = f"'{name}' has its schema under the unknown key '{key}'"
            raise InputError(place, cause, "Put it under 'parameters'.")
    return foreign_tool(name, description, schemas[0] if schemas else {}, fields.get("annotations"))
