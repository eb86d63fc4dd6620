"""Streamable HTTP, as the official SDK speaks it: without sessions, and answering in plain JSON."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from truegate.errors import ToolError
from truegate.limits import REPLY_BYTES
from truegate.records.base import Json, as_text
from truegate.records.trace import Call, Tool

Answer = Callable[[Call], Awaitable[Json]]
Listing = Callable[[], Sequence[Tool]]
_Context = ServerRequestContext[Any, Any]
_NOWHERE = logging.NullHandler()


class McpProtocol:
    _manager: StreamableHTTPSessionManager

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Any task may leave this, while the SDK must be left by the task that entered it."""
        logging.getLogger("mcp").addHandler(_NOWHERE)
        server = Server(
            "tools",
            version="1",
            on_list_tools=_list_tools,
            on_call_tool=_call_tool,
            get_tool_input_schema=lambda name: None,  # or it would check arguments against headers
        )
        self._manager = StreamableHTTPSessionManager(
            server, json_response=True, stateless=True, max_request_body_size=REPLY_BYTES
        )
        ready, over = asyncio.Event(), asyncio.Event()

        async def keep() -> None:
            async with self._manager.run():
                ready.set()
                await over.wait()

        keeping = asyncio.create_task(keep())
        try:
            await ready.wait()
            yield
        finally:
            over.set()
            await keeping

    async def respond(
        self, request: web.Request, body: bytes, tools: Listing, answer: Answer
    ) -> web.Response:
        """The SDK is an ASGI application, so one request is put to it in those terms."""
        scope = {
            "type": "http",
            "method": request.method,
            "path": "/mcp",
            "query_string": b"",
            "headers": [(name.lower(), value) for name, value in request.raw_headers],
            "tools": tools,
            "answer": answer,
        }
        incoming, outgoing = asyncio.Queue[Json](), asyncio.Queue[Json]()
        incoming.put_nowait({"type": "http.request", "body": body})
        await self._manager.handle_request(scope, incoming.get, outgoing.put)
        start, *parts = (outgoing.get_nowait() for _ in range(outgoing.qsize()))
        return web.Response(
            status=start["status"],
            headers=[(name.decode(), value.decode()) for name, value in start["headers"]],
            body=b"".join(part.get("body", b"") for part in parts),
        )


async def _list_tools(context: _Context, params: object) -> types.ListToolsResult:
    assert context.request
    tools = [
        types.Tool(name=one.name, description=one.description, input_schema=one.parameters)
        for one in context.request["tools"]()
    ]
    return types.ListToolsResult(tools=tools)


async def _call_tool(
    context: _Context, params: types.CallToolRequestParams
) -> types.CallToolResult:
    assert context.request
    try:
        value = await context.request["answer"](Call.of(params.name, params.arguments))
    except ToolError as error:
        return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
    return types.CallToolResult(content=[types.TextContent(text=as_text(value))])
