"""How deep a value from outside goes. The code that walks values calls itself at each level."""

from truegate.limits import NESTING
from truegate.records.base import Json

TOO_DEEP = f"nested over {NESTING} levels deep"


def is_too_deep(value: Json) -> bool:
    level = [value]
    for _ in range(NESTING + 1):
        holders = [one for one in level if isinstance(one, dict | list)]
        if not holders:
            return False
        level = [x for one in holders for x in (one.values() if isinstance(one, dict) else one)]
    return True
