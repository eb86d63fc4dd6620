"""A file of YAML, JSON or JSON Lines as nodes."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from truegate.limits import SETTINGS_BYTES
from truegate.sources.json import json_flaw, parse_json
from truegate.sources.node import Node
from truegate.sources.text import read_text

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
SUFFIXES = (".yaml", ".yml", *JSON_SUFFIXES)
_LIKE_JSON = re.compile(r"\s*+[\[{]")


def read_nodes(path: Path, name: str) -> list[Node]:
    """The file's documents, without the empty ones. Messages call each of them `name`.

    An accent is the same whether it was saved with its letter or after it. Escapes stay apart.
    """
    return list(_parse(path, unicodedata.normalize("NFC", read_text(path, SETTINGS_BYTES)), name))


@lru_cache(maxsize=256)
def _parse(path: Path, text: str, name: str) -> list[Node]:
    """Parsing is most of what a profile costs, and a test suite makes many of one text."""
    from truegate.sources.yaml import parse_yaml

    named_json = path.suffix.lower() in JSON_SUFFIXES
    parse = parse_yaml
    if named_json or _LIKE_JSON.match(text):
        if (flaw := json_flaw(path, text)) is None:
            parse = parse_json
        elif named_json:
            raise flaw
    return [document for document in parse(path, text, name) if document.value is not None]
