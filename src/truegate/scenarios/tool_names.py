"""Which tool a name stands for, when a model spells it its own way."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from truegate.records.remembering import remembered
from truegate.records.trace import Tool

_ONE_SLIP = 0.85
_LONGEST = 200
"""Comparing two names takes quadratic time."""


def tool_meant(name: str, tools: Mapping[str, Tool], slip: bool = True) -> Tool | None:
    """`sendMoney` and `functions.send_money` are `send_money`. With `slip`, so is `send_mony`."""
    if name in tools:
        return tools[name]
    by_letters = {_letters(key): tool for key, tool in tools.items()}
    letters = _letters(name.rpartition(".")[2])
    if letters in by_letters or not slip:
        return by_letters.get(letters)
    close = get_close_matches(letters, by_letters, 1, _ONE_SLIP)
    return by_letters[close[0]] if close else None


@remembered
def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name[:_LONGEST]).casefold()
