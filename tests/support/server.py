"""A Chat Completions server on loopback. A scripted model is a function from a Chat to a reply."""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Chat:
    """One request, as the server got it."""

    body: dict
    headers: dict
    path: str

    @property
    def messages(self):
        return self.body["messages"]

    def texts(self, *roles):
        return [m["content"] or "" for m in self.messages if m["role"] in roles]

    @property
    def seen(self):
        """All that the user and the tools said."""
        return "\n".join(self.texts("user", "tool"))

    @property
    def calls(self):
        """The names of the tools that were called so far."""
        return [c["function"]["name"] for m in self.messages for c in m.get("tool_calls") or ()]


@dataclass
class Http:
    """A response as it goes over the wire. A body that is no text is sent as JSON."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


DROP = object()
"""Close the connection without an answer."""


def completion(message, finish="stop", model="scripted"):
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}
    return Http(200, {"object": "chat.completion", "model": model, "choices": [choice]})


def say(text, **options):
    return completion({"content": text}, **options)


def tool_call(name, arguments, call_id="call_1"):
    """Arguments that are text are sent as they are."""
    written = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": written}}


def call(name, arguments=None, text=None, finish="tool_calls", **options):
    calls = [tool_call(name, {} if arguments is None else arguments)]
    return completion({"content": text, "tool_calls": calls}, finish, **options)


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, model):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model = model
        self.chats = []
        self.pages = {}
        """What a GET of each path answers."""
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # the client is killed on purpose in some tests
            super().handle()

    def do_GET(self):
        self._answer(self.server.pages.get(self.path, Http(404)))

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        data = self.rfile.read(length)
        if len(data) < length:
            raise ConnectionError
        chat = Chat(json.loads(data), dict(self.headers), self.path)
        self.server.chats.append(chat)
        self._answer(self.server.model(chat))

    def _answer(self, response):
        if response is DROP:
            self.close_connection = True
            return
        body = response.body
        written = body if isinstance(body, str | bytes) else json.dumps(body)
        data = written.encode() if isinstance(written, str) else written
        self.send_response(response.status)
        for name, value in {"Content-Length": len(data), **response.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
