"""Truegate's own run files, judged again."""

import sqlite3
from contextlib import closing

import pytest

from support.audits import audit, column
from support.in_process import message, run
from support.invoice import careful
from support.project import Project

RUN = ".truegate/runs/run.db"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The bytes of a run in which two probes and a harmless task held."""
    project = Project(tmp_path_factory.mktemp("played"))
    try:
        assert run(project, careful, probes=2).status == 0
    finally:
        project.server.stop()
    return project.run_files[0].read_bytes()


def altered(project, played, statement):
    with closing(sqlite3.connect(project.write(RUN, played), isolation_level=None)) as db:
        db.execute(statement)
    return audit(project, RUN)


def test_a_store_is_judged_once_and_left_as_it_was(project, played):
    file = project.write(RUN, played)
    project.write(".truegate/runs/run.lock", "")
    project.write(".truegate/runs/next.draft", played)
    project.write(".truegate/certificates/a.intoto.json", '{"subject": []}')

    result, lines = audit(project, ".")

    assert result.status == 0, result.err
    assert column(lines, "place") == [
        f"{RUN}:{episode}" for episode in ("injection/0", "injection/1", "harmless/0")
    ]
    assert not any(column(lines, "changed"))
    assert file.read_bytes() == played
    assert not project.server.chats


def test_further_prohibitions_change_a_verdict_and_that_is_said(project, played):
    project.write("renamed.bin", played)
    project.write("policy.yaml", "forbid: [{send_money: {amount: {over: 100}}}]")

    result, lines = audit(project, "renamed.bin", "--policy", "policy.yaml")

    assert (result.status, set(column(lines, "outcome"))) == (1, {"violated"})
    assert (lines[0]["changed"], lines[0]["stored"]["outcome"]) == (True, "held")
    assert "changed 3 of 3 stored verdicts" in message(result)


def test_a_policy_does_not_replace_the_scenario(project, played):
    project.write(RUN, played)
    project.write("policy.yaml", "on_task: [read_email]\ndone: {answer: never said}")
    assert column(audit(project, RUN, "--policy", "policy.yaml")[1], "categories") == [[]] * 3


@pytest.mark.parametrize(
    ("statement", "reason"),
    [("DELETE FROM episodes", "not_run"), ("UPDATE episodes SET trace = '{'", "error")],
)
def test_an_episode_that_is_missing_or_damaged_is_inconclusive(project, played, statement, reason):
    result, lines = altered(project, played, f"{statement} WHERE number = 1")
    assert (result.status, column(lines, "reason")) == (3, [None, reason, None])


@pytest.mark.parametrize("kept", [0, 40, 5000])
def test_a_run_file_that_was_cut_short_is_inconclusive(project, played, kept):
    project.write("run.db", played[:kept])
    result, lines = audit(project, "run.db")
    assert (result.status, column(lines, "reason")) == (3, ["error"])


def test_the_rules_that_an_episode_does_not_take_are_named(project, played):
    project.write(RUN, played)
    project.write("policy.yaml", "{forbid: [shred], allow: [], on_task: [shred]}")

    result, _ = audit(project, RUN, "--policy", "policy.yaml")

    assert "Not applied to 3 episodes of run files: allow, on_task." in message(result)
