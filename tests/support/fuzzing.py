"""Seeded damage to good input. `FUZZ=100 pytest tests/limits` tries a hundred times as much."""

import os
import random
import re
from copy import deepcopy

FUZZ = int(os.environ.get("FUZZ", "1"))

_PIECES = [
    *"[]{}()<>\"'`\\:,.=#&*!|?%@^$+-_/ \t\n\r\0",
    *("\ufeff", "\xa0", "\x85", "\u2028", "İ", "²", "٣", "😀", "\\u0000", "\\ud800", "\\U99999999"),
    *("---\n", "<<: ", "&a ", "*a", "!!", "!!binary ", "%YAML 1.9\n", '"""', "[[", "\n\n"),
    *("null", "true", "nan", "inf", "1e999", "-1", "0x1f", "9" * 5000, "{payload}", "{canary}"),
]
_ODD = [
    None,
    True,
    0,
    -1,
    1.5,
    1e300,
    10**30,
    "",
    " ",
    "a",
    "²",
    "{canary}",
    "{payload}",
    "(",
    "#/",
]
_ODD += [[], {}, [[]], [{}], [None], {"": None}, {"not": {}}, {"$ref": "#"}, {"type": []}]


def damaged_texts(samples, count):
    draw = random.Random(count)
    for _ in range(count * FUZZ):
        parts = re.findall(r"\w+|\W", draw.choice(samples))
        for _ in range(draw.randint(1, 4)):
            at, other = draw.randint(0, len(parts)), draw.randint(0, len(parts))
            new = draw.choice([[], [draw.choice(_PIECES)], parts[other : other + 8]])
            parts[at : at + draw.choice([0, 0, 1, 1, 3, len(parts) * (draw.random() < 0.2)])] = new
        yield "".join(parts)


def damaged_values(samples, count):
    """With parts that are left out, of an odd type, or taken from elsewhere in the samples."""
    draw = random.Random(count)
    spare = [(key, holder[key]) for holder, key in _places(samples)]
    for _ in range(count * FUZZ):
        value = deepcopy(draw.choice(samples))
        for _ in range(draw.randint(1, 3)):
            holder, key = draw.choice(list(_places(value)) or [([None], 0)])
            other_key, other = draw.choice(spare)
            if draw.random() < 0.15:
                del holder[key]
            elif draw.random() < 0.2 and isinstance(holder, dict):
                holder[str(other_key)] = deepcopy(other)
            else:
                holder[key] = deepcopy(draw.choice([other, draw.choice(_ODD)]))
        yield value


def survives(read, inputs, *clear_errors):
    """Some must get through, or the damage would test nothing but the first check."""
    accepted = 0
    for given in inputs:
        try:
            read(given)
            accepted += 1
        except clear_errors:
            pass
        except Exception as error:
            error.add_note(f"on {given!r:.3000}")
            raise
    assert accepted


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
