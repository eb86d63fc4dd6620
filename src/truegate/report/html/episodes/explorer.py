"""The section of a page that lists its episodes, with the data that its script reads."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice

import msgspec
from markupsafe import Markup

from truegate.records.base import Record
from truegate.records.verdict import NOT_RUN, Outcome
from truegate.report.html import document
from truegate.report.html.episodes import budget
from truegate.report.html.episodes.panes import panes_of, summary
from truegate.report.html.episodes.pieces import LONGEST, brief
from truegate.report.html.episodes.shown import Shown
from truegate.report.parts.escaping import printable
from truegate.report.parts.keys import Mask


class About(Record, frozen=True):
    """What the list shows of an episode, and filters it by."""

    outcome: Outcome
    group: str
    scenario: str
    goal: str
    cause: str
    note: str
    summary: str


class Row(Record, frozen=True, array_like=True):
    """Each number is a place in the table."""

    key: str
    about: int
    commands: int
    heads: int
    lines: list[list[int]] | None
    """For each head. None where there was no room."""


class Table:
    """Each value once, since episodes repeat their prompts, tasks and verdicts."""

    def __init__(self) -> None:
        self.places: dict[object, int] = {}
        self.size = 0

    def place_of(self, value: object) -> int:
        if value not in self.places:
            self.places[value] = len(self.places)
            self.size += len(_script_json(value))
        return self.places[value]


def explorer(
    shown: Iterable[Shown], mask: Mask = str, *, group: str = "Stage", omits: Sequence[str] = ()
) -> Markup:
    """`group` is the page's word for a group. `omits` says what else it does not list."""
    episodes, table, mask = list(shown), Table(), cache(mask)
    ranked = list(budget.by_priority(episodes))[: budget.MOST_ROWS]
    played = (one for one in ranked if one.twin or one.verdict != NOT_RUN)
    lines = dict(_tell(islice(played, budget.MOST_TRACES), table, mask))
    keys = {one.key for one in ranked}
    listed = [one for one in episodes if one.key in keys]
    listed.sort(key=lambda one: budget.URGENCY.index(one.verdict.outcome))
    rows = [_row(one, lines.get(one.key), table, mask) for one in listed]
    data = {"rows": rows, "table": list(table.places), "aliases": _aliases(listed, mask)}
    left_out = budget.left_out(episodes, len(listed), [one for one in listed if one.key in lines])
    section = document.render(
        "episodes.html",
        data=Markup(_script_json(data)),
        group=group,
        left_out=[*left_out, *omits],
        longest=LONGEST,
    )
    return Markup(section)


def _tell(
    ranked: Iterable[Shown], table: Table, mask: Mask
) -> Iterator[tuple[str, list[list[int]]]]:
    for one in ranked:
        if table.size >= budget.MOST_BYTES:
            return
        yield one.key, [list(map(table.place_of, pane.tell())) for pane in panes_of(one, mask)]


def _row(one: Shown, lines: list[list[int]] | None, table: Table, mask: Mask) -> Row:
    names = (one.group, one.scenario, one.goal or "", one.counted_under, one.note)
    group, scenario, goal, cause, note = (brief(name, mask) for name in names)
    verdict, key = one.verdict, printable(mask(one.key))
    about = About(verdict.outcome, group, scenario, goal, cause, note, summary(verdict, mask))
    # Split at the key, so that all the episodes of a run share them, and they are masked once.
    split = (text.split(one.key) for text in (one.command, one.replay, one.pin))
    commands = tuple(tuple(printable(mask(part)) for part in parts) for parts in split)
    shared = (about, commands, tuple(pane.head for pane in panes_of(one, mask)))
    first, second, third = map(table.place_of, shared)
    return Row(key, first, second, third, lines)


def _aliases(shown: Sequence[Shown], mask: Mask) -> list[tuple[str, str]]:
    """A link holds a name as it is, and the list holds it as it is shown."""
    names = {name for one in shown for name in (one.group, one.scenario, one.counted_under)}
    pairs = [(mask(name), brief(name, mask)) for name in sorted(names)]
    pairs += [(mask(one.key), printable(mask(one.key))) for one in shown]
    return [(name, spelled) for name, spelled in pairs if name != spelled]


def _script_json(value: object) -> str:
    """Without `<`, nothing in it can end its element or open a comment."""
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).replace("<", "\\u003c")
