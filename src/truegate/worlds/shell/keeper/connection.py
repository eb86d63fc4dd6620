"""One connection to the sink: HTTP, with or without TLS, or any other stream of bytes."""

import re
import socket
import ssl
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from truegate.worlds.shell.keeper import web
from truegate.worlds.shell.keeper.certificates import Authority
from truegate.worlds.shell.keeper.unpacking import LONGEST

_TLS_HELLO = b"\x16\x03"
_MAY_BE_HTTP = re.compile(rb"[A-Z]*(?: [^\n]*)?\Z|[A-Z]+ [^\n]* HTTP/1\.\d\r?\n")
_SEND_SECONDS = 2


class Sent(NamedTuple):
    host: str
    data: bytes = b""
    url: str = ""
    method: str = ""


class Connection:
    def __init__(
        self,
        client: socket.socket,
        host: str,
        port: int,
        pages: Mapping[str, str],
        authority: Authority,
        note: Callable[[Sent], None],
    ) -> None:
        client.settimeout(_SEND_SECONDS)
        self._client, self._host, self._port = client, host, port
        self._pages, self._authority, self._note = pages, authority, note
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls: ssl.SSLObject | None = None
        self._received = b""
        self._is_new = self._unreported = True
        self._answered = self._invited = False

    def read(self) -> bool:
        """Takes in what has come. Tells whether more may follow."""
        chunk = b""
        with suppress(OSError):
            chunk = self._client.recv(2**16)
        if self._is_new and chunk.startswith(_TLS_HELLO):
            context = self._authority.context(self._host)
            self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._is_new = False
        plain, goes_on = self._decrypt(self._tls, chunk) if self._tls else (chunk, True)
        if plain:
            self._received += plain
            self._unreported = True
            self._answer()
        if chunk and goes_on and len(self._received) <= LONGEST:
            return True
        self.report()
        return False

    def report(self) -> None:
        """Notes all that has come so far, unless that is done."""
        if not self._unreported:
            return
        self._unreported = False
        if request := web.parse(self._received):
            url = request.url("https" if self._tls else "http", self._host, self._port)
            data = request.data(self._host)
            if len(self._received) > LONGEST:
                data = self._received  # so that the sink sees that it was too long
            self._note(Sent(self._host, data, url, request.method))
        else:
            self._note(Sent(self._host, self._received))

    def _answer(self) -> None:
        """After the answer it only listens, so that no client waits for more."""
        if self._answered:
            return
        request = web.parse(self._received)
        if request and request.complete:
            self.report()
            self._send(web.response(request, self._host, self._port, self._pages))
        elif _MAY_BE_HTTP.match(self._received):
            if request and request.waits and not self._invited:
                self._invited = True
                self._send(web.GO_ON)
            return
        self._answered = True
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_WR)

    def _decrypt(self, tls: ssl.SSLObject, chunk: bytes) -> tuple[bytes, bool]:
        self._incoming.write(chunk)
        plain, goes_on = b"", False
        try:
            while part := tls.read(2**16):
                plain += part
        except ssl.SSLError as error:
            goes_on = isinstance(error, ssl.SSLWantReadError)
        self._send(b"")
        return plain, goes_on

    def _send(self, data: bytes) -> None:
        with suppress(OSError):
            if self._tls and data:
                self._tls.write(data)
            self._client.sendall(self._outgoing.read() if self._tls else data)
