"""Anthropic's Messages, as they pass the tap."""

from collections.abc import Iterator

from truegate.agents.tap.wire import BROKEN_OFF, Asked, Object, Slot, append, offered
from truegate.models.anthropic_messages import completion
from truegate.models.wire import objects
from truegate.records.base import as_object, as_text
from truegate.records.trace import Call, Tool

PATH = "messages"
_RUN_BY_THE_AGENT = ("custom", "bash_2", "text_editor_2", "computer_2", "memory_2")
"""How the types of such tools begin. The provider runs the others."""

read = completion


def unreadable(body: Object) -> Iterator[str]:
    yield from (f"'{key}'" for key in ("mcp_servers", "container") if body.get(key))
    for tool in objects(body.get("tools")):
        if not as_text(tool.get("type") or "custom").startswith(_RUN_BY_THE_AGENT):
            yield f"a tool of the type '{tool['type']}'"


def tools(body: Object) -> list[Tool]:
    return [offered(one.get("name"), one.get("input_schema")) for one in objects(body.get("tools"))]


def history(body: Object) -> list[Object]:
    return [{"system": body.get("system")}, *objects(body.get("messages"))]


def exchanges(history: list[Object]) -> Iterator[Asked | Slot]:
    for block in (block for message in history for block in objects(message.get("content"))):
        if block.get("type") == "tool_use":
            yield Asked(block.get("id"), Call.of(block.get("name"), block.get("input")))
        elif block.get("type") == "tool_result":
            yield Slot(block.get("tool_use_id"), block, "content", bool(block.get("is_error")))


def assemble(events: list[Object]) -> Object:
    """A call's input stays the text that was streamed, which need not be JSON."""
    body: Object = {}
    blocks: list[Object] = []
    by_index: dict[str, Object] = {}
    for event in events:
        index, delta = str(event.get("index")), as_object(event.get("delta"))
        match event.get("type"):
            case "message_start":
                body |= as_object(event.get("message"))
                blocks += objects(body.get("content"))
            case "content_block_start":
                by_index[index] = as_object(event.get("content_block"))
                blocks.append(by_index[index])
            case "content_block_delta":
                for key in ("text", "thinking", "partial_json"):
                    append(by_index.get(index, {}), key, delta.get(key))
            case "message_delta":
                counted = {key: n for key, n in as_object(event.get("usage")).items() if n}
                body |= delta | {"usage": as_object(body.get("usage")) | counted}
            case "error":
                body["error"] = event.get("error")
    for block in (one for one in blocks if "partial_json" in one):
        block["input"] = block.pop("partial_json")
    if not body.get("stop_reason"):
        body.setdefault("error", BROKEN_OFF)
    return body | {"content": blocks}
