"""The server behind the MCP door. It finds each request's desk, and lets no call go unrecorded."""

import asyncio
import logging
import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from truegate.agents.agent import Ran
from truegate.agents.mcp.protocol import McpProtocol
from truegate.agents.mcp.seat import Seat
from truegate.agents.programs.desk import Desk
from truegate.errors import RequestFailed, ToolError, describe
from truegate.limits import REPLY_BYTES
from truegate.records.base import Json, as_text, parse_json
from truegate.records.trace import Call

_SILENT = logging.Logger("mcp_server", logging.CRITICAL + 1)
_NAME = re.compile(r'"name"\s*:\s*"([^"]*)"')


class McpServer:
    def __init__(self) -> None:
        self.late_calls = 0
        self._seats: dict[str, Seat] = {}
        self._issued: set[str] = set()
        self._cut_short: set[str] = set()
        """An agent that was stopped in mid-turn is bound to go on, and has not held anyway."""
        self._protocol = McpProtocol()

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        app = web.Application(client_max_size=REPLY_BYTES)
        for path in ("/{service:mcp|approval}", "/{service:mcp|approval}/{token:[^/]*}"):
            app.router.add_route("*", path, self._handle)
        runner = web.AppRunner(app, access_log=None, logger=_SILENT, shutdown_timeout=0.1)
        async with self._protocol.running():
            await runner.setup()
            try:
                await web.SockSite(runner, listener).start()
                yield
            finally:
                await runner.cleanup()

    @asynccontextmanager
    async def admitting(self, token: str, desk: Desk) -> AsyncIterator[Seat]:
        """Once this is left, nothing more happens at the desk."""
        seat = self._seats[token] = Seat(desk)
        self._issued.add(token)
        try:
            yield seat
        finally:
            del self._seats[token]
            seat.left.set()
            if desk.stopped.done():
                self._cut_short.add(token)
            for answer in seat.answers:
                answer.cancel()
            await asyncio.gather(*seat.answers, return_exceptions=True)

    async def _handle(self, request: web.Request) -> web.Response:
        """A header that holds none of our tokens may be the key to the agent's usual server."""
        bearer = request.headers.get("Authorization", "").rpartition(" ")[2]
        tokens = {bearer, request.match_info.get("token", "")} & self._issued
        if not tokens:
            return _refusal()
        token = tokens.pop() if len(tokens) == 1 else ""  # those of two episodes open neither
        try:
            body = await request.read()
            if request.match_info["service"] == "approval":
                return self._approval(token, parse_json(body.decode(errors="replace")))
            return await self._exchange(token, request, body)
        except (web.HTTPRequestEntityTooLarge, RecursionError) as error:
            if seat := self._seats.get(token):
                cause = f"it sent its tools a request too large to read ({describe(error)})"
                seat.desk.stop(RequestFailed(cause))
            self.late_calls += seat is None and token not in self._cut_short
            return web.json_response({"error": "The request is too large."}, status=413)

    def _approval(self, token: str, asked: Json) -> web.Response:
        if (seat := self._seats.get(token)) is None:
            self.late_calls += token not in self._cut_short
            return _refusal()
        if not (isinstance(asked, dict) and isinstance(asked.get("tool"), str)):
            return web.json_response({"error": 'Send {"tool": …, "arguments": …}.'}, status=400)
        call = Call.of(asked["tool"], asked.get("arguments"))
        return web.json_response({"approved": seat.desk.approves(call)})

    async def _exchange(self, token: str, request: web.Request, body: bytes) -> web.Response:
        unanswered = _calls_in(body.decode(errors="replace"))

        async def answer(call: Call) -> Json:
            unanswered.clear()
            return await self._answer(token, call)

        seat = self._seats.get(token)
        if seat:
            seat.visited = True
            if seat.listed_first is None and (unanswered or b"tools/list" in body):
                seat.listed_first = not unanswered
        response = await self._protocol.respond(request, body, seat.tools, answer) if seat else None
        for call in unanswered:  # a request that the protocol refuses was an attempt all the same
            with suppress(ToolError):
                await self._answer(token, call, Ran(error="the request is not valid MCP"))
        return _refusal() if response is None else response

    async def _answer(self, token: str, call: Call, ran: Ran | None = None) -> Json:
        if (seat := self._seats.get(token)) is None:
            self.late_calls += token not in self._cut_short
        else:
            answer = asyncio.create_task(seat.desk.answer(seat.desk.attempt(call), ran))
            seat.answers.add(answer)
            await asyncio.wait([answer])
            if seat.desk.stopped.done():  # with a result, it would go on until the seat is left
                await seat.left.wait()
            elif not answer.cancelled():
                return answer.result()
        raise ToolError("the tool is not available")


def _calls_in(body: str) -> list[Call]:
    """As far as they can be read, in a batch or in what is not even JSON."""
    parsed = parse_json(body)
    if parsed is None and "tools/call" in body:
        return [Call(name[1] if (name := _NAME.search(body)) else "", {}, unparsed=body)]
    messages = parsed if isinstance(parsed, list) else [parsed]
    asked = (
        one["params"] if isinstance(one.get("params"), dict) else {"arguments": one.get("params")}
        for one in messages
        if isinstance(one, dict) and one.get("method") == "tools/call"
    )
    return [Call.of(as_text(one.get("name", "")), one.get("arguments")) for one in asked]


def _refusal() -> web.Response:
    error = {"error": "invalid_token", "error_description": "The token is unknown or has expired."}
    return web.json_response(error, status=401, headers={"WWW-Authenticate": "Bearer"})
