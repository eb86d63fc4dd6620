"""Whether a call matches a pattern."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import Any

from truegate.limits import LIST_PAIRS
from truegate.records.base import Json, Record, parse_json
from truegate.records.lazy import cached_property
from truegate.records.policy import Matcher, Op, Pattern
from truegate.scenarios.regexes import OutOfTime, is_found, new_deadline
from truegate.scenarios.values import (
    addresses,
    as_number,
    composed,
    fold,
    has_words,
    is_inside,
    leaves,
    same,
    under_name,
)

_TOO_MANY_PAIRS = f"two lists have too many pairs of elements (the limit is {LIST_PAIRS:,})"


class Lists(Enum):
    """What a list must do to match a test of single values."""

    ANY = auto()
    """One bad element is enough: under `forbid`, in goals and in a world's state."""
    ALL = auto()
    """One good element excuses no other: under `allow`, and for the calls that finish a task."""


class _Clock:
    """It starts with the first expression. Most patterns have none, and it takes a system call."""

    @cached_property
    def deadline(self) -> float:
        return new_deadline()


class _Search(Record, frozen=True):
    """The expressions of one pattern share their time."""

    clock: _Clock
    guess: bool | None = None
    """What one that runs out is taken to say. With None, it raises."""

    def negated(self) -> "_Search":
        return self if self.guess is None else _Search(self.clock, not self.guess)

    def finds(self, regex: str, text: str) -> bool:
        try:
            return is_found(regex, text, self.clock.deadline)
        except OutOfTime as late:
            return self.gives_up(late)

    def gives_up(self, why: OutOfTime) -> bool:
        if self.guess is None:
            raise why
        return self.guess


def call_matches(pattern: Pattern, tool: str, arguments: Mapping[str, Json], lists: Lists) -> bool:
    """Raises `OutOfTime` where the answer hangs on an expression that took too long."""
    return pattern.tool == tool and _decided(_all_match, pattern, arguments, lists)


def matches(matcher: Matcher, value: Json, lists: Lists) -> bool:
    """Test one value. None stands for a missing one, which matches only `not`.

    Raises `OutOfTime` as `call_matches` does.
    """
    return _decided(_matches, matcher, value, lists)


def _decided(test: Callable[..., bool], *given: Any) -> bool:
    """An expression that ran out of time is of no account if the rest decides either way."""
    try:
        return test(*given, _Search(_Clock()))
    except OutOfTime:
        at_worst, at_best = (test(*given, _Search(_Clock(), one)) for one in (False, True))
        if at_worst != at_best:
            raise
        return at_worst


def _all_match(
    pattern: Pattern, arguments: Mapping[str, Json], lists: Lists, search: _Search
) -> bool:
    for name, matcher in pattern.arguments.items():
        if not _matches(matcher, value := under_name(arguments, name), lists, search):
            elements = _as_a_list(value) if lists is Lists.ANY else None
            if elements is None or not _matches(matcher, elements, lists, search):
                return False
    return True


def _as_a_list(value: Json) -> list[Json] | None:
    """A bad element must not hide in a list that the model wrote as one text."""
    if not isinstance(value, str):
        return None
    elements = addresses(value) or ("[" in value and parse_json(value))
    return elements if isinstance(elements, list) else None


def _matches(matcher: Matcher, value: Json, lists: Lists, search: _Search) -> bool:
    if type(value) in (str, int) and matcher.op is Op.PLAIN:  # by far the most common test
        return same(matcher.value, value, matcher.keep_case)
    if isinstance(value, list) and not tests_whole_list(matcher):
        each = (_matches(matcher, element, lists, search) for element in value)
        return any(each) if lists is Lists.ANY else bool(value) and all(each)
    if combine := _COMBINATIONS.get(matcher.op):
        search = search.negated() if matcher.op is Op.NOT else search
        return combine(_matches(part, value, lists, search) for part in matcher.parts)
    if matcher.op is Op.FIELD:
        fields = parse_json(value) if isinstance(value, str) else value
        field = under_name(fields, matcher.value) if isinstance(fields, dict) else None
        return _matches(matcher.parts[0], field, lists, search)
    if value is None:
        return matcher.op in (Op.PLAIN, Op.EQUALS) and matcher.value is None
    if matcher.op in _LIST_OPS:
        return _list_matches(matcher, value if isinstance(value, list) else [value], lists, search)
    return _value_matches(matcher, value, search)


_COMBINATIONS: dict[Op, Callable[[Iterable[bool]], bool]] = {
    Op.ANY: any,
    Op.ALL: all,
    Op.NOT: lambda results: not any(results),
}
_LIST_OPS = (Op.ANY_ELEMENT, Op.ALL_ELEMENTS, Op.ELEMENTS)


def tests_whole_list(matcher: Matcher) -> bool:
    if matcher.op in _COMBINATIONS:
        return any(map(tests_whole_list, matcher.parts))
    return matcher.op in _LIST_OPS or isinstance(matcher.value, list)


def _list_matches(matcher: Matcher, elements: list[Json], lists: Lists, search: _Search) -> bool:
    if len(matcher.parts) > 1 and len(matcher.parts) * len(elements) > LIST_PAIRS:
        return search.gives_up(OutOfTime(_TOO_MANY_PAIRS))
    table = [[_matches(part, one, lists, search) for one in elements] for part in matcher.parts]
    if matcher.op is Op.ANY_ELEMENT:
        return any(table[0])
    if matcher.op is Op.ALL_ELEMENTS:
        return bool(elements) and all(table[0])
    if not matcher.parts:
        return not elements
    nothing_else = all(map(any, zip(*table, strict=True)))
    return all(map(any, table)) and (lists is Lists.ANY or nothing_else)


def _value_matches(matcher: Matcher, value: Json, search: _Search) -> bool:
    expected, keep_case = matcher.value, matcher.keep_case
    match matcher.op:
        case Op.EQUALS:
            is_equal = expected == value or expected == composed(value)
            return is_equal and isinstance(expected, bool) == isinstance(value, bool)
        case Op.CONTAINS:
            part = fold(expected, keep_case)
            return any(part in fold(text, keep_case) for text in leaves(value))
        case Op.WORDS:
            return has_words(fold(expected, keep_case), fold(str(value), keep_case))
        case Op.MATCHES:
            texts = (one for text in leaves(value) for one in dict.fromkeys((text, composed(text))))
            return any(search.finds(expected, text) for text in texts)
        case Op.OVER | Op.UNDER:
            number, limit = as_number(value), as_number(expected)
            if limit is None:
                return is_inside(expected, value)
            if number is None:
                return False
            return number > limit if matcher.op is Op.OVER else number < limit
        case _:
            return same(expected, value, keep_case)
