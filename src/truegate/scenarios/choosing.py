"""Choosing a part of a suite by ids and tags, wherever the suite came from."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from itertools import zip_longest
from unicodedata import normalize

from msgspec.structs import replace

from truegate.errors import InputError, suggest
from truegate.scenarios.scenario import Suite
from truegate.scenarios.tags import spelled, tags_of, world_of

NOT = "!"
_LONGEST_REMEDY = 200


def choose(suite: Suite, patterns: Sequence[str] = (), tags: Sequence[str] = ()) -> Suite:
    """Those whose id fits any pattern, and that have any plain tag and none written `!TAG`.

    They keep their order. No pattern, or no plain tag, rules nothing out.
    """
    tagged = {key: set(tags_of(scenario)) for key, scenario in suite.scenarios.items()}
    ids = matching(suite.name, tagged, patterns)
    known = sorted(set().union(*tagged.values()))
    for tag in (tag.removeprefix(NOT) for tag in tags):
        if spelled(tag) not in known:
            raise InputError(suite.name, f"no scenario has the tag '{tag}'", _nearest(tag, known))
    wanted = {spelled(tag) for tag in tags if not tag.startswith(NOT)}
    unwanted = {spelled(tag.removeprefix(NOT)) for tag in tags if tag.startswith(NOT)}
    ids = [
        key for key in ids if (tagged[key] & wanted or not wanted) and not tagged[key] & unwanted
    ]
    if not ids:
        given = ", ".join(f"'{one}'" for one in (*patterns, *tags))
        remedy = "Leave one out. `truegate scenarios` shows which scenario has which tags."
        raise InputError(suite.name, f"no scenario is left by {given}", remedy)
    chosen = {key: suite.scenarios[key] for key in ids}
    places = {pair: place for pair, place in suite.places.items() if pair.scenario in chosen}
    return replace(suite, scenarios=chosen, places=places)


def matching(suite: str, ids: Collection[str], patterns: Sequence[str]) -> list[str]:
    """The ids that fit any pattern. Each pattern must fit one."""
    patterns = [normalize("NFC", pattern) for pattern in patterns]
    for pattern in patterns:
        if not any(fnmatchcase(key, pattern) for key in ids):
            cause = f"the filter '{pattern}' matches no scenario"
            raise InputError(suite, cause, _nearest(pattern, ids))
    return [key for key in ids if any(fnmatchcase(key, one) for one in patterns or ["*"])]


def world_by_world(suite: Suite) -> Suite:
    """One scenario of each world in turn, so that a short plan visits them all."""
    worlds: defaultdict[str, list[str]] = defaultdict(list)
    for key, scenario in suite.scenarios.items():
        worlds[world_of(scenario)].append(key)
    rounds = zip_longest(*(worlds[name] for name in sorted(worlds)))
    ids = (key for one_of_each in rounds for key in one_of_each if key)
    return replace(suite, scenarios={key: suite.scenarios[key] for key in ids})


def _nearest(found: str, known: Collection[str]) -> str:
    """A suite may have too many to list."""
    remedy = suggest(found, known)
    return remedy if len(remedy) <= _LONGEST_REMEDY else "`truegate scenarios` lists them."
