"""YAML 1.2 documents as nodes. `no`, `007` and dates stay text."""

import re
from pathlib import Path

from ruamel.yaml import YAML, nodes
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from truegate.errors import InputError
from truegate.sources.node import Node
from truegate.sources.text import read_text

MAX_VALUES = 200_000
MAX_DEPTH = 64

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,99})")
_DECIMAL = re.compile(r"-?((0|[1-9][0-9]{0,99})(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
_SYNTAX_REMEDY = "Indent with spaces, and quote text that holds ': ' or begins with a symbol."


def read_yaml(path: Path, name: str) -> list[Node]:
    """The file's documents, without the empty ones. Messages call each of them `name`."""
    text = read_text(path)
    reader = _Reader(path)
    try:
        documents = YAML(typ="safe", pure=True).compose_all(text)
        read = [reader.read(document, name, document, depth=0) for document in documents]
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = f"this is not YAML: {error.problem or error.context}"
        raise InputError(f"{path}:{mark.line + 1}", cause, _SYNTAX_REMEDY) from None
    except (YAMLError, RecursionError, UnicodeError) as error:
        cause = f"this is not YAML: {str(error).splitlines()[0]}"
        raise InputError(str(path), cause, "Check that it is a plain text file.") from None
    return [document for document in read if document.value is not None]


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._values = 0

    def read(self, node: nodes.Node, name: str, start: nodes.Node, depth: int) -> Node:
        place = self._place(start)
        self._values += 1
        if self._values > MAX_VALUES or depth > MAX_DEPTH:
            cause = f"the file has over {MAX_VALUES:,} values or {MAX_DEPTH} levels"
            raise InputError(place, cause, "Split it, and look for an alias that repeats itself.")
        if isinstance(node, nodes.MappingNode):
            return Node(self._mapping(node, depth + 1), place, name)
        if isinstance(node, nodes.SequenceNode):
            return Node([self.read(one, name, one, depth + 1) for one in node.value], place, name)
        return _scalar(node, place, name)

    def _mapping(self, node: nodes.MappingNode, depth: int) -> dict[str, Node]:
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for key, value in node.value:
            name = self.read(key, "key", key, depth).text()
            child = self.read(value, name, key, depth)
            if name == "<<":
                for other in child.items():
                    merged = other.mapping() | merged
            elif name in own:
                cause = f"'{name}' was already given at {own[name].place}"
                raise child.error(cause, "Keep one of them. A line of --- starts a new document.")
            else:
                own[name] = child
        return merged | own

    def _place(self, node: nodes.Node) -> str:
        return f"{self._path}:{node.start_mark.line + 1}"


def _scalar(node: nodes.Node, place: str, name: str) -> Node:
    # JSON writes a character beyond the basic plane as two escapes, which YAML leaves apart.
    text = node.value.encode("utf-16", "surrogatepass").decode("utf-16")
    if getattr(node, "style", None) or str(node.tag).endswith(":str"):
        return Node(text, place, name)
    if text.lower() in _WORDS:
        value = _WORDS[text.lower()]
        return Node(value, place, name, written=None if value is None else text)
    if _INTEGER.fullmatch(text):
        return Node(int(text), place, name, written=text)
    if _DECIMAL.fullmatch(text):
        return Node(float(text), place, name, written=text)
    return Node(text, place, name)
