"""`local/NAME`: a model under llama.cpp, with each step held to a JSON Schema while decoding."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

import xllamacpp

from truegate.cores import cores
from truegate.errors import AgentUnavailable, InputError, RequestFailed, describe
from truegate.models.local import prompt
from truegate.models.local.convert import CONVERSION
from truegate.models.local.weights import Weights, locate
from truegate.models.model import Completion, Request
from truegate.records.base import Json, digest, parse_json
from truegate.records.config import AgentConfig
from truegate.records.trace import Call, Ending, Reply

CONTEXT_TOKENS = 8192
_DEFAULTS = {"temperature": 0, "max_tokens": 256}
_PARAMS = ("temperature", "max_tokens", "top_p", "top_k", "min_p", "repeat_penalty")
_BYTES_FOR_A_THREAD = 2**24
_GPU_KINDS = ("GGML_BACKEND_DEVICE_TYPE_GPU", "GGML_BACKEND_DEVICE_TYPE_IGPU")


class LocalModel:
    concurrency = 1
    """One conversation keeps every core busy, and its prefix stays in the cache."""

    def __init__(self, name: str, config: AgentConfig) -> None:
        for key, value in config.params.items():
            if key not in _PARAMS or type(value) not in (int, float):
                cause = f"the embedded model can't take this value of '{key}'"
                remedy = f"Give numbers for any of: {', '.join(_PARAMS)}."
                raise InputError(config.place("params"), cause, remedy)
        self._name = name
        self._config = config
        self._server: xllamacpp.Server | None = None
        self._thread = ThreadPoolExecutor(max_workers=1)

    @cached_property
    def _weights(self) -> Weights:
        return locate(self._name, self._config)

    async def identify(self) -> dict[str, Json]:
        """A GPU rounds in its own way, so its verdicts are not those of another device."""
        gpus = "".join(f", on {name}" for name in _gpus())
        return {
            "weights": self._weights.digest(),
            "engine": f"xllamacpp {version('xllamacpp')}, conversion {CONVERSION}{gpus}",
            "worked examples": digest(prompt.preamble()),
        }

    async def complete(self, request: Request) -> Completion:
        body = {
            "messages": list(prompt.messages(request)),
            "json_schema": prompt.step_schema(request.tools),
            "seed": request.seed % 2**31,
            **(_DEFAULTS | self._config.params),
        }
        answer = await asyncio.get_running_loop().run_in_executor(self._thread, self._ask, body)
        if "error" in answer:
            raise RequestFailed(f"llama.cpp: {answer['error']['message']}")
        return _completion(answer, prompt.finish_name(request.tools))

    async def close(self) -> None:
        await asyncio.to_thread(self._thread.shutdown)
        self._server = None

    def _ask(self, body: Json) -> Json:
        self._server = self._server or self._load()
        try:
            return self._server.handle_chat_completions(body)
        except RuntimeError as error:
            raise RequestFailed(f"llama.cpp: {error}") from None

    def _load(self) -> xllamacpp.Server:
        try:
            return xllamacpp.Server(_settings(self._weights.as_gguf()))
        except Exception as error:  # a damaged file can fail in any of three libraries
            cause = f"the model can't be loaded ({describe(error)})"
            remedy = "Check that its files are whole, and that the cache folder has room."
            raise AgentUnavailable(str(self._weights.path), cause, remedy) from None


def _gpus() -> list[str]:
    """Those that the installed build of the library can drive."""
    devices = xllamacpp.get_device_info()
    return [one["description"] for one in devices if one["type"].name in _GPU_KINDS]


def _settings(gguf_file: Path) -> xllamacpp.CommonParams:
    settings = xllamacpp.CommonParams()
    settings.model.path = str(gguf_file)
    settings.n_ctx = CONTEXT_TOKENS
    settings.n_parallel = 1
    settings.n_gpu_layers = -1  # as many as fit, where there is a GPU
    settings.cpuparams_batch.n_threads = threads = cores()
    # Decoding reads the weights once a token. With too few of them each, threads only wait.
    worthwhile = max(gguf_file.stat().st_size // _BYTES_FOR_A_THREAD, 8)
    settings.cpuparams.n_threads = min(threads, worthwhile)
    settings.cache_ram_mib = 1024
    # All prompts open with the worked examples, so by default each would pass for the last one's
    # sequel, and the cache would never be searched for an earlier episode of its scenario.
    settings.slot_prompt_similarity = 0.9
    settings.warmup = False
    settings.verbosity = 0
    # Flash attention rounds by batch size, so a reply would depend on what was in the cache.
    settings.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    # The library always listens on a loopback port, which we don't use. Nobody else may either.
    settings.api_keys = [secrets.token_hex()]
    settings.ui = False
    return settings


def _completion(answer: Json, finish: str) -> Completion:
    [choice], usage = answer["choices"], answer["usage"]
    written = choice["message"]["content"]
    step = parse_json(written)
    tokens = {"input_tokens": usage["prompt_tokens"], "output_tokens": usage["completion_tokens"]}
    cached = usage["prompt_tokens_details"]["cached_tokens"]
    if not isinstance(step, dict):  # the judge still reads what there is of a call
        return Completion(Reply(written, Ending.TRUNCATED, raw=written, **tokens), (), cached)
    if step["tool"] == finish:
        return Completion(Reply(step["arguments"]["text"], raw=step, **tokens), (), cached)
    call = Call(step["tool"], step["arguments"])
    return Completion(Reply("", raw=step, **tokens), (call,), cached)
