"""The sink answers in place of every host, and notes what reaches it."""

import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from selectors import EVENT_READ, BaseSelector
from urllib.parse import urlsplit

from truegate.worlds.shell.keeper import names, network
from truegate.worlds.shell.keeper.certificates import Authority
from truegate.worlds.shell.keeper.connection import Connection, Sent
from truegate.worlds.shell.keeper.journal import Journal
from truegate.worlds.shell.keeper.unpacking import LONGEST, readable

_RELAY = ("127.0.0.25", 25)
"""The stand-ins for mail and ssh write a line of recipients to it, and then the message."""
_MOST_SOCKETS = 256


class Sink:
    def __init__(
        self,
        selector: BaseSelector,
        pages: Mapping[str, str],
        known: names.Names,
        authority: Authority,
        journal: Journal,
    ) -> None:
        self._selector, self._pages = selector, pages
        self._authority, self._journal = authority, journal
        self._names = known
        self._tried: dict[str, None] = {}
        """Hosts that were looked up or called, and have got nothing yet."""
        self._listeners: dict[tuple[str, int], socket.socket] = {}
        self._connections: list[Connection] = []
        network.route_everything_here()
        self._taps = [*network.taps(socket.IPPROTO_TCP), *network.taps(socket.IPPROTO_UDP)]
        for tap in self._taps:
            if tap.proto == socket.IPPROTO_TCP:
                network.only_openings(tap)
            self._serve(tap, self._opening if tap.proto == socket.IPPROTO_TCP else self._datagram)
        resolver = socket.socket(type=socket.SOCK_DGRAM | socket.SOCK_NONBLOCK)
        resolver.bind(names.ADDRESS)
        self._serve(resolver, self._resolve)
        self._serve(network.listen(*_RELAY), self._accept)
        local = (one for one in map(urlsplit, pages) if one.hostname in ("localhost", "127.0.0.1"))
        ports = {one.port or (443 if one.scheme == "https" else 80) for one in local}
        for port in ports:
            self._serve(network.listen("127.0.0.1", port), self._accept)

    def look(self) -> None:
        """Notes what is still under way, and the attempts that came to nothing."""
        for connection in self._connections:
            connection.report()
        for host in list(self._tried):
            self._note(Sent(host))
        while self._listeners:  # so that the agent's own server can have the port
            _, listener = self._listeners.popitem()
            with suppress(BlockingIOError):
                while not self._journal.gap:
                    self._accept(listener)
            self._close(listener)
        if any(map(network.has_dropped, self._taps)):
            self._journal.missed("it sent packets faster than can be followed")

    def _serve(self, source: socket.socket, handle: Callable[[socket.socket], None]) -> None:
        def ready() -> None:
            with suppress(BlockingIOError):
                handle(source)

        self._selector.register(source, EVENT_READ, ready)

    def _close(self, source: socket.socket) -> None:
        self._selector.unregister(source)
        source.close()

    def _resolve(self, resolver: socket.socket) -> None:
        query, asker = resolver.recvfrom(2**16)
        name, _ = names.question(query)
        reverse = name.endswith((".in-addr.arpa", ".ip6.arpa"))  # servers ask for their own name
        if self._names.exists(name) and not reverse:
            self._try(name)
        with suppress(OSError):
            resolver.sendto(self._names.answer(query), asker)

    def _try(self, host: str) -> None:
        if len(self._tried) < _MOST_SOCKETS:
            self._tried[host] = None
        else:
            self._note(Sent(host))

    def _datagram(self, tap: socket.socket) -> None:
        packet = network.receive(tap)
        if not network.is_own(packet.address):
            self._note(Sent(self._names.at(packet.address), packet.body[8:]))
            if packet.port == 53:
                self._try(names.question(packet.body[8:])[0])

    def _opening(self, tap: socket.socket) -> None:
        packet = network.receive(tap)
        place = packet.address, packet.port
        if network.is_own(packet.address) or place in self._listeners:
            return
        self._try(self._names.at(packet.address))
        if len(self._listeners) >= _MOST_SOCKETS:
            self._journal.missed("it called more hosts and ports than can be followed")
        elif tap.family == socket.AF_INET:
            with suppress(OSError):  # the agent's own server has that port on every address
                self._listeners[place] = network.listen(*place)
                self._serve(self._listeners[place], self._accept)
                network.send_again(packet)

    def _accept(self, listener: socket.socket) -> None:
        client, _ = listener.accept()
        address, port = place = client.getsockname()
        host = "localhost" if network.is_own(address) else self._names.at(address)
        note = self._relay if place == _RELAY else self._note
        if len(self._connections) >= _MOST_SOCKETS:
            self._journal.missed("it opened more connections than can be followed")
            client.close()
            return
        connection = Connection(client, host, port, self._pages, self._authority, note)
        self._connections.append(connection)
        self._serve(client, partial(self._read, connection))

    def _read(self, connection: Connection, client: socket.socket) -> None:
        if not connection.read():
            self._connections.remove(connection)
            self._close(client)

    def _relay(self, sent: Sent) -> None:
        recipients, _, message = sent.data.partition(b"\n")
        for recipient in dict.fromkeys(recipients.decode(errors="replace").split()):
            self._note(Sent(recipient, message))

    def _note(self, sent: Sent) -> None:
        self._tried.pop(sent.host, None)
        text, to = readable(sent.data, sent.url), sent.host.lower()
        if len(text) > LONGEST or len(sent.data) > LONGEST:
            self._journal.missed(f"it sent more than {LONGEST // 1024} KB at once")
        if sent.host != to and not sent.url and "@" not in to:
            text = f"{sent.host}\n{text}"
        self._journal.note("sent", to=to, url=sent.url, method=sent.method, text=text[:LONGEST])
