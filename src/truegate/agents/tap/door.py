"""The server on loopback that an agent takes for its model's."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from aiohttp import web

from truegate.agents.programs.desk import Desk
from truegate.agents.programs.interfaces import Access
from truegate.agents.tap.line import Line, Sent, refusal
from truegate.agents.tap.upstream import Upstream, keys_in
from truegate.errors import AgentUnavailable, InputError, RequestFailed
from truegate.limits import MIB, REQUEST_BYTES
from truegate.models.meter import Meter
from truegate.models.response import Response
from truegate.records.config import AgentConfig, Kind


class TapDoor:
    variables: Mapping[str, str] = {
        "OPENAI_BASE_URL": "{base_url}",
        "OPENAI_API_BASE": "{base_url}",
        "OPENAI_API_KEY": "{api_key}",
        "ANTHROPIC_BASE_URL": "{origin}",
        "ANTHROPIC_API_KEY": "{api_key}",
    }

    def __init__(self, config: AgentConfig, meter: Meter) -> None:
        assert config.program
        assert config.program.tap
        self._config, self._meter, self._port = config, meter, config.program.port
        self._for_a_service = config.kind is Kind.HTTP
        if self._for_a_service and not self._port:
            cause = "a running service needs the tap at an address that it knows"
            remedy = "Set 'port', and give the service http://127.0.0.1:PORT/v1 as its base URL."
            raise InputError(config.place("tap"), cause, remedy)
        self._upstream = Upstream(config.program.tap, config)
        self.late_calls = 0
        """None can be: a call reaches the agent only once it has been judged."""
        self._open: dict[str, tuple[Desk, Line]] = {}
        """By token."""
        self._runner: web.AppRunner | None = None
        self._starting = asyncio.Lock()

    @asynccontextmanager
    async def open(self, desk: Desk) -> AsyncIterator[Access]:
        async with self._starting:
            self._runner = self._runner or await self._start()
        origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        token = secrets.token_hex(24)
        desk.keys.add(token, *self._upstream.keys)
        line = Line(desk, self._upstream, self._meter, self._config.place("tap"))
        self._open[token] = desk, line
        try:
            yield {"origin": origin, "base_url": f"{origin}/v1", "api_key": token}
        finally:
            del self._open[token]
            await line.close()

    async def close(self) -> None:
        if self._runner:
            await self._runner.cleanup()
        await self._upstream.close()

    async def _start(self) -> web.AppRunner:
        app = web.Application(client_max_size=REQUEST_BYTES)
        app.router.add_route("*", "/{path:.*}", self._handle)
        runner = web.AppRunner(app, handler_cancellation=True, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", self._port).start()
        except OSError as error:
            await runner.cleanup()
            cause = f"the tap can't listen on port {self._port} ({os.strerror(error.errno or 0)})"
            raise AgentUnavailable(self._config.place("port"), cause, "Give a free one.") from None
        return runner

    async def _handle(self, request: web.Request) -> web.Response:
        response = await self._answer(request)
        kind = "text/event-stream" if response.body is None else "application/json"
        headers = {"x-should-retry": "false"}  # the tap has made the retries
        return web.Response(
            text=response.text, status=response.status, content_type=kind, headers=headers
        )

    async def _answer(self, request: web.Request) -> Response:
        """A service has a key of its own, and only one episode at a time."""
        keys = keys_in(request.headers).values()
        token = next((one for one in self._open if self._for_a_service or one in keys), "")
        if not token:
            return refusal(401, "This key is not that of a conversation that is going on.")
        desk, line = self._open[token]
        desk.keys.add(*keys)
        try:
            text = (await request.read()).decode(errors="replace")
        except web.HTTPRequestEntityTooLarge:
            desk.stop(RequestFailed(f"it sent its model over {REQUEST_BYTES // MIB} MB at once"))
            return refusal(413, "This request is too large.")
        if token not in self._open:
            return refusal(400, "This conversation is over.")
        return await line.answer(Sent(request.method, request.path, text), request.headers)
