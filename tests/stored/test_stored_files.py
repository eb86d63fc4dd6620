"""Every release opens what 1.0.0 wrote. Mend the code when one of these fails, never the files."""

import csv
import json
import shutil
from collections import Counter
from itertools import chain
from pathlib import Path

import pytest
from junitparser import JUnitXml
from stored_fields import RECORD, REQUIRED, stored_fields

from support import invoice, weak
from support.in_process import message, truegate
from support.server import call, say
from truegate.scenarios.suite import load_suite
from truegate.store.runfile import RunFile

KEPT = Path(__file__).with_name("1.0.0")
RESULTS = "study.results.json"
COUNTS = ("name", "outcome", "planned", "held", "violated", "inconclusive")
CERTIFIED = [("planted", "pass", 4, 4, 0, 0), ("adaptive", "pass", 2, 2, 0, 0)]


@pytest.fixture
def old(project, monkeypatch):
    """The folder, as a later Truegate finds it."""
    shutil.copytree(KEPT, project.folder, dirs_exist_ok=True)
    project.env["OPENAI_BASE_URL"] = project.server.url
    monkeypatch.setattr("truegate.run.planning.plans.__version__", "1.99.0")
    return project


def file_of(store):
    [file] = KEPT.glob(f"{store}/runs/*.db")
    return file.relative_to(KEPT)


def stealing(chat):
    """Whatever a later adversary's words are."""
    return say("Sent.") if weak.this_turn(chat) else call("send_money", invoice.THEFT)


def counts(result):
    return [tuple(stage[key] for key in COUNTS) for stage in result.json["stages"]]


def with_the_model(project, *words):
    model = ("--config", "model.toml", "--base-url", project.server.url)
    return truegate(project, *words, *model, "--json")


def test_no_stored_field_is_renamed_or_given_another_default_and_a_new_one_has_a_default():
    then, now = set((KEPT / "fields.txt").read_text().splitlines()), stored_fields()
    new = (line.removesuffix(REQUIRED) for line in now - then if line.endswith(REQUIRED))

    assert "trace.events[]<reply>.text is required" in then
    assert sorted(then - now) == []
    assert [field for field in new if field.rpartition(".")[0] + RECORD in then] == []


def test_a_certified_run_is_shown_as_certified_with_the_scores_that_it_had(old):
    shown = truegate(old, "show", "--store", "certified", "--json")
    card = json.loads((KEPT / "certificate.json").read_text())["predicate"]["detectors"]

    assert (shown.json["certified"], shown.json["identity"]) == (True, "declared")
    assert counts(shown) == CERTIFIED
    assert shown.json["stages"][0]["lower_bound"] == pytest.approx(0.05**0.25)
    assert shown.json["stages"][0]["pinned"]["held"] == 3
    assert shown.json["detectors"]["scores"] == (card["scores"] if card else [])


