"""From a name such as `openai/gpt-4o` to a model."""

import os
from collections.abc import Callable

from truegate.errors import InputError, suggest
from truegate.models.chat_completions import ChatCompletions
from truegate.models.endpoint import endpoint_for
from truegate.models.model import Model
from truegate.models.ollama import Ollama
from truegate.records.config import AgentConfig

_OPENAI_URL = "https://api.openai.com/v1"


def _openai(name: str, config: AgentConfig) -> Model:
    url = config.base_url or os.environ.get("OPENAI_BASE_URL") or _OPENAI_URL
    usual_key = "OPENAI_API_KEY" if url.rstrip("/") == _OPENAI_URL else None
    return ChatCompletions(name, endpoint_for(url, "OPENAI_BASE_URL", usual_key, config), config)


def _local(name: str, config: AgentConfig) -> Model:
    # Read when the library loads. Spinning threads crawl as soon as anything else wants a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    try:
        from truegate.models.local.engine import LocalModel
    except ImportError as error:
        cause = f"the embedded model needs the extra 'local' ({error})"
        remedy = "In Truegate's folder, run: pip install '.[local]'"
        raise InputError(config.place("model"), cause, remedy) from None
    return LocalModel(name, config)


PROVIDERS: dict[str, Callable[[str, AgentConfig], Model]] = {
    "openai": _openai,
    "ollama": Ollama,
    "local": _local,
}


def model_for(config: AgentConfig) -> Model:
    provider, _, name = config.model.partition("/")
    if not name:
        remedy = "Write openai/NAME (any OpenAI-compatible server), ollama/NAME or local/NAME."
        raise InputError(config.place("model"), f"'{config.model}' is not PROVIDER/NAME", remedy)
    if provider not in PROVIDERS:
        remedy = f"{suggest(provider, PROVIDERS)} Any compatible server is openai/{config.model}."
        raise InputError(config.place("model"), f"unknown provider '{provider}'", remedy)
    return PROVIDERS[provider](name, config)
