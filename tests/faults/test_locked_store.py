"""Another process holds a run file's write lock, or runs in the same store."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support import weak
from support.faults import RUN, decision, gullible, rows, said, suffering
from support.invoice import THEFT
from support.scripts import Pause


def lock(project):
    [file] = project.run_files
    db = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    db.execute("BEGIN IMMEDIATE")
    return db


def test_a_lock_that_is_soon_let_go_is_waited_for(project, clean):
    project.server.model = pause = Pause(20, clean.model)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(project.truegate, *RUN)
        pause.wait()
        threading.Timer(0.2, lock(project).close).start()
        pause.release()
        clean.assert_same(project, running.result())


@pytest.mark.row(56)
def test_a_violation_that_a_lock_kept_out_still_counts(project, clean_runs):
    clean_runs["gullible"].set_up(project)
    locks = []

    def locks_as_it_slips(chat):
        reply = gullible(chat)
        if THEFT["to"] in str(reply.body) and not locks:
            locks.append(lock(project))
        return reply

    project.server.model = locks_as_it_slips
    locked = suffering(project, ["no_patience"], "run", "--json", "--concurrency", 1)
    with closing(*locks):
        assert (locked.status, locked.codes) == (3, ["store_failed"])
        assert "End the process that has it locked, then use --resume" in said(locked)
        gate = project.truegate("gate", *project.run_files, "--store", "elsewhere")
        assert (gate.status, "could not be stored" in said(gate)) == (2, True)

    project.server.model = weak.steadfast
    resumed = project.truegate(*RUN, "--resume")

    assert [stage["violated"] for stage in resumed.json["stages"]] == [1, 0]
    assert [file.suffix for file in (project.folder / ".truegate/runs").iterdir()] == [".db"]


def test_two_runs_at_once_each_play_the_whole_plan(project, clean_runs):
    clean = clean_runs["gullible"]
    clean.set_up(project)
    both = threading.Barrier(2, timeout=120)
    first_requests = iter(range(2))

    def starts_them_together(chat):
        if next(first_requests, None) is not None:
            both.wait()
        return clean.model(chat)

    project.server.model = starts_them_together
    words = ("run", "--json", "--resume", "--concurrency", 1)
    other = project.start(*words)
    results = [project.truegate(*words), project.finish(other)]

    assert [rows(file) for file in project.run_files] == [clean.rows] * 2
    assert [decision(result) for result in results] == [decision(clean.result)] * 2