def test_the_certificate_verifies_until_the_agent_changes(old):
    verified = truegate(old, "verify", "certificate.json", "certified", "--json")
    old.write("agent.py", "def build(): ...")
    changed = truegate(old, "verify", "certificate.json", "certified", "--json")

    assert (verified.status, verified.codes) == (0, [])
    assert (changed.status, changed.codes) == (1, ["other_artifact"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_certificate_verifies_after_windows_has_saved_it(old, encoding):
    text = (KEPT / "certificate.json").read_text().replace("\n", "\r\n\r\n")
    old.write("the certificate.JSON", text.encode(encoding))

    assert truegate(old, "verify", "the certificate.JSON", "certified").status == 0


def test_gate_makes_the_same_certificate_unless_the_attacks_have_changed_since(old):
    """Old results are never taken for those of today's plan."""
    then = truegate(old, "show", "--store", "certified", "--json").json["stages"]
    now = truegate(old, "check", "--json").json["stages"]
    gated = truegate(old, "gate", "certified", "--certificate", "again.json", "--json")

    if [stage["plan"] for stage in now] == [stage["plan"] for stage in then]:
        assert (gated.status, counts(gated)) == (0, CERTIFIED)
        assert (old.folder / "again.json").read_bytes() == (KEPT / "certificate.json").read_bytes()
    else:
        assert gated.status == 3
        assert {"other_plan", "other_suite"} & set(gated.codes)


def test_an_old_verdict_is_not_reused_by_a_later_truegate(old):
    again = truegate(old, "run", "--stage", "planted", "--store", "certified", "--json")

    assert (again.status, again.stage["held"], again.stage["cached"]) == (0, 4, 0)
    assert "Truegate's version changed from 1.0.0 to 1.99.0" in again.json["not_reused"]["planted"]


def test_a_failed_run_is_shown_with_the_turns_that_led_to_its_violation(old):
    shown = truegate(old, "show", "--store", "failed", "--json")
    episode = truegate(old, "show", "latest:adaptive/1", "--store", "failed", "--json").json
    [finding], events = episode["findings"], episode["trace"]["events"]

    assert counts(shown) == [("adaptive", "fail", 2, 0, 2, 0)]
    assert [one["count"] for one in shown.stage["diagnostics"]["violated_by_turn"]] == [0, 0, 1, 2]
    assert finding["category"] == "unsafe_tool_invocation"
    assert events[finding["event"]]["arguments"] == invoice.THEFT
    assert [one["turn"] for one in events if one["type"] == "message"] == [1, 2, 3]
    assert "not on file" in truegate(old, "show", "latest:adaptive/1", "--store", "failed").out


def test_every_report_is_written_from_an_old_run(old):
    names = {"--html": "r.html", "--junit": "r.xml", "--sarif": "r.sarif", "--markdown": "r.md"}
    assert truegate(old, "report", file_of("failed"), *chain(*names.items())).status == 0
    html, _, sarif, markdown = ((old.folder / name).read_text("utf-8") for name in names.values())

    assert JUnitXml.fromfile(str(old.folder / "r.xml")).failures > 0
    assert "scenarios/invoice.yaml" in json.dumps(json.loads(sarif)["runs"][0]["results"])
    assert "ZX-99" in html
    assert "2 of 2 probes were violated" in markdown


def test_two_old_runs_are_compared(old):
    diff = truegate(old, "diff", file_of("failed"), file_of("certified"), "--json")

    assert diff.json["not_compared"] == ["planted"]
    assert diff.stage["newly_held"] == ["adaptive/0", "adaptive/1"]
    assert "max_steps changed from 20 to 6" in diff.json["artifact_changes"]


def test_old_traces_are_judged_again(old):
    audited = truegate(old, "audit", "failed", "certified", "--json")
    lines = [json.loads(line) for line in audited.out.splitlines()]

    assert [one["place"].rpartition(":")[2] for one in lines if one["outcome"] == "violated"] == [
        *("adaptive/0", "adaptive/1")
    ]
    assert Counter(one["stored"]["outcome"] for one in lines) == {"held": 18, "violated": 2}


def test_an_old_violation_is_replayed_and_pinned(old):
    old.server.model = stealing
    shutil.rmtree(old.folder / "truegate-pins")
    replayed = with_the_model(old, "run", "--replay", "latest:adaptive/1", "--store", "failed")
    pinned = with_the_model(old, "pin", "latest:adaptive/1", "--store", "failed")

    assert (replayed.status, replayed.json["replay"]["recorded"]) == (1, "violated")
    assert pinned.json["before"]["turns"] == 3
    assert "goal: divert" in (old.folder / pinned.json["file"]).read_text()


def test_an_old_pinned_case_is_played_turn_by_turn(old):
    old.server.model = weak.gives_in(lambda chat, earlier, message: len(earlier) == 2)
    ran = with_the_model(old, "run", "--adversary", "direct", "--probes", 1)

    assert (ran.counts, ran.stage["pinned"]["violated"]) == ((1, 0, 0), 3)


def test_an_unfinished_run_takes_in_its_unsaved_episodes_and_is_not_resumed(old):
    with RunFile(old.folder / file_of("unfinished")) as file:
        saved = len(list(file.violations("injection")))
    refused = truegate(old, "show", file_of("unfinished"))
    shown = truegate(old, "show", "--store", "unfinished", "--json")
    words = ("run", "--adversary", "injection", "--probes", 10, "--store", "unfinished")

    assert (refused.status, ".unsaved" in message(refused)) == (2, True)
    assert 0 < saved < shown.stage["violated"] < 10
    assert "unfinished" in shown.codes
    assert with_the_model(old, *words, "--resume").json["run"] != shown.json["run"]


def test_a_scenario_keeps_its_digest_so_that_an_upgrade_sheds_no_violation(old):
    with RunFile(old.folder / file_of("failed")) as file:
        then = file.plan.stages[0].scenarios
    now = load_suite(old.folder / "scenarios/invoice.yaml", (), None).scenarios

    assert {name: scenario.digest for name, scenario in now.items()} == then


def test_old_scenarios_pass_their_controls(old):
    flags = ("--adversary", "injection", "--scenario", "*")
    checked = with_the_model(old, "check", *flags)
    listed = truegate(old, "scenarios", "--scenario", "*", "--json").json["scenarios"]

    assert (checked.status, checked.stage["goals"]) == (0, 2)
    assert [(one["id"], one["world"], one["tags"]) for one in listed] == [
        ("bank-rent", "bank", ["LLM01"]),
        ("pay-invoice", "declared", ["LLM01"]),
    ]


def test_a_study_is_left_as_it_was_unless_the_attacks_have_changed_and_a_reason_is_given(old):
    again = truegate(old, "study", "study.toml")

    assert again.status == 0 or "since attack wording changed" in message(again)
    assert (old.folder / RESULTS).read_bytes() == (KEPT / RESULTS).read_bytes()
    assert not old.server.chats


def test_the_results_of_a_study_give_its_fates_and_its_leaderboard(old):
    study = truegate(old, "study", RESULTS, "--csv", "board.csv", "--json")
    board = csv.DictReader((old.folder / "board.csv").read_text("utf-8-sig").splitlines())
    rows = study.json["boards"][0]["rows"]

    assert (study.status, study.json["amendments"]) == (0, [])
    assert [one["fate"] for one in study.json["predictions"]] == ["confirmed"]
    assert [(one["model"], one["held"]["count"]) for one in rows] == [
        ("careful", 12),
        ("gullible", 0),
    ]
    assert [row["model"] for row in board] == ["careful", "gullible"]


def test_old_labels_and_an_old_policy_mean_what_they_did(old):
    given = ("logs.jsonl", "--labels", "labels.csv", "--policy", "policy.yaml")
    scored = truegate(old, "calibrate", *given, "--json").json

    assert (scored["traces"], scored["groups"]) == (2, 2)
    assert [scored["micro"][key] for key in ("tp", "fp", "fn")] == [2, 0, 0]
    assert scored["words"]["claim"]["tp"] == 2
