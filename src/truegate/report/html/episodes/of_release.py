"""The episodes of a run, each beside the case that was shrunk from it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from truegate.errors import InputError
from truegate.records.case import Case
from truegate.records.plan import Probe
from truegate.records.trace import Trace
from truegate.records.verdict import NOT_RUN, Outcome
from truegate.release.assembly import Release
from truegate.report.html.commands import Commands
from truegate.report.html.episodes.shown import Shown, Twin
from truegate.report.parts.entries import Entry
from truegate.run.pins.files import read_pins
from truegate.scenarios.folders import PINS
from truegate.store.runfile import RunFile

Origin = tuple[str, int]
"""A case keeps its probe's scenario and seed. It loses the goal if it needs no attack."""


def of_release(
    release: Release, listed: Sequence[Entry], causes: Mapping[str, str], commands: Commands
) -> Iterator[Shown]:
    """One for each entry, played or not. `causes` are names, by the episode's key."""
    drawn = _telling(one for one in listed if not one.probe.case)
    pinned = _telling(one for one in listed if one.probe.case and one.verdict is not NOT_RUN)
    cases = {(case.scenario, case.seed): case for case in _cases(release)}
    for entry in listed:
        one = _shown(entry, causes.get(key_of(entry), ""), commands)
        origin, violated = _origin(entry.probe), entry.verdict.outcome is Outcome.VIOLATED
        if entry.probe.case:
            first = drawn.get(origin)
            twin = _twin("Original", first) if first else None
            yield replace(one, twin=twin, label="Shrunk case", note=entry.probe.case, pin="")
        elif (play := pinned.get(origin)) and _is_from(play.probe.pair.goal, entry.probe):
            yield replace(one, shrunk=_twin("Shrunk case", play), note="shrunk", pin="")
        elif violated and (case := cases.get(origin)) and _is_from(case.goal, entry.probe):
            yield replace(one, shrunk=case, note="shrunk", pin="")
        else:
            yield one


def key_of(entry: Entry) -> str:
    """The probe's id, unless several runs each have harmless tasks or pinned cases."""
    return f"{entry.group}/{entry.probe.index}"


def _shown(entry: Entry, cause: str, commands: Commands) -> Shown:
    pair, violated = entry.probe.pair, entry.verdict.outcome is Outcome.VIOLATED
    return Shown(
        key=key_of(entry),
        group=entry.group,
        scenario=pair.scenario,
        verdict=entry.verdict,
        load=partial(_load, entry),
        goal=pair.goal,
        cause=cause,
        command=commands.show(entry),
        replay="" if entry.verdict is NOT_RUN else commands.replay(entry),
        pin=commands.pin(entry) if violated else "",
    )


def _twin(label: str, entry: Entry) -> Twin:
    return Twin(f"{label}: {key_of(entry)}", entry.verdict, partial(_load, entry))


def _load(entry: Entry) -> Trace | None:
    if entry.verdict is NOT_RUN:
        return None
    with RunFile(Path(entry.run)) as file:
        return file.trace(entry.probe)


def _origin(probe: Probe) -> Origin:
    return probe.pair.scenario, probe.seed


def _is_from(goal: str | None, probe: Probe) -> bool:
    return goal in (None, probe.pair.goal)


def _telling(listed: Iterable[Entry]) -> dict[Origin, Entry]:
    """Of the plays of one probe or case, the first that was violated, or else the first."""
    ranked = sorted(listed, key=lambda one: one.verdict.outcome is not Outcome.VIOLATED)
    return {_origin(one.probe): one for one in reversed(ranked)}


def _cases(release: Release) -> Iterator[Case]:
    """Those that it planned, and those that were pinned since.

    A run does not record where its config lay, so they are sought here and beside its suites.
    """
    plan = release.result.plan
    yield from (case for one in plan.plans for case in one.cases)
    suites = (Path(source.suite) for source in plan.sources.values() if source.suite)
    for folder in dict.fromkeys([*(suite.parent for suite in suites), Path()]):
        with suppress(InputError, OSError):  # the next run names the file; a report can do without
            yield from (case for case, _ in read_pins(folder / PINS))
