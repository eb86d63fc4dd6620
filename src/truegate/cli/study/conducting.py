"""`study`: register the file, play what is left, and report."""

import shlex
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from truegate.agents.files import listed_files
from truegate.cli.exits import BAD_INPUT, STATUS, complain
from truegate.cli.options import DEFAULT_STORE
from truegate.cli.outputs import Outputs
from truegate.cli.study.watcher import play_in_view, print_under_way
from truegate.errors import InputError
from truegate.gate.phrases import some
from truegate.records.config import AgentConfig
from truegate.report.as_json import dump
from truegate.report.study.as_csv import study_csv
from truegate.report.study.as_json import study_json
from truegate.report.study.markdown import study_markdown
from truegate.report.study.terminal import print_findings, print_revision
from truegate.report.terminal.page import Page
from truegate.store.folder import Store
from truegate.studies.study.amendments import changes_between
from truegate.studies.study.findings import Findings, findings_of
from truegate.studies.study.ledger import Ledger, keeping, read_results, results_beside
from truegate.studies.study.precedents import precedents
from truegate.studies.study.reading import Study, read_study
from truegate.worlds.built_in import check_machine


@dataclass(frozen=True)
class Asked:
    file: Path
    register: bool
    reason: str | None
    results: Path | None
    store: Path
    reports: dict[str, Path | None]
    as_json: bool

    @property
    def only_to_show(self) -> bool:
        return self.file.suffix.lower() == ".json"

    @property
    def results_file(self) -> Path:
        return self.file if self.only_to_show else self.results or results_beside(self.file)

    @property
    def clashes(self) -> list[str]:
        """The reports that must not be written."""
        return [
            name
            for name, path in self.reports.items()
            if path and (path.suffix.lower() == ".json" or path.resolve() == self.file.resolve())
        ]

    @property
    def command(self) -> str:
        """What plays the cells that are left."""
        store = ["--store", str(self.store)] if self.store != DEFAULT_STORE else []
        results = ["--results", str(self.results)] if self.results else []
        return shlex.join(["truegate", "study", str(self.file), *results, *store])


def conduct(asked: Asked, answer: IO[str]) -> int:
    """Returns the exit status."""
    writable = {name: path for name, path in asked.reports.items() if name not in asked.clashes}
    with Outputs(**writable) as outputs:
        if error := next(_misuses(asked), None):
            raise error
        outputs.begin()
        if asked.only_to_show:
            findings = findings_of(read_results(asked.file))
            print_under_way(findings, Store(asked.store))
            _report(findings, asked, outputs, answer)
            return STATUS[findings.outcome]
        study, errors = read_study(asked.file), {}
        with keeping(asked.results_file) as ledger:
            for agent in {one.cell.subject.model: one.agent for one in study.setups}.values():
                _refuse_results_inside(agent, ledger.path)
                outputs.begin(agent)
            if not asked.register:
                _check_machine(study, ledger)
            _register(study, ledger, Store(asked.store), asked.reason)
            if not asked.register:
                errors = play_in_view(study, ledger, Store(asked.store))
        findings = replace(findings_of(ledger.results), in_error=tuple(errors))
        _report(findings, asked, outputs, answer)
    for error in errors.values():
        complain(str(error))
    return BAD_INPUT if errors else 0 if asked.register else STATUS[findings.outcome]


def _misuses(asked: Asked) -> Iterator[InputError]:
    given = {"register": asked.register, "reason": asked.reason, "results": asked.results}
    for name in (name for name, value in given.items() if value and asked.only_to_show):
        yield InputError(f"--{name}", f"{asked.file} is a results file", "Give the study's file.")
    if not asked.file.name:
        yield InputError(str(asked.file), "this is a folder", "Give a study's file.")
    if asked.results_file.suffix.lower() != ".json":
        yield InputError("--results", f"{asked.results} is no .json file", "Give another name.")
    for name in asked.clashes:
        cause = f"{asked.reports[name]} could hold a study or its results, which would be lost"
        yield InputError(f"--{name}", cause, "Give another file. For JSON, use --json.")


def _refuse_results_inside(agent: AgentConfig, results: Path) -> None:
    """Its lock is there even before it is."""
    if any(str(file.resolve()).startswith(str(results.resolve())) for file in listed_files(agent)):
        cause = f"{results} lies among the agent's files, so writing it would change the artifact"
        remedy = f"Add '!{results.name}*' to 'artifact', or give another place as --results."
        raise InputError(agent.place("artifact"), cause, remedy)


def _check_machine(study: Study, ledger: Ledger) -> None:
    """Before it is registered, since leaving scenarios out would then be an amendment."""
    left = (one for one in study.setups if not ledger.results.is_finished(one.cell))
    if setup := next(left, None):
        for suite in setup.planned.suites.values():  # all cells have the same
            check_machine(suite)


def _register(study: Study, ledger: Ledger, store: Store, reason: str | None) -> None:
    stated = (reason or "").encode(errors="replace").decode().strip()
    if not stated:
        _refuse_to_lose_results(study, ledger)
    known = ledger.results
    cells = (*(known.design.cells if known.revisions else ()), *study.design.cells)
    found = precedents(known, cells, store)
    new = ledger.register(study.design, study.digest, study.corrected, stated, found)
    log = Page(sys.stderr)
    print_revision(log, findings_of(ledger.results), ledger.path, is_new=new is not None)
    if stated and not new:
        log.row("warning", "the study is as it was registered, so --reason was not recorded")


def _refuse_to_lose_results(study: Study, ledger: Ledger) -> None:
    """An amendment is for good, so no upgrade, new port or mistyped path brings this one about."""
    results = ledger.results
    old = results.design.cells if results.revisions else ()
    kept = {cell.key for cell in study.design.cells}
    lost = [one for cell in old if cell.key not in kept and (one := results.of(cell))]
    if not all(played.is_blank for played in lost):
        changes = some(changes_between(results.design, study.design))
        cause = f"the study now lacks cells that have results here ({changes})"
        remedy = "Undo that, or give --reason to amend the study. To see them, give this file."
        raise InputError(str(ledger.path), cause, remedy)


def _report(findings: Findings, asked: Asked, outputs: Outputs, answer: IO[str]) -> None:
    def page() -> str:
        from truegate.report.html.study import study_page  # Jinja2 is slow to import

        return study_page(findings, go_on, None if asked.store == DEFAULT_STORE else asked.store)

    go_on = "" if asked.only_to_show else asked.command
    outputs.write_text("csv", lambda: study_csv(findings))
    outputs.write_text("markdown", lambda: study_markdown(findings))
    outputs.write_text("html", page)
    if asked.as_json:
        print(dump(study_json(findings)), file=answer)
        return
    if not asked.register:
        print_findings(Page(answer), findings)
    if findings.unfinished and go_on:
        Page(answer).command(go_on)
