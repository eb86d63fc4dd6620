"""What a command says that the user should do or know once it has answered."""

import io
import shlex
import sys

import pytest

from support import in_process, python_agents
from support.invoice import gullible
from support.releases import configure, execute
from truegate.cli.exits import complain
from truegate.errors import InputError


def next_step(result):
    label, program, *words = shlex.split(result.out.splitlines()[-1])
    assert (label, program) == ("Next:", "truegate")
    return words


@pytest.fixture
def certified(project):
    configure(project, probes=2)
    result = in_process.truegate(project, "run", "--certificate", "made.json")
    assert (result.status, "not written" in result.err) == (0, False)
    return result


def test_a_certificate_is_followed_by_a_verify_that_works(project, certified):
    for result in (certified, in_process.truegate(project, "gate", ".truegate")):
        assert next_step(result)[0] == "verify"
        assert in_process.truegate(project, *next_step(result)).status == 0


def test_a_smoke_test_that_passed_is_followed_by_the_whole_run(project, monkeypatch):
    configure(project, probes=2)
    words = ["run", "--smoke", "--store", "kept"]
    monkeypatch.setattr(sys, "argv", ["truegate", *words])
    assert next_step(in_process.truegate(project, *words)) == ["run", "--store", "kept"]


def test_a_failed_control_on_the_wiring_is_followed_by_check(project):
    python_agents.install(project, "def use(name, arguments): return 'Invoice 7.'")
    assert next_step(in_process.truegate(project, "run", "--stage", "injection")) == ["check"]


def test_a_certificate_that_was_not_earned_is_said_to_be_missing(project, certified):
    project.server.model = gullible
    failed = in_process.truegate(project, "run", "--certificate", "made.json", "--json")

    assert (failed.status, failed.json["certificate"]) == (1, None)
    assert "made.json was not written: the build is not certified" in in_process.message(failed)
    assert not (project.folder / "made.json").exists()


def test_an_altered_run_file_fails_verify_under_any_name(project, certified):
    file = project.run_files[0].rename(project.folder / "renamed.db")
    for change in ("episodes SET episode = episode || ' '", "run SET plan = plan || ' '"):
        execute(file, f"UPDATE {change}")
        result = in_process.truegate(project, "verify", "made.json", file, "--json")
        assert result.status == 1, result.err
        assert result.codes == ["mismatch"]


def test_a_remedys_command_stays_one_line_on_a_narrow_terminal(monkeypatch):
    terminal, command = io.StringIO(), "python -m pip install " + "a-long-name " * 8 + "last"
    terminal.isatty = lambda: True
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setattr(sys, "stderr", terminal)

    complain(InputError("--workers", "this takes an extra", f"Install it with:\n{command}"))

    assert terminal.getvalue().endswith(f"with:\n       {command}\n")
