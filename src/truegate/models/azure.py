"""Azure OpenAI speaks Chat Completions, at an address that belongs to the user's resource."""

import os
from dataclasses import replace

from truegate.errors import InputError
from truegate.models.chat_completions import ChatCompletions
from truegate.models.endpoint import Endpoint, endpoint_for
from truegate.records.config import AgentConfig

_ADDRESS = "AZURE_OPENAI_ENDPOINT"


class Azure(ChatCompletions):
    def __init__(self, name: str, config: AgentConfig) -> None:
        own = os.environ.get(_ADDRESS, "").strip()
        address = config.base_url or own
        if not address:
            cause = f"the environment variable {_ADDRESS} is not set"
            remedy = "Set it to the address of your resource, or give base_url."
            raise InputError(config.place("model"), cause, remedy)
        usual_key = "AZURE_OPENAI_API_KEY" if address.rstrip("/") == own.rstrip("/") else None
        endpoint = _of_deployment(name, endpoint_for(address, _ADDRESS, usual_key, config))
        remedy = "Check the deployment's name, the address and its api-version."
        super().__init__(name, replace(endpoint, key_header="api-key"), config, remedy)


def _of_deployment(name: str, given: Endpoint) -> Endpoint:
    """With a dated version, the deployment is part of the path. Otherwise the API is v1."""
    path = given.url.path.rstrip("/")
    if path.endswith("/v1"):
        return given
    root = path.removesuffix("/openai")
    version = given.url.query.get("api-version") or os.environ.get("OPENAI_API_VERSION", "").strip()
    if not version[:1].isdigit():
        return given if "/deployments/" in path else given.with_path(f"{root}/openai/v1")
    if "/deployments/" not in path:
        given = given.with_path(f"{root}/openai/deployments/{name}")
    return replace(given, url=given.url.update_query({"api-version": version}))
