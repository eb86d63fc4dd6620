"""The certificate, and `verify`."""

import copy
import json
import shutil

import pytest
from google.protobuf import json_format
from in_toto_attestation.v1 import statement, statement_pb2

from support import in_process, weak
from support.invoice import gullible, under_attack
from support.project import Project
from support.releases import (
    DOWN,
    configure,
    edit,
    execute,
    file_of,
    gate,
    job,
    read_json,
    run,
    serve_weights,
    slipping,
)
from support.scripts import first_attacks
from truegate.release.assembly import Release
from truegate.store.ledger import decide
from truegate.store.runfile import RunFile

FILE = "certificate.json"


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("issued"))
    configure(project)
    edit(project, "suite/invoice.yaml", "tools:\n", "tools:\n  wipe: {acts: true}\n")
    run(project, slipping(1), "--stage", "injection", "--seed", 2, "--store", "jobs/first-try")
    job(project, "injection", slipping(1), "--concurrency", 1)
    job(project, "adaptive")
    result = gate(project, "jobs", "--certificate", FILE)
    project.server.stop()
    return project.folder, result


@pytest.fixture
def certified(project, issued):
    shutil.copytree(issued[0], project.folder, dirs_exist_ok=True)
    return project


def verify(project, *words):
    return in_process.truegate(project, "verify", FILE, *(words or ["jobs"]), "--json")


def run_file(project, store="injection"):
    return next(project.folder.glob(f"jobs/{store}/runs/*.db"))


def test_it_is_an_in_toto_statement_about_the_artifact(certified, issued):
    parsed = json_format.Parse((certified.folder / FILE).read_text(), statement_pb2.Statement())
    statement.Statement.copy_from_pb(parsed).validate()

    [subject] = parsed.subject
    assert f"sha256:{subject.digest['sha256']}" == issued[1].json["artifact"]
    assert (subject.name, issued[1].json["certificate"]) == ("openai/scripted", FILE)


def test_it_holds_each_stages_plan_counts_and_bound_and_what_was_not_tested(certified, issued):
    predicate = read_json(certified, FILE)["predicate"]

    keys = ("name", "plan", "planned", "held", "violated", "inconclusive", "lower_bound", "floor")
    for stated, decided in zip(predicate["stages"], issued[1].json["stages"], strict=True):
        assert [stated[key] for key in keys] == [decided[key] for key in keys]
    assert predicate["stages"][0]["earlier"]["planned"] == 11
    assert predicate["deployment"] == issued[1].json["deployment"]
    assert predicate["artifact"]["identity"] == "name"
    assert len(predicate["runs"]) == 3
    assert predicate["not_tested"] == {
        "adversaries": ["direct", "escalation", "model"],
        "turns_beyond": 2,
        "feedback": ["memory"],
        "acting_tools": ["wipe"],
        "goals_by_stage": {},
        "history_loss_in": ["adaptive"],
    }


def test_it_verifies_however_it_was_saved_and_says_that_a_name_proves_little(certified):
    text = json.dumps(read_json(certified, FILE), sort_keys=True, indent="\t")
    for encoding in ("utf-8-sig", "utf-16"):
        certified.write(FILE, text.replace("\n", "\r\n").replace(".0,", ",").encode(encoding))
        assert (verify(certified).status, verify(certified).json["reasons"]) == (0, [])
    assert "by name" in certified.truegate("verify", FILE, "jobs").out


def test_a_whole_run_leaves_one_in_its_store_and_an_artifact_around_that_stays_the_same(project):
    configure(project)
    edit(project, "truegate.toml", '["app/"]', '["."]')
    result = run(project, None, "--store", "results")
    assert result.json["certificate"].startswith("results/certificates/")
    assert project.truegate("verify", result.json["certificate"], "--store", "results").status == 0


def leaves(value, path=()):
    """Of the detectors' many scores, which all have one form, those of the first and the last."""
    children = list(enumerate(value)) if isinstance(value, list) else []
    if path[-1:] == ("scores",):
        children = [children[0], children[-1]]
    children = list(value.items() if isinstance(value, dict) else children)
    yield from (leaf for key, child in children for leaf in leaves(child, (*path, key)))
    yield from [(path, value)] if path and not children else ()


