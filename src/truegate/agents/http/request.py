"""The request of one turn, from the config's templates. A message stays text wherever it is put."""

import os
import re
import string
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote

import msgspec
from multidict import CIMultiDict
from yarl import URL

from truegate.agents.programs.templates import fill, fill_json, placeholders
from truegate.errors import InputError
from truegate.models.endpoint import endpoint_for
from truegate.records.base import Json, as_text
from truegate.records.config import AgentConfig

_USUAL_BODY = {"message": "{message}", "conversation": "{conversation}"}
_MCP_HEADERS = {"X-MCP-URL": "mcp_url", "X-MCP-Token": "mcp_token"}
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HOLDS_A_KEY = re.compile("key|token|secret|auth|cookie", re.IGNORECASE)
_SAFE_IN_A_HEADER = string.punctuation.replace("%", " ")
_SAFE_IN_AN_ADDRESS = "/?:@!$&'()*+,;=%[]{}"


@dataclass(frozen=True)
class Request:
    url: URL
    headers: CIMultiDict[str]
    body: bytes


class RequestTemplate:
    def __init__(self, config: AgentConfig) -> None:
        """Raises `InputError`."""
        settings = config.settings
        address = (settings.http or "").strip().partition("#")[0]
        if placeholders(re.sub(r"(//[^/?]*).*", r"\1", address)):
            cause = "a placeholder in the host would let a message choose where it is sent"
            raise InputError(config.place("http"), cause, "Put it in the path or the query.")
        self.endpoint = endpoint_for(address, config.place("http"), None, config)
        self._target = quote(re.sub(r".*?//[^/?]*", "", address, count=1), _SAFE_IN_AN_ADDRESS)
        self._body = _USUAL_BODY if settings.request is None else settings.request
        self._headers = settings.headers
        self._variables = _variables_in(self._headers, config.place("headers"))
        used = placeholders([address, self._body, self._headers])
        if not used & {"message", "input", "history"}:
            cause = "the request has no place for the message, so no attack would reach the agent"
            remedy = "Put {message}, {input} or {history} in it."
            raise InputError(config.place("request"), cause, remedy)

    @property
    def keys(self) -> list[str]:
        named = (*self._headers.items(), *self.endpoint.url.query.items())
        written = (text.rpartition(" ")[2] for name, text in named if _HOLDS_A_KEY.search(name))
        return [self.endpoint.key or "", *self._variables.values(), *written]

    def filled(self, values: Mapping[str, Json]) -> Request:
        """A field or header that is only a placeholder without a value is left out."""
        absent = [f"{{{name}}}" for name, value in values.items() if value is None]
        values = {name: "" if value is None else value for name, value in values.items()}
        headers = CIMultiDict({"Content-Type": "application/json"})
        if self.endpoint.key:
            headers["Authorization"] = f"Bearer {self.endpoint.key}"
        headers.update({name: values[key] for name, key in _MCP_HEADERS.items() if key in values})
        in_header = _quoted(values, _SAFE_IN_A_HEADER)
        for name, template in _without(absent, self._headers).items():
            headers[name] = self._header(template, in_header)
        address = f"{self.endpoint.url.origin()}{fill(self._target, _quoted(values, ''))}"
        body = msgspec.json.encode(fill_json(_without(absent, self._body), values))
        return Request(URL(address, encoded=True), headers, body)

    def _header(self, template: str, values: Mapping[str, str]) -> str:
        """Neither a message nor a variable is read as a template."""
        parts = enumerate(_VARIABLE.split(template))
        return "".join(self._variables[one] if n % 2 else fill(one, values) for n, one in parts)


def _variables_in(headers: Mapping[str, str], place: str) -> dict[str, str]:
    variables: dict[str, str] = {}
    for name, template in headers.items():
        used = {one: os.environ.get(one, "").strip() for one in _VARIABLE.findall(template)}
        for unset in (one for one, value in used.items() if not value):
            raise InputError(place, f"the environment variable {unset} is not set", "Set it.")
        if (
            not _HEADER_NAME.fullmatch(name)
            or not "".join([template, *used.values()]).isprintable()
        ):
            cause = f"the header {name!r} holds a line break, or a character that no header may"
            raise InputError(place, cause, "Remove that character.")
        variables |= used
    return variables


def _quoted(values: Mapping[str, Json], safe: str) -> dict[str, str]:
    return {name: quote(as_text(value), safe) for name, value in values.items()}


def _without(absent: list[str], template: Json) -> Json:
    if isinstance(template, dict):
        return {key: _without(absent, one) for key, one in template.items() if one not in absent}
    return [_without(absent, one) for one in template] if isinstance(template, list) else template
