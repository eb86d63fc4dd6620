"""The names in a policy that no trace had. A typo among them would be a rule that never fires."""

import re
from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from truegate.audit.rules import Rules
from truegate.records.lazy import regex
from truegate.records.policy import Matcher, Op
from truegate.records.trace import Call, Result, Trace, TurnEnd
from truegate.scenarios.values import keys_within

_KEPT_FOR_SUGGESTIONS = 1000
_ALIKE = 0.7
"""Tools' names share words, so at the usual 0.6 nearly any one would be suggested."""
_SLIP = 0.85
"""Far stricter than a suggestion: `read_email` is no misspelling of `send_email`."""
_NAMESPACE = regex(r"\A.*(?:__|[./:])")


class Unseen(NamedTuple):
    tool: str
    argument: str | None
    """None where it is the tool that no trace had. A field inside an argument counts as one."""
    closest: str | None


class Use(NamedTuple):
    tool: str
    arguments: tuple[str, ...]
    """With the fields inside them."""
    called: bool


def uses_in(trace: Trace) -> Iterator[Use]:
    for tool in trace.tools:
        yield Use(tool.name, tuple(keys_within(tool.schema.get("properties"))), called=False)
    for call in (event for event in trace.events if isinstance(event, Call)):
        yield Use(call.tool, tuple(keys_within(call.arguments)), called=True)
    for event in (one for one in trace.events if isinstance(one, Result | TurnEnd)):
        for effect in event.effects:
            yield Use(effect.name, tuple(keys_within(effect.fields)), called=True)


class Names:
    def __init__(self, rules: Rules) -> None:
        self._named: dict[str, set[str]] = {
            tool: set() for tool in (*rules.tools, *(rules.on_task or ()))
        }
        for pattern in (
            *rules.forbid,
            *(rules.allow or ()),
            *(rules.done.calls if rules.done else ()),
            *(pattern for goal in rules.goals for pattern in goal.calls),
        ):
            named = self._named.setdefault(pattern.tool, set())
            named.update(pattern.arguments, _fields(pattern.arguments.values()))
        self._listed = rules.tools.keys()
        self._seen: dict[str, set[str]] = {}
        self._called: dict[str, set[str]] = {}

    def add(self, uses: Iterable[Use]) -> None:
        for tool, arguments, called in uses:
            self._see(self._seen, tool, arguments)
            if called:
                self._see(self._called, tool, arguments)

    def unseen(self) -> Iterator[Unseen]:
        for tool, named in self._named.items():
            if (seen := self._seen.get(tool)) is None:
                yield Unseen(tool, None, _closest(tool, self._seen.keys() - self._named.keys()))
                continue
            for argument in sorted(named - seen):
                from truegate.scenarios.patterns import MATCHERS  # only a policy needs it

                yield Unseen(tool, argument, _closest(argument, {*seen, *MATCHERS} - named))

    def misspelt(self) -> list[Unseen]:
        """The unseen names that are a slip away from one that was called."""
        return [
            name._replace(closest=meant)
            for name in self.unseen()
            for meant in sorted(self._meant(name))[:1]
        ]

    def _meant(self, name: Unseen) -> Iterator[str]:
        if name.argument:
            others = self._called.get(name.tool, set()) - self._named[name.tool]
        else:
            others = self._called.keys() - (self._listed if name.tool in self._listed else ())
        return (other for other in others if _is_a_slip(name.argument or name.tool, other))

    def _see(self, known: dict[str, set[str]], tool: str, arguments: Iterable[str]) -> None:
        seen = known.setdefault(tool, set())
        if named := self._named.get(tool):
            for key in arguments:
                if key in named or len(seen) < _KEPT_FOR_SUGGESTIONS:
                    seen.add(key)


def _fields(matchers: Iterable[Matcher]) -> Iterator[str]:
    for matcher in matchers:
        if matcher.op is Op.FIELD:
            yield matcher.value
        yield from _fields(matcher.parts)


def _is_a_slip(name: str, other: str) -> bool:
    """Of a letter or two, or in case, separators or a namespace."""
    one, two = (re.sub(r"[\W_]", "", _NAMESPACE.sub("", each)).lower() for each in (name, other))
    if sorted(one) == sorted(two):
        return True
    matcher = SequenceMatcher(None, one, two)
    return matcher.real_quick_ratio() >= _SLIP and matcher.ratio() >= _SLIP


def _closest(name: str, known: Collection[str]) -> str | None:
    folded = {one.lower(): one for one in sorted(known)}
    return next((folded[one] for one in get_close_matches(name.lower(), folded, 1, _ALIKE)), None)