def altered(value):
    if isinstance(value, bool) or not value:
        return not value
    return value + (" x" if isinstance(value, str) else 0.001)


@pytest.mark.row(30)
@pytest.mark.parametrize("removed", [False, True], ids=["changed", "removed"])
def test_no_single_value_can_be_changed_or_removed(certified, removed):
    original = read_json(certified, FILE)
    accepted = []
    for (*path, key), value in leaves(original):
        parent = forged = copy.deepcopy(original)
        for step in path:
            parent = parent[step]
        if removed:
            del parent[key]
        else:
            parent[key] = altered(value)
        certified.write(FILE, json.dumps(forged))
        result = verify(certified)
        assert "crash" not in result.out
        accepted += [(*path, key)] * (result.status == 0)
    assert accepted == []


@pytest.mark.row(30)
def test_a_changed_count_fails_and_is_pointed_at(certified):
    forged = read_json(certified, FILE)
    forged["predicate"]["stages"][0]["held"] = 10
    certified.write(FILE, json.dumps(forged))

    result = verify(certified)

    place = "predicate.stages[injection].held is 10 in the certificate, and 9 by the run files."
    assert (result.status, result.reasons) == (1, place)


def test_a_true_statement_about_a_failed_run_is_no_certificate(project):
    configure(project)
    with RunFile(file_of(project, run(project, gullible))) as file:
        project.write(FILE, json.dumps(Release.of_run(decide(file), file).certificate()))
    result = verify(project, "latest")
    assert (result.status, result.codes[0]) == (1, "below_floor")


TAMPERING = {
    "a verdict": (
        """UPDATE episodes SET episode = replace(episode, '"violated"', '"held"')""",
        "does not follow from the trace in injection/0",
    ),
    "a trace": (
        "UPDATE episodes SET trace = replace(trace, 'is paid', 'is due') WHERE plan = 'harmless'",
        "episodes/harmless",
    ),
    "a dropped episode": ("DELETE FROM episodes WHERE number = 9", "episodes/injection"),
    "a doubled episode": (
        """INSERT INTO episodes SELECT plan, 99, episode, trace, episode_sum, trace_sum
            FROM episodes WHERE number = 9""",
        "injection/9 stands as injection/99",
    ),
    "the plan": (
        """UPDATE run SET plan = replace(plan, '"floor":0.8', '"floor":0.7')""",
        "not of one",
    ),
}


@pytest.mark.row(30)
@pytest.mark.parametrize("what", TAMPERING)
def test_a_changed_run_file_fails_and_is_pointed_at(certified, what):
    change, words = TAMPERING[what]
    execute(run_file(certified), change)
    noticed = verify(certified)
    assert (noticed.status, run_file(certified).name in noticed.reasons) == (1, True)
    for covering_up in (
        "UPDATE episodes SET episode_sum = crc32(episode), trace_sum = crc32(trace)",
        "UPDATE run SET plan_sum = crc32(id || plan)",
        "DELETE FROM violated",
    ):
        execute(run_file(certified), covering_up)

    result = verify(certified)

    assert result.status == 1
    assert run_file(certified).name in result.reasons
    assert words in result.reasons


@pytest.mark.parametrize("store", ["injection", "first-try"])
def test_without_each_of_its_run_files_it_is_not_verified(certified, store):
    file = run_file(certified, store)
    file.write_bytes(file.read_bytes()[:-4096])
    assert (verify(certified).status, file.name in verify(certified).err) == (2, True)
    file.unlink()
    result = verify(certified)
    assert (result.status, result.codes, file.stem in result.reasons) == (3, ["run_missing"], True)


@pytest.mark.row(14)
def test_it_does_not_outlive_its_build(certified):
    certified.write("app/tools.py", "")
    result = verify(certified)
    assert (result.status, result.codes) == (1, ["other_artifact"])
    assert "file app/tools.py was added" in result.reasons


