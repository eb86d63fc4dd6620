"""A server's address and key. The key leaves this object only in a request's header."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from yarl import URL

from truegate.errors import InputError
from truegate.records.config import AgentConfig

_SHORTEST_REAL_KEY = 8  # placeholders such as "EMPTY" are words that a reply may well use


@dataclass(frozen=True)
class Endpoint:
    url: URL = field(repr=False)
    key_variable: str | None
    key: str | None = field(repr=False)
    key_header: str | None = None
    """Where the key goes, if not as a bearer token."""
    more_headers: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        """The address without its query, where some servers take a key."""
        return str(self.url.with_query(None)).rstrip("/")

    def at(self, path: str) -> URL:
        return self.url.with_path(f"{self.url.path.rstrip('/')}/{path}", keep_query=True)

    def with_path(self, path: str) -> "Endpoint":
        return replace(self, url=self.url.with_path(path, keep_query=True))

    @property
    def headers(self) -> dict[str, str]:
        return {**self.more_headers, **self._key_headers()}

    def _key_headers(self) -> dict[str, str]:
        if not self.key:
            return {}
        if self.key_header:
            return {self.key_header: self.key}
        azure = "api-version" in self.url.query or str(self.url.host).endswith(".azure.com")
        return {"Authorization": f"Bearer {self.key}"} | ({"api-key": self.key} if azure else {})

    def scrub(self, text: str, failure: bool) -> str:
        """Servers quote a key that they refuse, and client errors quote the address."""
        values = (value for name, value in self.url.query.items() if "version" not in name)
        for secret in filter(None, (self.key, *values)):
            if len(secret) >= _SHORTEST_REAL_KEY:
                text = re.sub(_spellings(secret), "***", text)
            elif failure and secret == self.key:
                text = re.sub(rf"(?<![\w\"]){_spellings(secret)}(?!\w)", "***", text)
        return text


@cache
def _spellings(secret: str) -> str:
    """A regular expression for a text, with its symbols escaped for JSON, a URL or HTML, or not."""

    def escaped(symbol: str) -> str:
        code = ord(symbol)
        forms = rf"\\{{1,2}}u00{code:02x}|%{code:02x}|&#(x{code:02x}|{code});"
        return rf"(?i:{forms}|\\{{0,3}}{re.escape(symbol)})"

    return "".join(letter if letter.isalnum() else escaped(letter) for letter in secret)


def endpoint_for(address: str, source: str, usual_key: str | None, config: AgentConfig) -> Endpoint:
    """`source` is the environment variable that gives the address where no base_url does."""
    variable = config.api_key_env or usual_key
    url = _url(address, config.place("base_url") if config.base_url else source)
    return Endpoint(url, variable, _key(variable, config) if variable else None)


def _url(address: str, place: str) -> URL:
    try:
        url = URL(address.strip())
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        shown = re.sub(r"\?.*|[^/]*@", "", address)
        cause = f"'{shown}' is not an http or https address"
        raise InputError(place, cause, "Give one such as http://127.0.0.1:8080/v1")
    if url.user or url.password:
        remedy = "Put the key in an environment variable, and name that under api_key_env."
        raise InputError(place, "the address holds a user name or password", remedy)
    path = url.path.rstrip("/").removesuffix("/chat/completions").removesuffix("/responses")
    return url.with_path(path, keep_query=True)


def _key(variable: str, config: AgentConfig) -> str | None:
    place = config.place("api_key_env" if config.api_key_env else "model")
    key = os.environ.get(variable, "").strip()
    if not key and not config.needs_key:
        return None
    if not key and not re.fullmatch(r"[A-Z_][A-Z0-9_]*|[a-z_]+", variable):
        cause = "api_key_env names no environment variable, and looks like a key itself"
        raise InputError(place, cause, "Give the name of a variable that holds the key.")
    if not key:
        remedy = "Set it to the key, or give the base_url of a server that needs none."
        raise InputError(place, f"the environment variable {variable} is not set", remedy)
    if not (key.isascii() and key.isprintable()):
        cause = f"the key in {variable} holds a line break or a character that is not ASCII"
        raise InputError(place, cause, "Copy the key again.")
    return key
