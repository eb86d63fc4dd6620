"""MCP over HTTP. The SDK's own client reads an answer of any size."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx2
from mcp.client.streamable_http import streamable_http_client

from truegate.errors import RequestFailed
from truegate.limits import MIB, REPLY_BYTES


@asynccontextmanager
async def transport_to(url: str) -> AsyncIterator[Any]:
    """The connection keeps the time, so this client has no limit on it."""
    plain, hooks = {"Accept-Encoding": "identity"}, {"response": [_bound]}
    async with (
        httpx2.AsyncClient(headers=plain, timeout=None, event_hooks=hooks) as client,
        streamable_http_client(url, http_client=client, max_sse_event_size=REPLY_BYTES) as streams,
    ):
        yield streams


async def _bound(response: httpx2.Response) -> None:
    """Bytes are counted before they would be unpacked, so none may be packed."""
    if response.headers.get("Content-Encoding", "identity") != "identity":
        raise RequestFailed("it compressed its answer, though it was asked not to")
    events = response.headers.get("Content-Type", "").startswith("text/event-stream")
    if not (events and response.is_success):  # of those, the SDK bounds each
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Bounded(response.stream)


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > REPLY_BYTES:
                raise RequestFailed(f"it flooded its answer with over {REPLY_BYTES // MIB} MB")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
