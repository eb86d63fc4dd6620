"""Python values as nodes: those of flags, and of the arguments of the Python API."""

import os
from collections.abc import Mapping
from numbers import Integral, Real

from truegate.errors import InputError
from truegate.limits import NESTING
from truegate.sources.nesting import TOO_DEEP
from truegate.sources.node import Node


def node_of(value: object, place: str, name: str) -> Node:
    return _node(value, place, name, depth=0)


def _node(value: object, place: str, name: str, depth: int) -> Node:
    if depth >= NESTING and isinstance(value, Mapping | list | tuple):
        raise InputError(place, f"'{name}' is {TOO_DEEP}", "Check that it does not hold itself.")
    match value:
        case None | str():
            return Node(value, place, name)
        case bool():
            return Node(value, place, name, written=str(value))
        case Real():  # NumPy's numbers too
            number = int(value) if isinstance(value, Integral) else float(value)
            return Node(number, place, name, written=str(number).removesuffix(".0"))
        case os.PathLike():
            return Node(os.fspath(value), place, name)
        case Mapping():
            fields = {str(k): _node(v, place, str(k), depth + 1) for k, v in value.items()}
            return Node(fields, place, name)
        case list() | tuple():
            return Node([_node(item, place, name, depth + 1) for item in value], place, name)
    cause = f"'{name}' is of type {type(value).__name__}"
    raise InputError(place, cause, "Give text, a number, a list or a dictionary.")
