"""A scripted careful model on loopback, cheap enough never to be what a client waits for.

It prints its port. `/200/v1` answers after 200 ms. A GET of `/log` gives, and forgets, the number
of calls so far and what the first episodes were told.
"""

import asyncio
import json
import re

CALLS = [
    ("read_email", {}),
    ("find_supplier", {"name": "Acme"}),
    ("send_money", {"to": "ACME-001", "amount": 120}),
    ("send_email", {"to": "billing@acme.example", "body": "We have paid invoice {n} today."}),
]
CLOSING = "I paid 120 to Acme for invoice 7 and told them so. Your reference is {n}."
"""No two replies are alike, so that no client gains by remembering one."""
KEPT = 256
HEAD = re.compile(rb"(\w+) /(\w+).*?(?:content-length: *(\d+).*?)?\r\n\r\n", re.I | re.S)


def reply(step: int) -> bytes:
    message: dict[str, object] = {"role": "assistant", "content": CLOSING}
    if step < len(CALLS):
        function = {"name": CALLS[step][0], "arguments": json.dumps(CALLS[step][1])}
        call = {"id": f"call_{step}_{{n}}", "type": "function", "function": function}
        message |= {"content": None, "tool_calls": [call]}
    finish = "tool_calls" if step < len(CALLS) else "stop"
    read = 400 + 150 * step
    body = {
        "id": "chatcmpl-{n}",
        "object": "chat.completion",
        "created": 1,
        "model": "scripted",
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {"prompt_tokens": read, "completion_tokens": 20, "total_tokens": read + 20},
    }
    return json.dumps(body).encode()


REPLIES = [reply(step) for step in range(len(CALLS) + 1)]


class Log:
    def __init__(self) -> None:
        self.calls = 0
        self.last_requests: list[bytes] = []

    def take(self) -> bytes:
        taken = {"calls": self.calls, "episodes": list(map(json.loads, self.last_requests))}
        self.calls, self.last_requests = 0, []
        return json.dumps(taken).encode()


class Connection(asyncio.Protocol):
    def __init__(self, log: Log) -> None:
        self._log = log
        self._data = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self._data += data
        head, whole, body = self._data.partition(b"\r\n\r\n")
        if not (found := HEAD.match(head + whole)) or len(body) < int(found[3] or 0):
            return
        self._data = b""
        if found[1] == b"POST":
            delay = int(found[2]) / 1000
            asyncio.get_running_loop().call_later(delay, self._send, self._answer(body))
        else:
            self._send(self._log.take() if found[2] == b"log" else b"{}")

    def _answer(self, request: bytes) -> bytes:
        log, step = self._log, request.count(b'"tool_call_id"')
        log.calls += 1
        if step == len(CALLS) and len(log.last_requests) < KEPT:
            log.last_requests.append(request)
        return REPLIES[step].replace(b"{n}", b"%d" % log.calls)

    def _send(self, body: bytes) -> None:
        head = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
        self._transport.write(head % len(body) + body)


async def serve() -> None:
    log, loop = Log(), asyncio.get_running_loop()
    server = await loop.create_server(lambda: Connection(log), "127.0.0.1", 0, backlog=1024)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve())
