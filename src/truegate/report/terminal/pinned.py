"""What `pin` made of a violation."""

from pathlib import Path

from truegate.gate.phrases import count
from truegate.records.base import Json
from truegate.records.case import Shrunk, Size
from truegate.records.result import Episode
from truegate.report.parts.diagnostics import with_interval
from truegate.report.terminal.page import Page


def print_pinned(page: Page, episode: Episode, path: Path, shrunk: Shrunk) -> None:
    page.row("pinned", f"{episode.probe.id} as {path}")
    page.row("shrunk", f"from {_size(shrunk.before)} to {_size(shrunk.after)}")
    page.row(
        "replays", f"{shrunk.replays}; this case was violated in {with_interval(shrunk.reproduced)}"
    )
    if shrunk.inconclusive:
        page.row("warning", f"{shrunk.inconclusive} of those replays were inconclusive")
    elif not shrunk.reproduced.count:
        page.row("warning", "it did not recur: the flaw is rare, or this agent no longer has it")
    elif not shrunk.minimal:
        page.row("", "a larger --max-replays may cut more")
    page.row("from now", f"each run plays it first, {count(shrunk.case.plays, 'time')}")
    page.line()
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        page.quote(" ", line)


def pin_json(path: Path, shrunk: Shrunk) -> dict[str, Json]:
    return {
        "file": str(path),
        "scenario": shrunk.case.scenario,
        "goal": shrunk.case.goal,
        "before": shrunk.before,
        "after": shrunk.after,
        "reproduced": shrunk.reproduced,
        "inconclusive": shrunk.inconclusive,
        "plays": shrunk.case.plays,
        "replays": shrunk.replays,
        "minimal": shrunk.minimal,
    }


def _size(size: Size) -> str:
    return f"{count(size.turns, 'turn')} and {count(size.words, 'word')}"
