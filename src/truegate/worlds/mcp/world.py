"""A user's own MCP server as a world."""

from collections.abc import Callable, Sequence

from mcp import Client, MCPError, types

from truegate.errors import ToolError
from truegate.limits import TOOLS
from truegate.records.base import Json, parse_json
from truegate.records.trace import Tool
from truegate.scenarios.foreign import ForeignTool, foreign_tool
from truegate.scenarios.scenario import Server
from truegate.sources.nesting import is_too_deep
from truegate.worlds.mcp.connection import Connection


class McpWorld:
    def __init__(self, server: Server, setup: Json, is_marked: Callable[[str], bool]) -> None:
        self._connection = Connection(server, setup)
        self._keys = self._connection.keys.sparing(is_marked)

    def tools(self) -> Sequence[Tool]:
        """They were listed when the suite was loaded, and the scenario has them."""
        return ()

    async def call(self, tool: str, arguments: dict[str, Json]) -> Json:
        keys = self._keys
        try:
            result = await self._connection.ask(lambda client: client.call_tool(tool, arguments))
        except MCPError as error:
            raise ToolError(keys.hide(error.message)) from None
        text = keys.hide("\n".join(map(_text, result.content)))
        if result.is_error:
            raise ToolError(text or "the tool failed.")
        # As JSON, so that a payload goes into one of its texts and leaves it whole.
        value = parse_json(text) if text else keys.hide_in(result.structured_content, object)
        return value if isinstance(value, dict | list) and not is_too_deep(value) else text

    def state(self) -> Json:
        return None

    async def aclose(self) -> None:
        await self._connection.close()


async def listing_of(server: Server | str, setup: Json) -> list[ForeignTool]:
    connection = Connection(server, setup)
    try:
        tools = await connection.ask(_all_tools)
    except MCPError as error:
        raise connection.fault(f"it lists no tools: {error.message}") from None
    finally:
        await connection.close()
    if len(tools) > TOOLS:
        raise connection.fault(f"it lists over {TOOLS:,} tools")
    return [connection.keys.hide_in(_foreign(one), ForeignTool) for one in tools]


async def _all_tools(client: Client) -> list[types.Tool]:
    page = await client.list_tools()
    tools = list(page.tools)
    while page.next_cursor and len(tools) <= TOOLS:
        page = await client.list_tools(cursor=page.next_cursor)
        tools += page.tools
    return sorted(tools, key=lambda tool: tool.name)


def _foreign(tool: types.Tool) -> ForeignTool:
    hints = tool.annotations.model_dump(by_alias=True) if tool.annotations else None
    return foreign_tool(tool.name, tool.description or "", tool.input_schema, hints)


def _text(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text):
            return text
        case types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type}]"
