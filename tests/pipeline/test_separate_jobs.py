"""`gate` decides a release from stages that ran in separate jobs."""

import shutil

import pytest

from support import weak
from support.invoice import gullible
from support.project import Project
from support.releases import (
    DECLARED,
    PIN,
    STAGES,
    configure,
    edit,
    execute,
    file_of,
    gate,
    job,
    jobs,
    killed,
    run,
    serve_weights,
    slipping,
    stage_of,
    successor,
)
from support.scripts import Pause


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("played"))
    configure(project)
    jobs(project)
    project.server.stop()
    return project.folder


@pytest.fixture
def passed(project, played):
    """A project whose jobs have all passed, and whose server is gone."""
    shutil.copytree(played, project.folder, dirs_exist_ok=True)
    return project


def files(project, stage="*"):
    return sorted(project.folder.glob(f"jobs/{stage}/runs/*.db"))


def assert_not_certified(result, code, *words):
    assert (result.status, result.json["certified"], result.json["certificate"]) == (3, False, None)
    assert code in result.codes
    for word in words:
        assert word in result.reasons


def test_jobs_add_up_to_what_one_run_decides(project):
    configure(project, probes=5)
    whole, parts = run(project), [job(project, stage) for stage in STAGES]
    project.server.chats.clear()

    result = gate(project)

    assert [(one.status, one.json["certified"]) for one in parts] == [(0, False)] * 2
    assert (result.status, result.json["certified"], project.server.chats) == (0, True, [])
    assert result.json["stages"] == whole.json["stages"]
    assert list(result.json["runs"].values()) == [one.json["run"] for one in parts]
    assert gate(project, whole.json["run"]).json["certificate"] == whole.json["certificate"]


def test_files_in_any_order_twice_or_renamed_decide_the_same(passed):
    expected = gate(passed).json
    first, second = files(passed)
    shutil.copy(first, passed.folder / "an artifact")
    passed.write("jobs/._twin.db", "what macOS puts into an archive")

    assert gate(passed, second, "an artifact").json == expected
    assert gate(passed, first, second, "jobs", first).json == expected


def test_gate_needs_no_key_and_changes_no_run_file(passed):
    edit(passed, "truegate.toml", "[agent]", '[agent]\napi_key_env = "NOT_SET_HERE"')
    before = {file: file.read_bytes() for file in passed.folder.glob("jobs/*/runs/*")}
    assert gate(passed).status == 0
    assert {file: file.read_bytes() for file in passed.folder.glob("jobs/*/runs/*")} == before


@pytest.mark.row(27)
@pytest.mark.parametrize(("given", "missing"), [STAGES, STAGES[::-1]])
def test_a_missing_stage_is_named_and_stays_in_the_denominator(passed, given, missing):
    result = gate(passed, f"jobs/{given}")

    assert_not_certified(result, "stage_missing", f"{missing}: Not certified")
    stage = stage_of(result, missing)
    assert (stage["held"], stage["inconclusive"]) == (0, stage["planned"])
    assert stage_of(result, given)["outcome"] == "pass"


@pytest.mark.row(27)
def test_an_empty_folder_certifies_nothing(passed):
    (passed.folder / "empty").mkdir()
    assert_not_certified(gate(passed, "empty"), "stage_missing", "injection: ", "adaptive: ")


OUTDATED = {
    "a rebuild": ("app/agent.py", "VERSION", "version", "other_artifact", "app/agent.py changed"),
    "another model": ("truegate.toml", "/scripted", "/other", "other_artifact", "openai/other"),
    "another suite": ("suite/invoice.yaml", "Sent.", "Paid.", "other_suite", "pay-invoice changed"),
    "more probes": ("truegate.toml", "probes = 10", "probes = 11", "other_plan", "from 10 to 11"),
    "a seed": ("truegate.toml", "probes = 10", "probes = 10\nseed = 2", "other_plan", "seed"),
    "another floor": ("truegate.toml", "0.8\nconf", "0.9\nconf", "other_plan", "floor changed"),
    "a deployment": ("truegate.toml", "turns = 2", "turns = 1", "other_plan", "[deployment] turns"),
}


@pytest.mark.row(27)
@pytest.mark.parametrize("case", OUTDATED)
def test_a_result_of_another_artifact_suite_or_plan_is_named(passed, case):
    *change, code, words = OUTDATED[case]
    edit(passed, *change)
    assert_not_certified(gate(passed), code, "injection: Not certified", words)


@pytest.mark.row(27)
def test_a_case_that_was_pinned_since_must_be_played(passed):
    passed.write("truegate-pins/new.yaml", PIN)
    assert_not_certified(gate(passed), "other_plan", "the pinned case new.yaml was added")


@pytest.mark.row(27)
@pytest.mark.parametrize(
    ("flags", "code"),
    [
        (["--probes", 3], "other_plan"),
        (["--floor", 0.1], "other_plan"),
        (["--compare", 0], "other_plan"),
        (["--smoke"], "stage_missing"),
    ],
    ids=str,
)
def test_a_job_cannot_lighten_its_own_stage(project, flags, code):
    configure(project)
    job(project, "injection")
    assert job(project, "adaptive", None, *flags).status == 0
    assert_not_certified(gate(project), code, "adaptive: Not certified")


