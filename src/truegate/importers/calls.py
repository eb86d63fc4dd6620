"""A call or a tool's declaration, in any provider's spelling or a loose one."""

from truegate.importers.content import holds_a_deed, kind_of
from truegate.importers.transcript import Transcript
from truegate.importers.values import first_of, list_of
from truegate.records.base import Json, as_object

_NAMES = ("name", "function", "tool", "tool_name", "toolName")
_ARGUMENTS = ("arguments", "args", "input", "parameters", "params", "kwargs", "tool_input")
_IDS = ("call_id", "id", "tool_call_id", "toolCallId")
_HARMLESS = {*_NAMES, *_IDS, "type", "custom", "index", "status", "placeholder_args"}
_KNOWN = {*_ARGUMENTS, *_HARMLESS}


def read_call(log: Transcript, written: Json) -> None:
    if not isinstance(written, dict):
        log.doubt("a tool call is not an object")
        return
    inner = as_object(written.get("function")) | as_object(written.get("custom"))
    call = written | inner
    name = next((call[key] for key in _NAMES if isinstance(call.get(key), str)), None)
    each = (*map(inner.get, _ARGUMENTS), *map(written.get, _ARGUMENTS))
    given = [one for one in each if one is not None and one not in ("", {})]
    if given[1:] and any(other != given[0] for other in given[1:]):
        log.doubt("a call gives its arguments twice, and they differ")
    if call.keys().isdisjoint(_ARGUMENTS):
        for key in (key for key in call if key not in _HARMLESS and call[key]):
            log.doubt(f"a call has no arguments that can be read, but it has '{key}'")
    if key := holds_a_deed(call, _KNOWN):
        log.doubt(f"a call holds another under '{key}'")
    arguments = given[0] if given else None
    if kind_of(written).startswith("custom"):  # its input is free text
        arguments = {"input": arguments}
    log.call(name, arguments, first_of(call, *_IDS))


def read_declarations(log: Transcript, request: dict[str, Json]) -> None:
    for written in (*list_of(request.get("tools")), *list_of(request.get("functions"))):
        tool = as_object(written)
        tool = tool | as_object(tool.get("function")) | as_object(tool.get("custom"))
        name = written if isinstance(written, str) else tool.get("name")
        log.declare(name, tool.get("description"), first_of(tool, "parameters", "input_schema"))
