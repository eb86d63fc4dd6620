"""A forward proxy and a TLS server, both on loopback."""

import select
import socket
import ssl
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from support.server import Server


class TlsServer(Server):
    def __init__(self, model, authority):
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(self._context)
        super().__init__(model)
        self.url = self.url.replace("http:", "https:")

    def get_request(self):
        connection, address = super().get_request()
        return self._context.wrap_socket(connection, server_side=True), address


class Proxy(ThreadingTCPServer):
    """Passes bytes on to a port of this machine, whatever host is asked for."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.heads = []
        """The request line and headers with which each connection began."""
        self.refusals = []
        """The statuses for the next connections. Their pages quote the request."""
        self.address = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class _Relay(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        lines = []
        while (line := self.rfile.readline()).strip():
            lines.append(line.decode())
        self.server.heads.append("".join(lines))
        with suppress(OSError):
            if self.server.refusals:
                self._refuse(self.server.refusals.pop(0), "".join(reversed(lines)))
            else:
                self._relay(lines)

    def _refuse(self, status, page):
        head = f"HTTP/1.1 {status} No\r\nConnection: close\r\nContent-Length: {len(page)}"
        self.wfile.write(f"{head}\r\n\r\n{page}".encode())
        self.rfile.read()

    def _relay(self, lines):
        method, target, _ = lines[0].split()
        port = urlsplit(target if "://" in target else f"//{target}").port
        with socket.create_connection(("127.0.0.1", port)) as server:
            if method == "CONNECT":
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                server.sendall("".join([*lines, "\r\n"]).encode())
            other = {server: self.connection, self.connection: server}
            while data := (source := select.select(other, [], [])[0][0]).recv(65536):
                other[source].sendall(data)