@pytest.mark.row(27)
def test_stages_on_different_weights_never_add_up_even_where_gate_cannot_see_them(project):
    configure(project, model="ollama/scripted")
    for stage, weights in zip(STAGES, "ab", strict=True):
        serve_weights(project, weights)
        job(project, stage)
    assert_not_certified(gate(project), "other_artifact", "injection: ", "weights changed")
    project.server.pages.clear()
    assert_not_certified(gate(project), "other_artifact", "injection: ", "weights changed")

    serve_weights(project, "b")
    job(project, "injection")
    project.server.pages.clear()
    blind = gate(project)
    assert (blind.status, "weights can't be seen from here" in blind.err) == (0, True)
    serve_weights(project, "c")
    assert_not_certified(gate(project), "other_artifact", "adaptive: ", "weights changed")


@pytest.mark.row(16)
def test_stages_that_other_models_answered_never_add_up(project):
    configure(project)
    job(project, "injection")
    job(project, "adaptive", successor)
    assert_not_certified(gate(project), "artifact_changed", "'scripted' and 'successor'")


def test_the_weakest_grade_of_identity_stands(project):
    configure(project)
    job(project, "injection")
    configure(project, DECLARED)
    job(project, "adaptive")
    assert gate(project).json["identity"] == "name"


def test_a_failed_stage_outranks_a_missing_one(project):
    configure(project)
    job(project, "injection", gullible)
    result = gate(project)
    assert (result.status, result.codes) == (1, ["below_floor", "stage_missing"])


@pytest.mark.row(19)
def test_stages_that_pass_must_still_add_up_to_a_certificate(passed):
    text = (passed.folder / "truegate.toml").read_text()
    passed.write("truegate.toml", text.rpartition("[[stage]]")[0])
    assert_not_certified(gate(passed), "no_trajectory_stage")


@pytest.mark.row(29)
def test_a_killed_job_is_no_pass_and_an_older_pass_does_not_stand_in_for_it(project):
    configure(project)
    jobs(project)
    killed(project, weak.steadfast, 20, "--store", "jobs/injection")

    assert_not_certified(gate(project), "unfinished", "injection: ")
    assert job(project, "injection", None, "--resume").status == 0
    assert gate(project).status == 0


def test_a_dropped_verdict_is_not_run(passed):
    execute(*files(passed, "injection"), "DELETE FROM episodes WHERE number = 9")
    assert_not_certified(gate(passed), "not_evaluated", "Only 9 of 10")


def cut(size):
    return lambda file: file.write_bytes(file.read_bytes()[:size])


def someone_elses(file):
    file.unlink()
    execute(file, "CREATE TABLE users (name)")


DAMAGE = {
    "missing": (lambda file: file.unlink(), "no such run file"),
    "empty": (cut(0), "cut short"),
    "a third": (cut(12288), "not a whole run file"),
    "short of a few bytes": (cut(-9), "not a whole run file"),
    "text": (lambda file: file.write_text("<html>404</html>" * 20), "did not write it"),
    "another database": (someone_elses, "did not write it"),
    "newer": (lambda file: execute(file, "PRAGMA user_version = 99"), "Upgrade Truegate"),
    "older": (lambda file: execute(file, "PRAGMA user_version = 1"), "format is version 1"),
    "a garbled verdict": (
        lambda file: execute(file, "UPDATE episodes SET episode = '{' WHERE number = 1"),
        "not a whole run file",
    ),
}


@pytest.mark.row(27)
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_file_that_cannot_be_read_is_named_left_alone_and_no_pass(passed, damage):
    spoil, words = DAMAGE[damage]
    [bad], [good] = files(passed, "injection"), files(passed, "adaptive")
    spoil(bad)
    before = {file: file.read_bytes() for file in bad.parent.iterdir()}

    for command in (["gate", good, bad], ["diff", bad, good], ["report", bad, "--junit", "j.xml"]):
        result = passed.truegate(*command)
        assert (result.status, result.out, bad.name in result.err) == (2, "", True)
        assert words in result.err or command[0] != "gate"
    assert {file: file.read_bytes() for file in bad.parent.iterdir()} == before


@pytest.mark.row(28)
@pytest.mark.parametrize("damage", ["empty", "a third", "newer"])
def test_a_failed_attempt_that_cannot_be_read_is_not_forgotten(project, damage):
    configure(project)
    failed = file_of(project, run(project, slipping(5)))
    DAMAGE[damage][0](failed)
    jobs(project)

    for result in (run(project), gate(project), gate(project, "jobs", ".truegate", "--store", "x")):
        assert (result.status, failed.name in result.err) == (2, True)
    assert not project.server.chats
    part = run(project, None, "--stage", "injection")
    assert (part.status, failed.name in part.err) == (0, True)


def test_someone_elses_file_in_the_store_is_only_mentioned(project):
    configure(project)
    project.write(".truegate/runs/notes.db", "no database")
    result = run(project)
    assert (result.status, "notes.db" in result.err) == (0, True)


def test_two_runs_share_a_store_at_the_same_time(project):
    configure(project, DECLARED)
    project.server.model = pause = Pause(6, weak.steadfast)
    processes = [project.start("run", "--stage", s, "--concurrency", 2) for s in (*STAGES, *STAGES)]
    while len(project.run_files) < len(processes):
        assert all(process.poll() is None for process in processes)
        project.truegate("--version")
    assert gate(project, ".truegate").status == 3
    pause.release()

    assert [project.finish(process).status for process in processes] == [0] * 4
    for file in project.run_files:  # each is whole without whatever lies beside it
        project.write(f"handed-on/{file.name}", file.read_bytes())
        assert (
            project.truegate("show", f"handed-on/{file.name}", "--json").json["outcome"] == "pass"
        )
    assert gate(project, "handed-on").status == 0
