"""Truegate's own run files as logs: one entry for each episode, with its stored verdict."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from truegate.errors import InputError
from truegate.importers.entry import Entry
from truegate.records.plan import Plan
from truegate.records.result import Episode
from truegate.store import unsaved
from truegate.store.rows import APPLICATION_ID
from truegate.store.runfile import RunFile

FORMAT = "truegate"

_SQLITE = b"SQLite format 3\0"
_APPLICATION = slice(68, 72)
_COMPANIONS = (".db-wal", ".db-shm", ".db-journal", ".lock", ".draft", unsaved.SUFFIX)


@dataclass(frozen=True, slots=True)
class Planned(Entry):
    episode: Episode | None = None
    """None if it was never played."""


def is_store(folder: Path) -> bool:
    return any(folder.glob("runs/*.db"))


def accompanies_a_run(path: str) -> bool:
    return path.endswith(_COMPANIONS) and (
        Path(path).parent.name == "runs" or ".db-" in Path(path).name
    )


def is_run_file(path: Path, head: bytes) -> bool:
    """By its header. Where that is lost, by its name: it may have held a violation."""
    if head.startswith(_SQLITE) and len(head) >= _APPLICATION.stop:
        return int.from_bytes(head[_APPLICATION]) == APPLICATION_ID
    cut_short = _SQLITE.startswith(head[: len(_SQLITE)])
    return path.suffix.lower() == ".db" and (cut_short or path.parent.name == "runs")


def read_run(path: Path) -> Iterator[Entry]:
    """Pinned cases and probes, then harmless tasks, then the comparisons that were played."""
    with RunFile(path) as file:
        for plan in sorted(file.plan.plans, key=lambda plan: plan.adversary is None):
            yield from (_entry(file, plan, index) for index in range(plan.size))
        for plan in file.plan.comparisons:
            yield from (_entry(file, plan, one.probe.index) for one in file.episodes(plan.name))


def _entry(file: RunFile, plan: Plan, index: int) -> Entry:
    probe = plan.probe(index)
    place, name = f"{file.path}:{probe.id}", str(probe.pair)
    try:
        episode, trace = file.episode(plan.name, index), file.trace(probe)
    except InputError as error:
        return Entry(place, problem=error.cause, format=FORMAT, name=name)
    problem = "" if episode else "it was planned, and never played"
    return Planned(place, trace, problem, FORMAT, name, episode=episode)
