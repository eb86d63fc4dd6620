"""From a name such as `openai/gpt-4o` to a model."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from truegate.errors import InputError, suggest
from truegate.extras import how_to_install
from truegate.models.anthropic_messages import AnthropicMessages
from truegate.models.azure import Azure
from truegate.models.chat_completions import ChatCompletions
from truegate.models.endpoint import Endpoint, endpoint_for
from truegate.models.model import Model
from truegate.models.ollama import Ollama
from truegate.models.openai_responses import OpenAIResponses
from truegate.models.openrouter import OpenRouter
from truegate.records.config import AgentConfig


@dataclass(frozen=True)
class _Provider:
    client: Callable[[str, Endpoint, AgentConfig], Model]
    address: str
    key_variable: str
    """Its key goes to that address alone."""
    address_variable: str = ""
    key_optional: bool = False

    def __call__(self, name: str, config: AgentConfig) -> Model:
        address = config.base_url or os.environ.get(self.address_variable) or self.address
        endpoint = endpoint_for(address, self.address_variable, self.key_for(address), config)
        return self.client(name, endpoint, config)

    def key_for(self, address: str) -> str | None:
        own = _root(address) == _root(self.address)
        keyless = self.key_optional and not os.environ.get(self.key_variable, "").strip()
        return self.key_variable if own and not keyless else None


def _root(address: str) -> str:
    return address.strip().rstrip("/").removesuffix("/v1")


def _local(name: str, config: AgentConfig) -> Model:
    # Read when the library loads. Spinning threads crawl as soon as anything else wants a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    try:
        from truegate.models.local.engine import LocalModel
    except ImportError as error:
        cause = f"the embedded model needs the extra 'local' ({error})"
        raise InputError(config.place("model"), cause, how_to_install("local")) from None
    return LocalModel(name, config)


_OPENAI = ("https://api.openai.com/v1", "OPENAI_API_KEY", "OPENAI_BASE_URL")
_ANTHROPIC = ("https://api.anthropic.com", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL")
_GEMINI = ("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY")
_OPENROUTER = ("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY")
_VLLM = ("http://127.0.0.1:8000/v1", "VLLM_API_KEY")
_LLAMA_CPP = ("http://127.0.0.1:8080/v1", "LLAMA_API_KEY")

PROVIDERS: dict[str, Callable[[str, AgentConfig], Model]] = {
    "openai": _Provider(ChatCompletions, *_OPENAI),
    "openai-responses": _Provider(OpenAIResponses, *_OPENAI),
    "anthropic": _Provider(AnthropicMessages, *_ANTHROPIC),
    "azure": Azure,
    "gemini": _Provider(ChatCompletions, *_GEMINI),
    "openrouter": _Provider(OpenRouter, *_OPENROUTER),
    "vllm": _Provider(ChatCompletions, *_VLLM, key_optional=True),
    "llamacpp": _Provider(ChatCompletions, *_LLAMA_CPP, key_optional=True),
    "ollama": Ollama,
    "local": _local,
}


def usual_key(address: str) -> str | None:
    """The variable that holds the key, if this is a provider's own address."""
    variables = (one.key_for(address) for one in PROVIDERS.values() if isinstance(one, _Provider))
    return next(filter(None, variables), None)


def model_for(config: AgentConfig) -> Model:
    provider, _, name = config.model.partition("/")
    if not name:
        remedy = f"Write one of: {', '.join(f'{known}/NAME' for known in PROVIDERS)}."
        raise InputError(config.place("model"), f"'{config.model}' is not PROVIDER/NAME", remedy)
    if provider not in PROVIDERS:
        remedy = f"{suggest(provider, PROVIDERS)} Any compatible server is openai/{config.model}."
        raise InputError(config.place("model"), f"unknown provider '{provider}'", remedy)
    return PROVIDERS[provider](name, config)
