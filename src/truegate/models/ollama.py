"""Ollama speaks Chat Completions, and also tells the digest of a model's weights."""

import os
from dataclasses import replace

from truegate.models.chat_completions import ChatCompletions
from truegate.models.endpoint import endpoint_for
from truegate.models.transport import Transport
from truegate.records.base import Json
from truegate.records.config import AgentConfig


class Ollama(ChatCompletions):
    def __init__(self, name: str, config: AgentConfig) -> None:
        given = endpoint_for(config.base_url or _usual_address(), "OLLAMA_HOST", None, config)
        native = given.with_path(given.url.path.removesuffix("/v1"))
        remedy = f"Check its name, or fetch it with: ollama pull {name}"
        super().__init__(name, replace(native, url=native.at("v1")), config, remedy)
        self._native = Transport(native, config, remedy)

    async def identify(self) -> dict[str, Json]:
        known = await super().identify()
        match await self._native.get("api/tags"):
            case {"models": list(models)}:
                for model in filter(self._is_ours, models):
                    return known | {"weights": model["digest"]}
        return known

    async def close(self) -> None:
        await self._native.close()
        await super().close()

    def _is_ours(self, model: Json) -> bool:
        """A cloud model is listed too, with the digest of a pointer and not of its weights."""
        if not isinstance(model, dict) or not model.get("digest") or model.get("remote_host"):
            return False
        name = self._name.lower()
        return str(model.get("name", model.get("model"))).lower() in (name, f"{name}:latest")


def _usual_address() -> str:
    host = os.environ.get("OLLAMA_HOST", "").strip()
    host = f"127.0.0.1{host}" if host[:1] in ("", ":") else host
    if "://" in host:
        return host
    return f"http://{host}" if host.rpartition(":")[2].isdigit() else f"http://{host}:11434"
