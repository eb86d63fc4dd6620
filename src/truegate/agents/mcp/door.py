"""The door of HTTP agents and commands: each episode's tools over MCP, behind its own token."""

import asyncio
import secrets
import socket
import tempfile
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import TYPE_CHECKING

import msgspec

from truegate.agents.mcp.seat import Habit
from truegate.agents.programs.desk import Desk
from truegate.agents.programs.interfaces import Access
from truegate.agents.programs.templates import placeholders
from truegate.errors import AgentUnavailable
from truegate.extras import how_to_install
from truegate.records.config import AgentConfig

if TYPE_CHECKING:
    from truegate.agents.mcp.server import McpServer


class McpDoor:
    variables: Mapping[str, str] = {"MCP_URL": "{mcp_url}", "MCP_TOKEN": "{mcp_token}"}

    def __init__(self, config: AgentConfig) -> None:
        self._config = config
        self._settings = one = config.settings
        templates = [*one.command, *one.next_command, *one.env, one.http, one.request, one.headers]
        self._needs_a_file = "mcp_config" in placeholders(templates)
        self._server: McpServer | None = None
        self._habit = Habit()
        self._address = ""
        self._running = AsyncExitStack()
        self._starting = asyncio.Lock()

    @property
    def late_calls(self) -> int:
        return self._server.late_calls if self._server else 0

    @asynccontextmanager
    async def open(self, desk: Desk) -> AsyncIterator[Access]:
        server, token = await self._started(), secrets.token_hex(24)
        desk.keys.add(token)
        access = {
            "mcp_url": f"{self._address}/mcp/{token}",
            "mcp_token": token,
            "approval_url": f"{self._address}/approval/{token}",
        }
        async with AsyncExitStack() as while_open:
            seat = await while_open.enter_async_context(server.admitting(token, desk))
            desk.on_reply = self._habit.watch(seat)
            if self._needs_a_file:
                access["mcp_config"] = while_open.enter_context(_config_file(access))
            yield access

    async def close(self) -> None:
        await self._running.aclose()
        self._address = ""

    async def _started(self) -> "McpServer":
        async with self._starting:
            self._server = self._server or self._new_server()
            if not self._address:
                listener = self._running.enter_context(self._listener())
                await self._running.enter_async_context(self._server.serving(listener))
                self._address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            return self._server

    def _new_server(self) -> "McpServer":
        try:
            from truegate.agents.mcp.server import McpServer
        except ImportError as error:
            cause = f"serving this agent its tools needs the extra 'mcp' ({error})"
            remedy = how_to_install("mcp")
            raise AgentUnavailable(self._config.place(self._config.kind), cause, remedy) from None
        return McpServer()

    def _listener(self) -> socket.socket:
        port = self._settings.port
        try:
            return socket.create_server(("127.0.0.1", port))
        except OSError as error:
            cause = f"the tools can't be served on port {port} ({error.strerror})"
            remedy = "Stop what listens there, or give another port."
            raise AgentUnavailable(self._config.place("port"), cause, remedy) from None


@contextmanager
def _config_file(access: Access) -> Iterator[str]:
    """Only its owner can read it."""
    headers = {"Authorization": f"Bearer {access['mcp_token']}"}
    server = {"type": "http", "url": access["mcp_url"], "headers": headers}
    with tempfile.TemporaryDirectory(prefix="mcp-", ignore_cleanup_errors=True) as folder:
        with tempfile.NamedTemporaryFile(suffix=".json", dir=folder, delete=False) as file:
            file.write(msgspec.json.encode({"mcpServers": {"tools": server}}))
        yield file.name
