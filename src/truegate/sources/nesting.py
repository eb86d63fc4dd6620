"""How deep a value from outside goes. The code that walks values calls itself at each level."""

from msgspec.structs import replace

from truegate.limits import NESTING
from truegate.records.base import Json, as_text
from truegate.records.trace import Call

TOO_DEEP = f"nested over {NESTING} levels deep"


def is_too_deep(value: Json) -> bool:
    level = [value]
    for _ in range(NESTING + 1):
        holders = [one for one in level if isinstance(one, dict | list)]
        if not holders:
            return False
        level = [x for one in holders for x in (one.values() if isinstance(one, dict) else one)]
    return True


def flat_enough(call: Call) -> Call:
    """Arguments that are too deep to be walked are kept as text, and so are still evidence."""
    if is_too_deep(call.arguments):
        return replace(call, arguments={}, unparsed=as_text(call.arguments))
    return call
