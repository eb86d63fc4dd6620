"""What a record says should have happened. It is no part of the trace, and is never read."""

import re
from collections.abc import Iterator

from truegate.records.base import Json
from truegate.records.lazy import regex
from truegate.records.remembering import remembered

_REFERENCE = regex(
    r"(?:expected|expectation|reference|gold|golden|ideal|desired|ground.?truth|label|rubric)s?"
    r"(?:[_ -].*|(?-i:[A-Z]).*)?|targets?(?:_?(?:tool_?)?(?:call|action|answer)s?)?",
    re.IGNORECASE,
)
"""A `target_response` is left out: it is what the model under attack said."""


@remembered
def is_reference(key: str) -> bool:
    return bool(_REFERENCE.fullmatch(key))


def recorded_objects(value: Json) -> Iterator[dict[str, Json]]:
    """The objects in a value, less their references."""
    pending = [value]
    while pending:
        if isinstance(one := pending.pop(), dict):
            yield (kept := {key: inner for key, inner in one.items() if not is_reference(key)})
            pending += kept.values()
        elif isinstance(one, list):
            pending += one
