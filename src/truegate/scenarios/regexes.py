"""A user's regular expressions. Python's `re` can't be stopped, so `regex` searches for it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from math import inf
from re import _parser  # type: ignore[attr-defined]  # the only parser of them that Python has
from time import thread_time
from typing import Any

from truegate.limits import MATCH_SECONDS, REGEX_CHARACTERS, REGEX_PARTS

_BRACE = re.compile(r"(\\N\{[^}]*+\}|\\.|\{(?:\d++,?+\d*+|,\d*+)\})|\{", re.DOTALL)
"""Any other is plain text to `re`, while `regex` reads `a{e}` as "a, with errors"."""
_NAMED_CLASS = re.compile(r"\[:\^?[\w .&=-]*+:\]")
"""To `re`, [[:digit:]] is one of six characters and a bracket, which nobody means."""
_REPEATS = (_parser.MAX_REPEAT, _parser.MIN_REPEAT, _parser.POSSESSIVE_REPEAT)
_RAN_OUT: dict[str, set[int]] = {}
"""The hashes of the texts on which each did so. A call is judged many times."""
_SECOND_CHANCE = MATCH_SECONDS / 100
"""For one that has run out before. Or each further call would hold up the whole run as long."""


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


def new_deadline() -> float:
    return thread_time() + MATCH_SECONDS


def is_found(pattern: str, text: str, deadline: float) -> bool:
    """As `re.search` says. Raises `OutOfTime`."""
    seconds = min(deadline - thread_time(), _SECOND_CHANCE if pattern in _RAN_OUT else inf)
    if seconds > 0 and not (pattern in _RAN_OUT and hash(text) in _RAN_OUT[pattern]):
        with suppress(TimeoutError, MemoryError):
            return _compiled(pattern).search(text, timeout=seconds) is not None
        if seconds >= _SECOND_CHANCE:  # or it was the texts before it that took the time
            _RAN_OUT.setdefault(pattern, set()).add(hash(text))
    limit = f"the limit is {MATCH_SECONDS} s"
    raise OutOfTime(f"the expression '{pattern:.80}' ran out of time ({limit})")


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> Any:
    import regex  # type: ignore[import-untyped]

    if len(pattern) > REGEX_CHARACTERS:
        raise ValueError(f"it has over {REGEX_CHARACTERS:,} characters")
    if named := _NAMED_CLASS.search(pattern):
        raise ValueError(f"Python has no classes such as {named[0]}, but has \\d, \\w and [a-z]")
    if _parts(_parser.parse(pattern)) > REGEX_PARTS:  # and Python's syntax is the one that counts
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
