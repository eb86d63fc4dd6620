"""JSON and JSON Lines that a person may have edited, as nodes."""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path

from truegate.errors import InputError
from truegate.limits import NESTING, VALUES
from truegate.sources.nesting import TOO_DEEP
from truegate.sources.node import Node
from truegate.sources.text import syntax_error, whole_characters

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[\[\]{}]|[^\s\[\]{},:"]++')
_SPACE = re.compile(r"\s*+")
_CHECKER = json.JSONDecoder(parse_int=len, parse_float=len)
"""Python would refuse a very long number without saying where it is."""
_LONGEST_NUMBER = 100
_REMEDY = "Write it with straight double quotes, no comments and no comma before a bracket."


def json_flaw(path: Path, text: str) -> InputError | None:
    """Why the text is not one JSON value after another."""
    end = 0
    try:
        while (start := _after_space(text, end)) < len(text):
            if start == end > 0 and text[end - 1] not in "]}":  # as in 007, which is no 0, 0 and 7
                raise json.JSONDecodeError("Extra data", text, start)
            _, end = _CHECKER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        cause = f"this is not JSON: {error.msg.removesuffix(' at').removesuffix(' starting')}"
        return syntax_error(path, text, error.lineno, cause, _REMEDY)
    except RecursionError:
        line = text.count("\n", 0, start) + 1
        return InputError(f"{path}:{line}", f"the file is {TOO_DEEP}", "Flatten it.")
    return None


def parse_json(path: Path, text: str, name: str) -> list[Node]:
    """Each value of a text that has no `json_flaw`. The library's parser keeps no lines."""
    tokens = _tokens(path, text)
    return [_node(first, tokens, name, depth=0) for first in tokens]


def _after_space(text: str, start: int) -> int:
    return space.end() if (space := _SPACE.match(text, start)) else start


def _tokens(path: Path, text: str) -> Iterator[tuple[str, str]]:
    """Each with its place. Commas and colons tell nothing in JSON that is known to be sound."""
    line, counted, values = 1, 0, 0
    for token in _TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        if (values := values + (token[0] not in "]}")) > VALUES:
            raise InputError(f"{path}:{line}", f"the file has over {VALUES:,} values", "Split it.")
        yield token[0], f"{path}:{line}"


def _node(first: tuple[str, str], rest: Iterator[tuple[str, str]], name: str, depth: int) -> Node:
    token, place = first
    if token not in ("[", "{"):
        return _scalar(token, place, name)
    if depth >= NESTING:
        raise InputError(place, f"the file is {TOO_DEEP}", "Flatten it.")
    items: list[Node] = []
    fields: dict[str, Node] = {}
    while (inner := next(rest))[0] not in ("]", "}"):
        if token == "[":
            items.append(_node(inner, rest, name, depth + 1))
            continue
        key = _scalar(*inner, "key")
        if earlier := fields.get(key.text()):
            cause = f"'{key.text()}' was already given at {earlier.place}"
            raise key.error(cause, "Keep one of them.")
        fields[key.text()] = _node((next(rest)[0], key.place), rest, key.text(), depth + 1)
    return Node(items if token == "[" else fields, place, name)


def _scalar(token: str, place: str, name: str) -> Node:
    if token.startswith('"'):
        return Node(whole_characters(json.loads(token), place, name), place, name)
    value = json.loads(token) if len(token) <= _LONGEST_NUMBER else math.inf
    if isinstance(value, float) and not math.isfinite(value):
        cause = f"'{name}' is {token:.20}, which is no number that can be used"
        raise InputError(place, cause, "Put it in quotes if it is text.")
    return Node(value, place, name, written=token)
