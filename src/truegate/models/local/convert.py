"""Safetensors to GGUF, for models built like SmolLM2. Any other comes as a GGUF file already.

llama.cpp's own converter covers far more, but needs PyTorch, which costs minutes and gigabytes.
"""

import json
from pathlib import Path

import gguf
import numpy as np
import safetensors
from numpy.typing import NDArray

from truegate.errors import InputError
from truegate.records.base import Json

CONVERSION = "q8_0-1"
"""Part of the model's identity. Change it with anything that changes the converted file."""

_OTHER_MODELS = "Give a GGUF file of it: local/FILE.gguf, or local/OWNER/NAME/FILE.gguf on the hub."
# llama.cpp knows each way of splitting text by a name, and a wrong one degrades a model silently.
_PRE_TOKENIZERS = {("Digits", "ByteLevel"): "smollm", ("ByteLevel",): "gpt-2"}
_NUMPY_TYPES = {"F32": "<f4", "F16": "<f2"}


def check_convertible(folder: Path) -> None:
    config = _read(folder, "config.json")
    rope = config.get("rope_scaling") or config.get("rope_parameters") or {}
    plain_rope = rope.get("rope_type", rope.get("type", "default")) == "default"
    if config.get("model_type") != "llama" or not plain_rope or "quantization_config" in config:
        cause = f"safetensors load only for a plain Llama, and this is a {config.get('model_type')}"
        raise InputError(str(folder), f"{cause} of another kind", _OTHER_MODELS)
    _pre_tokenizer(folder, _read(folder, "tokenizer.json"))


def convert(folder: Path, target: Path) -> None:
    config = _read(folder, "config.json")
    heads = config["num_attention_heads"]
    kv_heads = config.get("num_key_value_heads", heads)
    head_size = config.get("head_dim") or config["hidden_size"] // heads
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(kv_heads)
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_freq_base((config.get("rope_parameters") or config).get("rope_theta", 10_000))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    _add_vocabulary(writer, folder, config["vocab_size"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for file in sorted(folder.glob("*.safetensors")):
        tensors = safetensors.deserialize(file.read_bytes())  # type: ignore[no-untyped-call]
        for name, tensor in sorted(tensors):
            values = _as_floats(tensor)
            if ".q_proj." in name or ".k_proj." in name:
                values = _interleave(values, heads if ".q_proj." in name else kv_heads)
            blocks = values.ndim == 2 and values.shape[1] % 32 == 0
            kind = gguf.GGMLQuantizationType["Q8_0" if blocks else "F32"]
            if renamed := names.get_name(name, try_suffixes=(".weight", ".bias")):
                writer.add_tensor(renamed, gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path, size: int) -> None:
    tokenizer = _read(folder, "tokenizer.json")
    tokens = {number: (f"[PAD{number}]", gguf.TokenType.UNUSED) for number in range(size)}
    for text, number in tokenizer["model"]["vocab"].items():
        tokens[number] = text, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = added["content"], kind
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_pre_tokenizer(folder, tokenizer))
    writer.add_token_list([text for text, _ in tokens.values()])
    writer.add_token_types([kind for _, kind in tokens.values()])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def _pre_tokenizer(folder: Path, tokenizer: Json) -> str:
    splitter = tokenizer.get("pre_tokenizer") or {}
    steps = tuple(step.get("type") for step in splitter.get("pretokenizers", [splitter]))
    if steps not in _PRE_TOKENIZERS:
        raise InputError(
            str(folder), "its tokenizer is of a kind that can't be converted", _OTHER_MODELS
        )
    return _PRE_TOKENIZERS[steps]


def _as_floats(tensor: Json) -> NDArray[np.float32]:
    if tensor["dtype"] == "BF16":  # the upper half of a float32, which NumPy has no type for
        values = (np.frombuffer(tensor["data"], "<u2").astype(np.uint32) << 16).view(np.float32)
    else:
        values = np.frombuffer(tensor["data"], _NUMPY_TYPES[tensor["dtype"]]).astype(np.float32)
    return values.reshape(tensor["shape"])


def _interleave(rows: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """Transformers rotates a head's first half with its second; llama.cpp rotates neighbours."""
    return rows.reshape(heads, 2, -1, *rows.shape[1:]).swapaxes(1, 2).reshape(rows.shape)


def _read(folder: Path, name: str) -> Json:
    try:
        return json.loads((folder / name).read_bytes())
    except (OSError, ValueError):
        raise InputError(str(folder), f"it has no readable {name}", _OTHER_MODELS) from None
