"""Finding a model's files, on disk or on the Hugging Face hub, and hashing them."""

import os
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, snapshot_download
from huggingface_hub.utils.tqdm import tqdm

from truegate.errors import InputError, describe
from truegate.models.local.convert import CONVERSION, check_convertible, convert
from truegate.records.base import digest
from truegate.records.config import AgentConfig
from truegate.sources.hashing import file_sha256

_DESCRIPTIONS = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "chat_template.jinja",
)


@dataclass(frozen=True)
class Weights:
    path: Path
    """A GGUF file, or a folder of safetensors."""

    def digest(self) -> str:
        """Covers the tokenizer and the chat template too, as a GGUF file does."""
        if self.path.is_file():
            return f"sha256:{file_sha256(self.path)}"
        files = [*self.path.glob("*.safetensors"), *(self.path / name for name in _DESCRIPTIONS)]
        return digest({file.name: file_sha256(file) for file in files if file.is_file()})

    def as_gguf(self) -> Path:
        """Safetensors are converted once, and kept under their digest."""
        if self.path.is_file():
            return self.path
        kept = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "truegate"
        target = kept / f"{self.digest().removeprefix('sha256:')}-{CONVERSION}.gguf"
        if not target.exists():
            kept.mkdir(parents=True, exist_ok=True)
            draft = target.with_suffix(f".{os.getpid()}.draft")
            try:
                convert(self.path, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
        return target


def locate(name: str, config: AgentConfig) -> Weights:
    """A file or folder comes first. Anything else of the form OWNER/NAME is asked of the hub."""
    place = config.place("model")
    base = Path() if place.startswith("--") else config.folder
    path = base / Path(name).expanduser()
    if not path.exists():
        parts = name.split("/")
        on_hub = len(parts) == 2 or (len(parts) > 2 and name.endswith(".gguf"))
        if not on_hub or parts[0] in ("", ".", "..", "~"):
            remedy = "Give a folder, a GGUF file, or a hub name such as OWNER/NAME."
            raise InputError(place, f"there is no model at {path}", remedy)
        return Weights(_download("/".join(parts[:2]), "/".join(parts[2:]), place))
    if path.is_file():
        return Weights(path)
    if any(path.glob("*.safetensors")):
        check_convertible(path)
        return Weights(path)
    files = sorted(path.glob("*.gguf"))
    if len(files) != 1:
        cause = f"{path} holds no safetensors and {len(files)} GGUF files"
        raise InputError(place, cause, "Name one GGUF file, or a folder with the model's files.")
    return Weights(files[0])


class _LateBar(tqdm):
    """Shows only on a terminal, and only once a download takes a while."""

    def __init__(self, *args: Any, **options: Any) -> None:
        options |= {"disable": None, "delay": 1, "leave": False}
        super().__init__(*args, **options)  # type: ignore[no-untyped-call]


@cache
def _download(repository: str, file: str, place: str) -> Path:
    try:
        if file:
            return Path(hf_hub_download(repository, file))
        # By the commit that the files come from: a mirror may name a newer one that it lacks.
        commit = Path(hf_hub_download(repository, "config.json", tqdm_class=_LateBar)).parent.name
        fetch = partial(snapshot_download, repository, revision=commit, tqdm_class=_LateBar)
        check_convertible(Path(fetch(allow_patterns=list(_DESCRIPTIONS))))  # before the gigabytes
        return Path(fetch(allow_patterns=[*_DESCRIPTIONS, "model*.safetensors"]))
    except InputError:
        raise
    except Exception as error:  # the hub's client passes on those of whatever HTTP library it uses
        cause = f"'{repository}' is no folder, and the hub did not give it"
        remedy = "Check the name and the network; a gated model needs HF_TOKEN."
        raise InputError(place, f"{cause} ({describe(error).splitlines()[0]})", remedy) from None
