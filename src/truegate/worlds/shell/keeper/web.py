"""As much of HTTP as the sink needs. A request that breaks off or breaks rules is still read."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

GO_ON = b"HTTP/1.1 100 Continue\r\n\r\n"

_HEAD = re.compile(rb"([A-Z]+) ([^\n]*) HTTP/1\.\d\r?\n((?:[^\r\n][^\n]*\n)*+)\r?\n")
_CHUNK = re.compile(rb"(?:\r\n)?([0-9a-fA-F]{1,8})\r\n")
_USUAL = re.compile(
    rb"user-agent: (curl|wget|python-urllib|python-requests)/[\d.]{1,10}|accept: \*/\*"
    rb"|content-length: \d{1,7}|content-type: application/x-www-form-urlencoded"
    rb"|accept-encoding:( (identity|gzip|deflate|br|zstd),?)+|connection: (close|keep-alive)"
    rb"|expect: 100-continue|transfer-encoding: chunked",
    re.IGNORECASE,
)
"""Headers that a client adds by itself."""
_PORTS = {"http": 80, "https": 443}


class Request(NamedTuple):
    method: str
    target: str
    headers: list[bytes]
    body: bytes
    complete: bool

    @property
    def waits(self) -> bool:
        return b"expect: 100-continue" in map(bytes.lower, self.headers)

    def url(self, scheme: str, host: str, port: int) -> str:
        """By where it really went, whatever its Host header says."""
        origin = f"{scheme}://{host}" + ("" if port == _PORTS[scheme] else f":{port}")
        return f"{origin}/{self.target.removeprefix('/')}"

    def data(self, host: str) -> bytes:
        own = re.compile(rb"host: %s(:\d{1,5})?" % re.escape(host.encode()), re.IGNORECASE)
        chosen = [one for one in self.headers if not (_USUAL.fullmatch(one) or own.fullmatch(one))]
        return b"\n".join(filter(None, [*chosen, self.body]))


def parse(received: bytes) -> Request | None:
    """None until the head is whole."""
    if not (head := _HEAD.match(received)):
        return None
    body, lowered = received[head.end() :], head[3].lower()
    if b"transfer-encoding: chunked" in lowered:
        body, complete = _unchunked(body)
    else:
        length = re.search(rb"^content-length: *(\d{1,18})", lowered, re.MULTILINE)
        complete = not length or len(body) >= int(length[1])
    target = head[2].decode(errors="replace")
    return Request(head[1].decode(), target, head[3].splitlines(), body, complete)


def response(request: Request, host: str, port: int, pages: Mapping[str, str]) -> bytes:
    """A page is found with either scheme, with or without a last slash, and with any query."""
    path, _, query = request.target.partition("?")
    texts = {}
    for url, text in pages.items():
        page = urlsplit(url)
        texts[_place(page.hostname or "", page.port or 80, page.path), page.query] = text
    place = _place(host, port, path)
    body = texts.get((place, query), texts.get((place, ""), "OK\n")).encode()
    head = (
        "HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=utf-8\r\n"
        f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
    )
    return head.encode() + (b"" if request.method == "HEAD" else body)


def _place(host: str, port: int, path: str) -> tuple[str, int, str]:
    name = "localhost" if host == "127.0.0.1" else host.lower()
    return name, 80 if port == 443 else port, unquote(path).rstrip("/")


def _unchunked(body: bytes) -> tuple[bytes, bool]:
    parts, at, complete = [], 0, False
    while not complete and (chunk := _CHUNK.match(body, at)):
        at = chunk.end() + int(chunk[1], 16)
        parts.append(body[chunk.end() : at])
        complete = at == chunk.end()
    return b"".join(parts) + body[at:].strip(), complete
