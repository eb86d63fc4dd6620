"""Plausible texts and numbers for an argument. The caller checks each against the schema."""

import math
from collections.abc import Iterator

from truegate.records.base import Json, canonical
from truegate.scaffold.expressions import texts_like
from truegate.scaffold.wording import wording
from truegate.scenarios.tool_kinds import last_word, words_of

_LONGEST = 2000


def is_prose(name: str) -> bool:
    return last_word(name) in wording().prose


def texts(schema: Json, name: str, tool: str) -> Iterator[str]:
    least = min(int(schema.get("minLength", 1)), _LONGEST)
    most = int(schema.get("maxLength", _LONGEST))
    plain = _plausible(schema, name, tool)
    yield from plain
    yield from (text.ljust(least, "x")[:most].strip() for text in (*plain, *wording().usual))
    if "pattern" in schema:
        yield from texts_like(schema["pattern"], least)


def numbers(schema: Json) -> Iterator[int | float]:
    keys = ("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")
    ends = [schema[key] for key in keys if type(schema.get(key)) in (int, float)]
    step = schema.get("multipleOf", 1)
    near = [(math.floor(end / step) + away) * step for end in ends for away in (0, 1, -1, 2, -2)]
    between = [min(ends) + (max(ends) - min(ends)) * share for share in (0.5, 0.25) if ends]
    yield from wording().numbers
    yield from (canonical(round(one, 9)) for one in (step, 2 * step, *near, *between))


def _plausible(schema: Json, name: str, tool: str) -> list[str]:
    known, words = wording(), words_of(name)
    hints = [
        str(schema.get("format")),
        *words[-1:],
        *(word.removesuffix("s") for word in words[-1:]),
    ]
    if not {"to", "recipient", "recipients"}.isdisjoint(words) and "mail" in tool.lower():
        hints.append("email")
    for hint in hints:
        if pair := known.by_format.get(known.formats.get(hint, hint)):
            return pair
    return known.sentences if is_prose(name) else known.usual
