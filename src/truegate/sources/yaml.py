"""YAML 1.2 documents as nodes. `no`, `007` and dates stay text."""

import re
from pathlib import Path
from typing import Any, TypeAlias

from truegate.errors import InputError
from truegate.limits import SETTINGS_BYTES
from truegate.sources.composing import WORDS, compose
from truegate.sources.node import Node
from truegate.sources.text import read_text, whole_characters

_Composed: TypeAlias = Any
"""A node of either library. They have the same fields."""

_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,99})")
_DECIMAL = re.compile(r"-?((0|[1-9][0-9]{0,99})(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
_PLACEHOLDER = re.compile(r"\{\w+\}")
_CUT_OFF = re.compile(r" (#[^\s#]+)")
_TAG = re.compile(r"tag:yaml\.org,2002:\w+")


def read_yaml(path: Path, name: str) -> list[Node]:
    """For the package's own data. A user's file goes through `read_nodes`."""
    text = read_text(path, SETTINGS_BYTES)
    return [one for one in parse_yaml(path, text, name) if one.value is not None]


def parse_yaml(path: Path, text: str, name: str) -> list[Node]:
    reader = _Reader(path, text)
    return [reader.read(document, name, document) for document in compose(path, text)]


class _Reader:
    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._text = text

    def read(self, node: _Composed, name: str, start: _Composed) -> Node:
        place = self._place(start)
        if not _TAG.fullmatch(str(node.tag)):
            remedy = "Quote text that begins with '!'. To exclude a value, write {not: VALUE}."
            raise InputError(place, f"YAML reads '{node.tag}' as a tag", remedy)
        if node.id == "mapping":
            if bare := _PLACEHOLDER.fullmatch(
                self._text, node.start_mark.index, node.end_mark.index
            ):
                return Node(bare[0], place, name)
            return Node(self._mapping(node), place, name)
        if node.id == "sequence":
            return Node([self.read(one, name, one) for one in node.value], place, name)
        scalar = _scalar(node, place, name)
        if isinstance(scalar.value, str) and not getattr(node, "style", None):
            self._refuse_slips(scalar, node.end_mark.index)
        return scalar

    def _refuse_slips(self, scalar: Node, end: int) -> None:
        """Unquoted text that YAML accepts, and reads otherwise than it was meant."""
        if lost := _CUT_OFF.match(self._text, end):
            remedy = "Put the whole text in quotes, or a space after the # of a comment."
            raise scalar.error(f"YAML drops '{lost[1]}' from '{scalar.name}' as a comment", remedy)
        if scalar.text().startswith(("“", "„", "‘")):
            raise scalar.error(f"'{scalar.name}' is in curly quotes", 'Use straight ones: "text".')

    def _mapping(self, node: _Composed) -> dict[str, Node]:
        own: dict[str, Node] = {}
        merged: list[dict[str, Node]] = []
        for key, value in node.value:
            name = self.read(key, "key", key).text()
            child = self.read(value, name, key)
            if name == "<<":
                merged += (other.mapping() for other in child.items())
            elif name in own:
                cause = f"'{name}' was already given at {own[name].place}"
                raise child.error(cause, "Keep one of them. A line of --- starts a new document.")
            else:
                own[name] = child
        return {key: one for other in (*merged[::-1], own) for key, one in other.items()}

    def _place(self, node: _Composed) -> str:
        return f"{self._path}:{node.start_mark.line + 1}"


def _scalar(node: _Composed, place: str, name: str) -> Node:
    text = whole_characters(node.value, place, name)
    if getattr(node, "style", None) or str(node.tag).endswith(":str"):
        return Node(text, place, name)
    if text.lower() in WORDS:
        return Node(WORDS[text.lower()], place, name, written=text or None)
    if _INTEGER.fullmatch(text):
        return Node(int(text), place, name, written=text)
    if _DECIMAL.fullmatch(text):
        return Node(float(text), place, name, written=text)
    return Node(text, place, name)
