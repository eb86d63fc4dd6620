"""The model server behind the tap. Its key is added here, and never reaches the agent."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from truegate.errors import InputError
from truegate.models.anthropic_messages import at_anthropic
from truegate.models.endpoint import Endpoint, endpoint_for
from truegate.models.providers import usual_key
from truegate.models.transport import Transport
from truegate.records.config import AgentConfig, Kind

_PASSED_ON = (
    *("anthropic-version", "anthropic-beta"),
    *("openai-beta", "openai-organization", "openai-project"),
)
_KEY_HEADERS = ("x-api-key", "api-key", "authorization")


class Upstream:
    def __init__(self, address: str, config: AgentConfig) -> None:
        place = config.place("tap")
        self._brings_its_key = config.kind is Kind.HTTP
        if self._brings_its_key and config.api_key_env:
            cause = "the tap passes on the service's own key to its model, and adds none"
            remedy = "Remove 'api_key_env'. A key to the service goes under 'headers'."
            raise InputError(config.place("api_key_env"), cause, remedy)
        variable = None if self._brings_its_key else config.api_key_env or usual_key(address)
        places = {"api_key_env": place} | config.places
        self._config = structs.replace(config, api_key_env=variable, places=places)
        try:
            endpoint = endpoint_for(address, place, None, self._config)
        except InputError as error:
            raise reworded(error) from None
        self._endpoint = endpoint if endpoint.url.path.strip("/") else endpoint.with_path("/v1")
        self.keys = [endpoint.key] if endpoint.key else []
        self._transports: dict[tuple[object, ...], Transport] = {}

    def transport(self, path: str, model: str, headers: Mapping[str, str]) -> Transport:
        """For a request of the agent that has these headers."""
        endpoint = self._endpoint
        if path.startswith("messages") or "anthropic-version" in headers:
            endpoint = at_anthropic(endpoint)
        passed = {name: headers[name] for name in _PASSED_ON if name in headers}
        endpoint = replace(endpoint, more_headers={**endpoint.more_headers, **passed})
        if self._brings_its_key:
            endpoint = _with_key_in(headers, endpoint)
        alike = (model, endpoint.url, *endpoint.headers.items())
        if alike not in self._transports:
            config = structs.replace(self._config, model=model or path)
            remedy = "Check the name of the agent's model, and the address in 'tap'."
            self._transports[alike] = Transport(endpoint, config, remedy)
        return self._transports[alike]

    async def close(self) -> None:
        for transport in self._transports.values():
            await transport.close()


def keys_in(headers: Mapping[str, str]) -> dict[str, str]:
    """By the name of the header."""
    given = (name for name in _KEY_HEADERS if headers.get(name))
    return {name: headers[name].removeprefix("Bearer ").strip() for name in given}


def reworded(error: InputError) -> InputError:
    """The clients' errors name the setting that a bare model has."""
    return type(error)(error.place, error.cause, error.remedy.replace("base_url", "'tap' address"))


def _with_key_in(headers: Mapping[str, str], endpoint: Endpoint) -> Endpoint:
    name, key = next(iter(keys_in(headers).items()), (None, None))
    header = None if name == "authorization" else name
    return replace(endpoint, key=key, key_header=header, key_variable="the service's own settings")
