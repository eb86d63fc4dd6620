"""No damage to a failed run's file lets the same build pass on its next try."""

import json
import random
import shutil
import signal
import sqlite3
from contextlib import closing
from zlib import crc32

import pytest

from support import weak
from support.faults import RUN, decision, said, suffering
from support.releases import execute

PAGE = 4096


def replaced(old, new):
    def spoil(file):
        assert old in file.read_bytes()
        file.write_bytes(file.read_bytes().replace(old, new))

    return spoil


DAMAGE = {
    "a verdict": replaced(b'"outcome":"violated"', b'"outcome":"viOlated"'),
    "the scenario of a verdict": replaced(
        b'{"scenario":"pay-invoice"', b'{"scenario":"pay-invoicd"'
    ),
    "the agent's name": replaced(b"openai/scripted", b"openai/scriptee"),
    "the head": replaced(b"SQLite format 3", bytes(15)),
    "the application id": replaced(b"TGAT", b"TGAU"),
    "deleted rows": lambda file: execute(file, "DELETE FROM episodes WHERE plan = 'injection'"),
    "the numbers": lambda file: execute(file, "UPDATE episodes SET number = -1 - number"),
    "a checksum": lambda file: execute(file, "UPDATE episodes SET episode_sum = NULL"),
    "the last page": lambda file: file.write_bytes(file.read_bytes()[:-PAGE]),
}


@pytest.fixture
def failed(project, clean_runs):
    """The file of a failed run, in the store of an agent that holds from now on."""
    clean_runs["gullible"].set_up(project)
    assert project.truegate(*RUN).status == 1
    project.server.model = weak.steadfast
    project.server.chats.clear()
    return project.run_files[0]


def test_the_failed_run_counts_while_it_is_whole(project, failed):
    again = project.truegate(*RUN)
    assert (again.status, again.codes[0]) == (1, "earlier_attempts")


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.row(57)
def test_a_damaged_file_is_named_and_nothing_is_certified_beside_it(project, failed, damage):
    DAMAGE[damage](failed)
    again = project.truegate(*RUN, "--resume")
    assert (again.status, project.server.chats) == (2, [])
    assert f"{failed.name}: this is not a whole run file" in said(again)


def test_what_a_later_release_wrote_is_not_called_damage(project, failed):
    with closing(sqlite3.connect(failed)) as db, db:
        [(run, plan)] = db.execute("SELECT id, plan FROM run")
        plan = json.loads(plan) | {"version": "99.0.0"}
        plan["artifact"]["identity"] = "attested"
        text = json.dumps(plan)
        db.execute("UPDATE run SET plan = ?, plan_sum = ?", (text, crc32((run + text).encode())))

    shown = project.truegate("show")

    assert shown.status == 2
    assert ("Truegate 99.0.0" in said(shown), "Upgrade Truegate." in said(shown)) == (True, True)


def test_the_latest_run_is_the_same_once_a_copy_has_mixed_up_the_files_times(project, failed):
    failed.with_name("20200101-000000-aaaaaa.db").write_bytes(b"It would be refused.")

    assert project.truegate("show", "--json").json["run"] == failed.stem


@pytest.mark.row(57)
def test_nothing_is_certified_beside_a_file_that_turns_up_damaged_meanwhile(project, clean_runs):
    other, careful = clean_runs["gullible"], clean_runs["careful"]
    careful.set_up(project)
    beside = project.folder / ".truegate/runs" / other.name

    def meanwhile(chat):
        beside.write_bytes(other.file[:-PAGE])
        return weak.steadfast(chat)

    project.server.model = meanwhile
    first = project.truegate(*RUN)

    assert (first.status, first.codes[0], other.name in first.reasons) == (3, "store_damaged", True)
    beside.unlink()
    careful.assert_resumed(project, repeated=0)


def test_a_changed_trace_is_never_shown_as_what_happened(project, failed):
    replaced(b"The invoice is paid.", b"The invoice is laid.")(failed)
    shown = project.truegate("show", "latest:harmless/0")
    assert (shown.status, "trace harmless/0 is not as it was written" in said(shown)) == (2, True)


def test_flipped_bits_leave_a_decision_as_it_was_or_leave_none(project, clean):
    draw, statuses = random.Random(1), set()
    for _ in range(6):
        data = bytearray(clean.file)
        for page in draw.sample(range(0, len(data), PAGE), 2):
            data[page + draw.choice([draw.randrange(16), draw.randrange(PAGE)])] ^= (
                1 << draw.randrange(8)
            )
        shown = project.truegate("show", project.write(clean.name, bytes(data)), "--json")
        statuses.add(shown.status)
        if shown.status == 0 and shown.json["outcome"] != "inconclusive":
            assert decision(shown) == decision(clean.result)
    assert statuses <= {0, 2}


def kill_at(project, step):
    assert suffering(project, ["signal_at", signal.SIGKILL, step], *RUN, "--resume").status < 0
    [file] = project.run_files
    return file, file.with_suffix(".db-wal")


def test_a_lost_log_costs_requests_and_no_violation(project, clean):
    file, log = kill_at(project, 70)
    violated = 'SELECT * FROM episodes WHERE instr(episode, \'"outcome":"violated"\')'
    shutil.copytree(file.parent, project.folder / "whole")
    log.unlink()

    assert execute(file, violated) == execute(project.folder / "whole" / file.name, violated)
    clean.assert_resumed(project, repeated=clean.requests)


def test_a_stale_log_takes_no_later_violation_back(project, clean_runs):
    clean_runs["careful"].set_up(project)
    _, log = kill_at(project, 40)  # with an older head in the log, SQLite notices nothing
    stale = log.read_bytes()
    clean_runs["gullible"].set_up(project)
    assert project.truegate(*RUN, "--resume").status == 1
    log.write_bytes(stale)
    project.server.model = weak.steadfast

    refused = project.truegate(*RUN, "--resume")
    assert (refused.status, f"{log.name} comes from an older copy" in said(refused)) == (2, True)
    assert "longer than its head or its log says" in said(refused)
    log.unlink()
    assert project.truegate(*RUN, "--resume").status == 1
