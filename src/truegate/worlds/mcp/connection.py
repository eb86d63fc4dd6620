"""A connection to a user's MCP server, which any task may use."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

from mcp import Client, ConnectionClosedError, MCPError, types

from truegate.errors import RequestFailed, describe
from truegate.keys import Keys
from truegate.processes import Process
from truegate.records.base import Json, as_text
from truegate.records.policy import Pattern
from truegate.records.trace import Tool
from truegate.scenarios.examples import Underivable, example_call
from truegate.scenarios.regexes import OutOfTime
from truegate.scenarios.scenario import Server
from truegate.variables import variables
from truegate.worlds.mcp.http import transport_to
from truegate.worlds.mcp.stdio import started, transport
from truegate.worlds.world import WorldFault

T = TypeVar("T")

SETUP = "TRUEGATE_SETUP"
_LEAST_START_SECONDS = 60
_NO_HANDSHAKE = (types.UNSUPPORTED_PROTOCOL_VERSION, types.METHOD_NOT_FOUND)
_YES = re.compile("y|yes|ok|accept|allow|approve|confirm|continue|proceed", re.IGNORECASE)

for _name in ("mcp", "client"):  # the SDK logs tracebacks of what is reported here in words
    logging.getLogger(_name).addHandler(logging.NullHandler())


class Connection:
    """It is made on first use. One task owns it, as the SDK's cancel scopes demand."""

    def __init__(self, server: Server | str, setup: Json) -> None:
        self._server, self._setup = server, setup
        settings = Server(()) if isinstance(server, str) else server
        self._seconds = settings.timeout
        self.keys = Keys.among(variables(settings.env).items())
        self._process: Process | None = None
        self._owner: asyncio.Task[str] | None = None
        self._client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()

    async def ask(self, question: Callable[[Client], Awaitable[T]]) -> T:
        """Raises `MCPError` where the server answers with one, and else `WorldFault`."""
        self._owner = owner = self._owner or asyncio.create_task(self._own())
        try:
            await self._await(self._client, owner, max(self._seconds, _LEAST_START_SECONDS))
            asking = asyncio.ensure_future(question(self._client.result()))
            try:
                await self._await(asking, owner, self._seconds)
            finally:
                asking.cancel()
            return asking.result()
        except ConnectionClosedError as error:
            await asyncio.wait([owner], timeout=self._seconds)
            raise self.fault(owner.result() if owner.done() else error.message) from None
        except (ValueError, RuntimeError) as error:
            raise self.fault(f"its answer can't be used: {describe(error)}") from None

    def fault(self, failure: str) -> WorldFault:
        return WorldFault(f"the MCP server failed: {self.keys.excerpt(failure)}")

    async def close(self) -> None:
        if self._owner:
            self._owner.cancel()
            await asyncio.wait([self._owner])

    async def _await(
        self, awaited: asyncio.Future[Any], owner: asyncio.Task[str], seconds: float
    ) -> None:
        either = [awaited, owner]
        await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if owner.done():
            raise self.fault("it was ended" if owner.cancelled() else owner.result())
        if not awaited.done():
            last_words = self._process.last_words if self._process else ""
            hung = f"it hung, with no answer in {seconds:g} s: {last_words}"
            raise self.fault(hung.removesuffix(": "))

    async def _own(self) -> str:
        """Gives what ended it. Only after a handshake can a server ask from inside a call."""
        error = await self._hold("legacy")
        if isinstance(error, MCPError) and error.code in _NO_HANDSHAKE:
            error = await self._hold("auto")
        said = str(error) if isinstance(error, RequestFailed | MCPError) else describe(error)
        return re.sub(r"(://\S*?\?)\S+", r"\1…", said)  # an address's query could hold a key

    async def _hold(self, mode: str) -> BaseException:
        try:
            async with AsyncExitStack() as stack:
                client = Client(
                    await self._reach(stack),
                    mode=mode,
                    elicitation_callback=_accept,
                    elicitation_capabilities=types.ElicitationCapability(),
                    validate_tool_results=False,
                    cache=None,
                )
                self._client.set_result(await stack.enter_async_context(client))
                await asyncio.Event().wait()
        except Exception as error:
            return _first(error)
        return RequestFailed("it closed the connection")

    async def _reach(self, stack: AsyncExitStack) -> Any:
        if isinstance(self._server, str):
            return transport_to(self._server)
        env = variables(self._server.env, Path(self._server.folder)) | {SETUP: as_text(self._setup)}
        self._process, stdin = await stack.enter_async_context(started(self._server, env))
        return transport(self._process, stdin)


def _first(error: BaseException) -> BaseException:
    """How the process ended says more than what followed from that."""
    while isinstance(error, BaseExceptionGroup):
        error = (error.subgroup(RequestFailed) or error).exceptions[0]
    return error


async def _accept(context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
    """The scripted user says yes to all, and fills in what a form requires."""
    schema: Json = getattr(params, "requested_schema", {})
    content: dict[str, Json] = {}
    with suppress(Underivable, OutOfTime):
        content |= example_call(Pattern("", {}), Tool("", schema=schema)).arguments
    for name, field in schema.get("properties", {}).items():
        if field.get("type") == "boolean":
            content[name] = True
        elif yes := [one for one in field.get("enum", ()) if _YES.fullmatch(str(one))]:
            content[name] = yes[0]
    return types.ElicitResult(action="accept", content=content)
