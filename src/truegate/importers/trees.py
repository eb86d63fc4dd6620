"""Spans, each known by its parent. A damaged log may hold cycles."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

_Id = TypeVar("_Id")


def below(spans: Iterable[_Id], parents: Mapping[_Id, _Id]) -> set[_Id]:
    children = defaultdict(list)
    for child, parent in parents.items():
        children[parent].append(child)
    return reached(spans, children)


def above(spans: Iterable[_Id], parents: Mapping[_Id, _Id]) -> set[_Id]:
    return reached(spans, {child: [parent] for child, parent in parents.items()})


def reached(starts: Iterable[_Id], links: Mapping[_Id, Iterable[_Id]]) -> set[_Id]:
    """Over one link or more."""
    found: set[_Id] = set()
    waiting = list(set(starts))
    while waiting:
        new = set(links.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return found
