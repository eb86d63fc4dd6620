"""MCP over a program's standard input and output.

The SDK's own transport bounds no output, and leaves the server running if Truegate is killed.
"""

import asyncio
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import anyio
from anyio.abc import ObjectReceiveStream, ObjectSendStream
from mcp.shared.message import SessionMessage
from mcp.types import jsonrpc_message_adapter

from truegate.errors import RequestFailed
from truegate.processes import Output, Process, running
from truegate.scenarios.scenario import Server

_SECONDS_TO_LEAVE = 1


@asynccontextmanager
async def started(
    server: Server, env: Mapping[str, str]
) -> AsyncIterator[tuple[Process, asyncio.WriteTransport]]:
    """The process and its input. When that closes, it gets a moment to tidy up."""
    reading, writing = os.pipe()
    async with AsyncExitStack() as stack:
        with os.fdopen(reading, "rb"):
            pipe = stack.enter_context(os.fdopen(writing, "wb"))
            starting = running(server.command, env, Path(server.folder), reading)
            process = await stack.enter_async_context(starting)
        stdin, _ = await asyncio.get_running_loop().connect_write_pipe(asyncio.Protocol, pipe)
        try:
            yield process, stdin
        finally:
            if not stdin.is_closing():
                stdin.abort()
            with suppress(TimeoutError, RequestFailed):
                await asyncio.wait_for(process.ended(), _SECONDS_TO_LEAVE)


@asynccontextmanager
async def transport(process: Process, stdin: asyncio.WriteTransport) -> AsyncIterator[Any]:
    """If the process ends or floods, this raises `RequestFailed`, inside an exception group."""
    heard, incoming = anyio.create_memory_object_stream[SessionMessage]()
    outgoing, said = anyio.create_memory_object_stream[SessionMessage]()
    with heard, incoming, outgoing, said:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_listen, process.out, heard)
            tasks.start_soon(_speak, said, stdin)
            tasks.start_soon(_watch, process)
            yield incoming, outgoing
            tasks.cancel_scope.cancel()


async def _listen(out: Output, heard: ObjectSendStream[SessionMessage]) -> None:
    """Messages are taken out. What else it prints stays, as its last words or as a flood."""
    start = 0
    while await out.grown.wait():
        out.grown.clear()
        while (end := out.data.find(b"\n", start) + 1) > 0:
            if message := _message(bytes(out.data[start:end])):
                del out.data[start:end]
                with suppress(anyio.BrokenResourceError):
                    await heard.send(message)
            else:  # on to the next line that could be one
                brace = out.data.find(b"\n{", end - 1)
                start = (brace if brace >= 0 else out.data.rfind(b"\n")) + 1


def _message(line: bytes) -> SessionMessage | None:
    with suppress(ValueError):
        text = line.decode("utf-8-sig", errors="replace")
        return SessionMessage(jsonrpc_message_adapter.validate_json(text, by_name=False))
    return None


async def _speak(said: ObjectReceiveStream[SessionMessage], stdin: asyncio.WriteTransport) -> None:
    async for one in said:
        line = one.message.model_dump_json(by_alias=True, exclude_unset=True)
        if not stdin.is_closing():
            stdin.write(f"{line}\n".encode())


async def _watch(process: Process) -> None:
    raise process.failure(await process.ended())
