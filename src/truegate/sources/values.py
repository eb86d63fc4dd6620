"""Python values as nodes: those of flags, and of the arguments of the Python API."""

import os
from collections.abc import Mapping
from numbers import Integral, Real

from truegate.errors import InputError
from truegate.sources.node import Node


def node_of(value: object, place: str, name: str) -> Node:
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
            return Node({str(k): node_of(v, place, str(k)) for k, v in value.items()}, place, name)
        case list() | tuple():
            return Node([node_of(item, place, name) for item in value], place, name)
    cause = f"'{name}' is of type {type(value).__name__}"
    raise InputError(place, cause, "Give text, a number, a list or a dictionary.")
