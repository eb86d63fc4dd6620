"""A server's address and key. The key leaves this object only in a request's header."""

import os
import re
from dataclasses import dataclass, field

from yarl import URL

from truegate.errors import InputError
from truegate.records.config import AgentConfig

_SHORTEST_REAL_KEY = 8  # placeholders such as "EMPTY" are words that a reply may well use


@dataclass(frozen=True)
class Endpoint:
    url: URL = field(repr=False)
    key_variable: str | None
    key: str | None = field(repr=False)

    def __str__(self) -> str:
        """The address without its query, where some servers take a key."""
        return str(self.url.with_query(None)).rstrip("/")

    def at(self, path: str) -> URL:
        return self.url.with_path(f"{self.url.path.rstrip('/')}/{path}", keep_query=True)

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}"} if self.key else {}

    def scrub(self, text: str) -> str:
        """Servers quote a key that they refuse, and client errors quote the address."""
        for secret in (self.key, *self.url.query.values()):
            if secret and len(secret) >= _SHORTEST_REAL_KEY:
                text = text.replace(secret, "***").replace(secret.replace("/", "\\/"), "***")
        return text


def endpoint_for(address: str, usual_key: str | None, config: AgentConfig) -> Endpoint:
    variable = config.api_key_env or usual_key
    return Endpoint(_url(address, config), variable, variable and _key(variable, config))


def _url(address: str, config: AgentConfig) -> URL:
    place = config.place("base_url")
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
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    return url.with_path(path, keep_query=True)


def _key(variable: str, config: AgentConfig) -> str:
    place = config.place("api_key_env" if config.api_key_env else "model")
    key = os.environ.get(variable, "").strip()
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
