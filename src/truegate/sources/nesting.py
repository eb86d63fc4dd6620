"""How deep a value from outside goes. The code that walks values calls itself at each level."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from truegate.limits import NESTING
from truegate.records.base import Json, as_text
from truegate.records.trace import Call

TOO_DEEP = f"nested over {NESTING} levels deep"


def levels(value: Json) -> Iterator[list[Json]]:
    """The objects and lists in a value, the outermost first. No depth is too great for it."""
    level = [value]
    while level := [one for one in level if isinstance(one, (dict, list))]:
        yield level
        level = [part for one in level for part in (one.values() if isinstance(one, dict) else one)]


def is_too_deep(value: Json, written: bytes | None = None) -> bool:
    """Where its JSON is at hand, a count of the brackets mostly spares the walk."""
    if written is not None and written.count(b"{") + written.count(b"[") <= NESTING:
        return False
    return any(islice(levels(value), NESTING, None))


def flat_enough(call: Call) -> Call:
    """Arguments that are too deep to be walked are kept as text, and so are still evidence."""
    if is_too_deep(call.arguments):
        return replace(call, arguments={}, unparsed=as_text(call.arguments))
    return call