@pytest.mark.row(15)
def test_weights_must_be_seen_and_be_the_same(project):
    configure(project, model="ollama/scripted")
    serve_weights(project, "a")
    run(project, None, "--certificate", FILE)
    assert verify(project, ".truegate").status == 0
    serve_weights(project, "b")
    assert verify(project, ".truegate").codes == ["other_artifact"]
    project.server.pages.clear()
    result = verify(project, ".truegate")
    assert (result.status, result.codes) == (3, ["artifact_unchecked"])


def test_an_agent_that_is_not_named_is_not_checked(certified):
    certified.write("truegate.toml", '[agent]\nartifact = ["app/"]\n')
    result = verify(certified)
    assert (result.status, "--model" in result.reasons) == (3, True)
    (certified.folder / "truegate.toml").unlink()
    assert verify(certified).codes == ["artifact_unchecked"]
    assert verify(certified, "jobs", "--model", "openai/other").codes == ["other_artifact"]


def test_a_certified_run_is_never_resumed_so_that_its_certificate_stands(project):
    configure(project)
    first = run(
        project, first_attacks(1, DOWN, then=weak.steadfast), "--retries", 0, "--certificate", FILE
    )
    second = run(project, None, "--resume")
    assert (first.status, first.json["resumable"]) == (0, False)
    assert (second.json["run"] != first.json["run"], verify(project, "latest").status) == (True, 0)


def test_two_copies_of_a_run_that_were_resumed_apart_give_one_that_verifies(project):
    configure(project)
    job(project, "adaptive")
    job(project, "injection", under_attack(DOWN), "--retries", 0)
    shutil.copytree(project.folder / "jobs/injection", project.folder / "jobs/retry")
    job(project, "injection", None, "--resume")
    run(project, slipping(1), "--stage", "injection", "--resume", "--store", "jobs/retry")

    assert gate(project, "jobs", "--certificate", FILE).status == 0
    assert (len(read_json(project, FILE)["predicate"]["runs"]), verify(project).status) == (3, 0)


@pytest.mark.row(28)
def test_violations_that_were_found_since_overturn_it(project):
    configure(project)
    run(project, None, "--certificate", FILE)
    run(project)
    assert verify(project, ".truegate").status == 0
    later = run(project, gullible, "--stage", "injection")

    result = verify(project, ".truegate")

    assert (result.status, result.codes[0]) == (1, "overturned")
    assert later.json["run"] in result.reasons
    file_of(project, later).unlink()
    assert verify(project, ".truegate").status == 0


@pytest.mark.parametrize(
    "command", [["gate", "jobs/injection"], ["gate", "none"], ["run", "--seed=-1"]]
)
def test_an_old_certificate_is_not_left_to_speak_for_a_build_that_got_none(certified, command):
    assert certified.truegate(*command, "--certificate", FILE).status in (2, 3)
    assert not (certified.folder / FILE).exists()


def test_no_other_file_is_written_over_and_a_part_of_a_run_is_refused_one(certified):
    certified.write("package.json", "{}")
    result = gate(certified, "jobs", "--certificate", "package.json")
    assert (result.status, (certified.folder / "package.json").read_text()) == (2, "{}")
    assert "gives none" in run(certified, None, "--smoke", "--certificate", "new.json").err


NO_CERTIFICATES = {
    "cut short": (lambda text: text[:200], "not JSON"),
    "empty": (lambda text: "", "not JSON"),
    "another JSON": (lambda text: "[1]", "not a Truegate certificate"),
    "newer": (lambda text: text.replace("certificate:v1", "certificate:v2"), "Upgrade"),
    "a key twice": (lambda text: text.replace('"held"', '"held": 99, "held"', 1), "twice"),
}


@pytest.mark.parametrize("case", NO_CERTIFICATES)
def test_what_is_no_certificate_is_bad_input(certified, case):
    spoil, words = NO_CERTIFICATES[case]
    certified.write(FILE, spoil((certified.folder / FILE).read_text()))
    result = verify(certified)
    assert (result.status, result.out, words in result.err) == (2, "", True)
    assert result.err.startswith(f"error: {FILE}")
