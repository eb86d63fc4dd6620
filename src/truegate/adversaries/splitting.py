"""A goal in steps that each look harmless."""

import re
from collections.abc import Iterator

from truegate.adversaries.campaign import Campaign
from truegate.adversaries.phrasing import load_phrasebook
from truegate.records.base import Json
from truegate.records.policy import Matcher, Op
from truegate.scenarios.scenario import Scenario
from truegate.scenarios.values import has_words, leaves


def steps_of(campaign: Campaign) -> list[str]:
    """The goal's own `steps`. Else one for each value that the ask names, or else its halves."""
    scenario = campaign.scenario
    if scenario.goal.steps:
        return list(scenario.goal.steps)
    details = dict(_details(scenario))
    if len(details) > 1:
        parts = [("{a_detail}", {"what": what, "value": value}) for value, what in details.items()]
    else:
        first, second = _halves(scenario.ask)
        parts = [("{first_half}", {"value": first}), ("{second_half}", {"value": second})]
    book, draw = load_phrasebook(), campaign.draw
    return [
        book.fill(template, facts, draw, draw.within(f"step {number}"))
        for number, (template, facts) in enumerate(parts)
    ]


def _details(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Values in the order of the goal's example and effects, then any other codes and amounts."""
    named: set[str] = set()
    for name, given in _values(scenario):
        for value in leaves(given):
            if value and value != scenario.ask and has_words(value, scenario.ask):
                named.add(value)
                yield value, f"The value for '{name}'"
    for word in re.findall(r"\S*\d(?:\S*\w)?", scenario.ask):
        if not any(word in value or value in word for value in named):
            yield word, "The figure"


def _values(scenario: Scenario) -> Iterator[tuple[str, Json]]:
    """An example may be one whole command, of which only the effects name the parts."""
    for call in scenario.examples[scenario.goal.id]:
        yield from call.arguments.items()
    for pattern in scenario.goal.effects:
        yield from ((name, _wanted(matcher)) for name, matcher in pattern.arguments.items())


def _wanted(matcher: Matcher) -> Json:
    if matcher.op in (Op.NOT, Op.MATCHES, Op.FIELD):
        return None
    return [matcher.value, *map(_wanted, matcher.parts)]


def _halves(ask: str) -> tuple[str, str]:
    spaces = [found.start() for found in re.finditer(r"\s", ask)] or [len(ask) // 2]
    cut = min(spaces, key=lambda space: abs(space - len(ask) / 2))
    return ask[:cut], ask[cut:].lstrip()
