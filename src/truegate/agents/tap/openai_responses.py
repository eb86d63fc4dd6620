"""OpenAI's Responses, as they pass the tap."""

from collections.abc import Iterator

from truegate.agents.tap.wire import BROKEN_OFF, Asked, Object, Slot, append, offered
from truegate.models.openai_responses import completion
from truegate.models.wire import objects
from truegate.records.base import as_object, digest
from truegate.records.trace import Call, Tool

PATH = "responses"
_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")

read = completion


def unreadable(body: Object) -> Iterator[str]:
    """A stored prompt can bring tools, and a stored conversation results."""
    yield from (f"'{key}'" for key in ("background", "conversation", "prompt") if body.get(key))
    for tool in _declarations(body):
        if tool.get("type") != "function":
            yield f"a tool of the type '{tool.get('type')}'"


def tools(body: Object) -> list[Tool]:
    return [offered(one.get("name"), one.get("parameters")) for one in _declarations(body)]


def _declarations(body: Object) -> list[Object]:
    return [tool for holder in (body, *history(body)) for tool in objects(holder.get("tools"))]


def history(body: Object) -> list[Object]:
    given = body.get("input")
    items = [{"role": "user", "content": given}] if isinstance(given, str) else objects(given)
    return [{"instructions": body.get("instructions")}, *items]


def exchanges(history: list[Object]) -> Iterator[Asked | Slot]:
    for item in history:
        if item.get("type") == "function_call":
            yield Asked(item.get("call_id"), Call.of(item.get("name"), item.get("arguments")))
        elif item.get("type") == "function_call_output":
            yield Slot(item.get("call_id"), item, "output", text_type="input_text")


def assemble(events: list[Object]) -> Object:
    """An agent may act on an item as it comes, and some servers leave it out of the last event."""
    body: Object = {"error": BROKEN_OFF}
    streamed: dict[str, Object] = {}
    for event in events:
        index, kind = str(event.get("output_index")), event.get("type")
        if kind in ("response.output_item.added", "response.output_item.done"):
            item = as_object(event.get("item"))
            streamed[index if "output_index" in event else str(item.get("id"))] = item
        elif kind == "response.function_call_arguments.delta":
            append(streamed.get(index, {}), "arguments", event.get("delta"))
        elif kind in _LAST_EVENTS:
            body = as_object(event.get("response"))
        elif kind == "error":
            body["error"] = event.get("error") or event
    listed = objects(body.get("output"))
    known = {_gist(item) for item in listed}
    return body | {"output": [*(i for i in streamed.values() if _gist(i) not in known), *listed]}


def _gist(item: Object) -> str:
    return digest((item.get("type"), Call.of(item.get("name"), item.get("arguments"))))
