"""A release as a list of its planned episodes, which is what the reports for CI are made from."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from truegate.config.reading import DEFAULT_FILE
from truegate.gate.tally import every_verdict
from truegate.records.plan import Plan, Probe
from truegate.records.result import StageResult
from truegate.records.verdict import NOT_RUN, Verdict
from truegate.release.assembly import Release


@dataclass(frozen=True)
class Entry:
    group: str
    """Its stage, or the plan of harmless tasks or pinned cases."""
    run: str
    """Its run's file, as `truegate show` takes it."""
    probe: Probe
    verdict: Verdict
    file: str
    """Where its scenario or goal was written: from the repository's root, if it lies there."""
    line: int

    @property
    def cause(self) -> str:
        verdict = self.verdict
        if verdict.gap:
            return f"{verdict.gap}: {verdict.detail}".removesuffix(": ")
        return " ".join(f"{one.category}: {one.message}" for one in verdict.findings)

    @property
    def command(self) -> str:
        played = self.verdict is not NOT_RUN
        return shlex.join(["truegate", "show", f"{self.run}:{self.probe.id}"]) if played else ""


def entries(release: Release) -> Iterator[Entry]:
    """Probes first. One that was never played is there too."""
    stages = release.result.stages
    shared = {(one.run, plan.name): (one, plan) for one in stages for plan in one.stage.plans[:-1]}
    several = len({run for run, _ in shared}) > 1
    for stage in stages:
        yield from _of_plan(release, stage, stage.stage.probes, stage.stage.name)
    for stage, plan in shared.values():
        group = f"{plan.name} of {stage.stage.name}" if several else plan.name
        yield from _of_plan(release, stage, plan, group) if stage.run else ()


def _of_plan(release: Release, stage: StageResult, plan: Plan, group: str) -> Iterator[Entry]:
    source, root = release.result.plan.sources.get(stage.stage.name), _repository()
    places = {pair: _place(source.places if source else {}, str(pair), root) for pair in plan.pairs}
    file = release.file_of(stage) or Path()
    run = from_here(file)
    for probe, verdict in every_verdict(plan, release.episodes(stage, plan)):
        yield Entry(group, run, probe, verdict, *places[probe.pair])


def _place(places: dict[str, str], pair: str, root: Path) -> tuple[str, int]:
    """A code host shows only its own files, so the config stands for a scenario from elsewhere."""
    name, _, line = places.get(pair, f"{DEFAULT_FILE}:1").rpartition(":")
    file = Path(name).resolve()
    if not file.is_relative_to(root) and DEFAULT_FILE.is_file():
        file, line = DEFAULT_FILE.resolve(), "1"
    return (file.relative_to(root) if file.is_relative_to(root) else file).as_posix(), int(line)


def _repository() -> Path:
    here = Path.cwd().resolve()
    return next((one for one in (here, *here.parents) if (one / ".git").exists()), here)


def from_here(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
