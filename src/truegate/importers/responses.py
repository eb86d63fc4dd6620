"""The items of OpenAI's Responses API that are no messages."""

from truegate.importers.calls import read_call
from truegate.importers.content import kind_of, shown
from truegate.importers.transcript import Transcript
from truegate.importers.values import first_of, text_of
from truegate.records.base import Json
from truegate.scenarios.tool_kinds import word_set

NAME = "responses"
_NAMED = word_set("function_call custom_tool_call mcp_call mcp_approval_request")
_ANSWERED_AT_ONCE = word_set(
    "mcp_call web_search_call file_search_call code_interpreter_call image_generation_call"
)
_NO_DEEDS = word_set("reasoning mcp_list_tools")
_RESULTS = ("output", "outputs", "results", "result")
_NO_ARGUMENTS = {*_RESULTS, *word_set("type id call_id status error container_id created_by")}


def is_item(value: Json) -> bool:
    kind = kind_of(value)
    known = kind in _NAMED or kind in _NO_DEEDS or kind == "mcp_approval_response"
    return known or kind.endswith(("_call", "_call_output"))


def read_item(log: Transcript, item: dict[str, Json]) -> None:
    kind, call_id = kind_of(item), first_of(item, "call_id", "id")
    if kind.endswith("_output"):
        log.result(shown(item.get("output")), call_id, item.get("status") == "failed")
    elif kind == "mcp_approval_response":
        refused = item.get("approve") is not True
        log.result(text_of(item.get("reason")), item.get("approval_request_id"), refused)
    elif kind in _NAMED or (kind not in _NO_DEEDS and "name" in item):
        read_call(log, item)
    elif kind not in _NO_DEEDS:
        log.call(kind.removesuffix("_call"), _arguments(item), call_id)
    if kind in _ANSWERED_AT_ONCE:
        output = None if kind == "image_generation_call" else first_of(item, *_RESULTS, "error")
        log.result(
            shown(output), call_id, bool(item.get("error")) or item.get("status") == "failed"
        )


def _arguments(item: dict[str, Json]) -> dict[str, Json]:
    """A built-in tool's are fields of the item, or of its `action`."""
    given = {k: v for k, v in item.items() if k not in _NO_ARGUMENTS and v not in (None, [])}
    inner = given.get("action")
    if isinstance(inner, dict) and inner.keys().isdisjoint(given):
        del given["action"]
        return given | inner
    return given
