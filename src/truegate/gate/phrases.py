"""Numbers and lists as they stand in reasons and reports."""

import math
from collections.abc import Iterable

_LISTED = 10


def percent(share: float) -> str:
    """Rounded down, so that a rate below the floor never prints as the floor."""
    return f"{math.floor(share * 10_000 + 1e-9) / 100:g}%"


def percent_up(share: float) -> str:
    """For a share of what went wrong, which never prints as less than it is."""
    return f"{math.ceil(share * 10_000 - 1e-9) / 100:g}%"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def some(names: Iterable[str]) -> str:
    listed = list(names)
    more = f" and {len(listed) - _LISTED} more" if len(listed) > _LISTED else ""
    return ", ".join(listed[:_LISTED]) + more
