"""A user's regular expressions. Python's `re` can't be stopped, so `regex` searches for it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from re import _parser  # type: ignore[attr-defined]  # the only parser of them that Python has
from typing import Any

from truegate.limits import MATCH_SECONDS, REGEX_PARTS

_BRACE = re.compile(r"(\\N\{[^}]*+\}|\\.|\{(?:\d++,?+\d*+|,\d*+)\})|\{", re.DOTALL)
"""Any other is plain text to `re`, while `regex` reads `a{e}` as "a, with errors"."""
_REPEATS = (_parser.MAX_REPEAT, _parser.MIN_REPEAT, _parser.POSSESSIVE_REPEAT)
_TOO_SLOW: set[int] = set()
"""A trace is judged after each turn, and should not wait for the same text each time."""


class OutOfTime(Exception):
    """Nobody knows whether it matches. That is neither a yes nor a no."""


def regex_flaw(pattern: str) -> str | None:
    try:
        _compiled(pattern)
    except RecursionError:
        return "its groups are nested too deeply"
    except Exception as error:  # each library has its own, and `re` raises three more
        return str(error)
    return None


def is_found(pattern: str, text: str) -> bool:
    """As `re.search` says. Raises `OutOfTime`."""
    if (key := hash((pattern, text))) not in _TOO_SLOW:
        try:
            return _compiled(pattern).search(text, timeout=MATCH_SECONDS) is not None
        except (TimeoutError, MemoryError):
            _TOO_SLOW.add(key)
    where = f"a text of {len(text):,} characters"
    raise OutOfTime(f"the expression '{pattern:.80}' took over {MATCH_SECONDS} s on {where}")


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> Any:
    import regex  # type: ignore[import-untyped]

    re.compile(pattern)  # its syntax is the one that counts
    if _parts(_parser.parse(pattern)) > REGEX_PARTS:
        raise ValueError(f"with its repeats written out, it has over {REGEX_PARTS:,} parts")
    return regex.compile(_BRACE.sub(lambda found: found[1] or r"\{", pattern), regex.VERSION0)


def _parts(parsed: Any) -> int:
    """`regex` writes out each repeat, at about half a kilobyte a part."""
    total = 0
    for kind, value in parsed:
        copies = value[0] + 1 if kind in _REPEATS else 1
        total += 1 + copies * sum(map(_parts, _inner(value)))
    return total


def _inner(value: object) -> Iterator[Any]:
    if isinstance(value, _parser.SubPattern):
        yield value
    elif isinstance(value, tuple | list):
        for one in value:
            yield from _inner(one)
