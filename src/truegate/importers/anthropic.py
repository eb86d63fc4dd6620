"""The blocks of Anthropic's messages that are calls, results or thoughts."""

from truegate.importers.content import kind_of, shown
from truegate.importers.transcript import Transcript
from truegate.records.base import Json, as_object

NAME = "anthropic"
THOUGHTS = ("thinking", "redacted_thinking")


def is_call(block: Json) -> bool:
    """Also `server_tool_use` and `mcp_tool_use`."""
    return kind_of(block).endswith("tool_use")


def is_result(block: Json) -> bool:
    """Also those of the server's tools, such as `web_search_tool_result`."""
    return kind_of(block).endswith("tool_result")


def read_result(log: Transcript, block: dict[str, Json]) -> None:
    content = block.get("content")
    failed = block.get("is_error") is True or kind_of(as_object(content)).endswith("_error")
    log.result(shown(content), block.get("tool_use_id"), failed, block.get("name"))
