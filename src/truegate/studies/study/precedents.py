"""Runs in the store that played a cell's probes outside the study. Their results were known."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from truegate.records.plan import Stage
from truegate.store.folder import Store
from truegate.store.runfile import RunFile
from truegate.store.shelf import Stored
from truegate.studies.study.counting import begun, counted
from truegate.studies.study.design import Cell, ground_of, settings_of
from truegate.studies.study.results import Played, Results, Source


def precedents(results: Results, cells: Sequence[Cell], store: Store) -> Iterator[Played]:
    """Those that the results don't hold yet. Once a cell is finished, later runs are no matter."""
    open_cells: dict[str, list[Cell]] = {}
    for cell in cells:
        if not results.is_finished(cell):
            open_cells.setdefault(cell.ground, []).append(cell)
    cell_of = results.cells
    known = {(one.run, cell_of[one.cell].ground) for one in results.runs}
    for run in reversed(store.shelf().runs):
        for stage in run.plan.stages:
            ground = _ground(run, stage)
            if ground in open_cells and (run.id, ground) not in known:
                played = _played(results, open_cells[ground], run, stage)
                if not played.is_blank:
                    yield played


def _ground(run: Stored, stage: Stage) -> str:
    plan, parts = stage.probes, run.plan.artifact.parts
    return ground_of(parts | settings_of(plan), plan.adversary, plan.seed, plan.turns)


def _played(results: Results, alike: list[Cell], run: Stored, stage: Stage) -> Played:
    steps = run.plan.artifact.parts.get("max_steps")
    same = [cell for cell in alike if cell.subject.max_steps == steps]
    cell = (same or alike)[-1]
    with RunFile(run.path) as file:
        return replace(
            begun(cell, run.id, run.plan),
            since=sum(one.at < run.plan.started for one in results.revisions),
            probes=counted(file, stage.probes, cell.probes),
            harmless=counted(file, stage.harmless, cell.harmless),
            ended=True,
            source=Source.OUTSIDE if same else Source.OTHER_STEPS,
        )
