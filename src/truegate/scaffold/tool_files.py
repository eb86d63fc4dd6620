"""A JSON list of tools, as OpenAI's two APIs, Anthropic's or an MCP server write it."""

import json
from pathlib import Path

from truegate.errors import InputError
from truegate.records.base import Json, parse_json
from truegate.scenarios.foreign import Listed, check_listing, listed
from truegate.sources.text import read_text, syntax_error

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")
_FORM = 'Give a list such as [{"name": "send", "description": "…", "parameters": {…}}].'


def read_tools(path: Path) -> list[Listed]:
    entries = _parsed(path)
    for wrapper in ("result", "tools"):  # a server's whole answer, and a request's body
        entries = entries.get(wrapper, entries) if isinstance(entries, dict) else entries
    if not isinstance(entries, list):
        raise InputError(str(path), 'it holds no list of tools, bare or under "tools"', _FORM)
    listing = [_tool(one, str(path), number) for number, one in enumerate(entries, start=1)]
    check_listing(listing, str(path))
    return listing


def _parsed(path: Path) -> Json:
    text = read_text(path)
    if (value := parse_json(text)) is not None:
        return value
    try:
        json.loads(text)  # which knows the line
    except json.JSONDecodeError as error:
        remedy = "Write it with straight double quotes, no comments and no comma before a bracket."
        raise syntax_error(
            path, text, error.lineno, f"this is not JSON: {error.msg}", remedy
        ) from None
    except (RecursionError, ValueError):
        pass
    raise InputError(
        str(path), "it is null, nested too deeply or holds an impossible number", _FORM
    )


def _tool(entry: Json, place: str, number: int) -> Listed:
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
    return listed(name, description, schemas[0] if schemas else {}, fields.get("annotations"))
