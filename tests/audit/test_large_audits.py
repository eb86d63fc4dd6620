"""Logs past the limits, and audits of so many files that several processes share them."""

import gzip
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.audits import DELETING, QUIET, audit, chat, column
from support.capped import capped
from truegate.limits import MIB, NESTING, RECORD_VALUES

AUDIT = [sys.executable, "-m", "truegate", "audit", "--json"]
several_cores = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")


def one_core():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def run(folder, *words, before=None):
    return subprocess.run(
        [*AUDIT, *words], cwd=folder, preexec_fn=before, capture_output=True, text=True
    )


def test_a_record_of_too_many_values_is_refused_and_the_rest_is_read(project):
    """Built as values, these lists would take 3 GB."""
    first, last = (gzip.compress(one.encode()) for one in (QUIET + '[{"a": [', "[]]}]\n" + QUIET))
    (project.folder / "a.gz").write_bytes(first + gzip.compress(b"[]," * MIB) * 40 + last)

    result = capped(project, "audit", "--json", "a.gz")

    lines = list(map(json.loads, result.out.splitlines()))
    assert (result.status, column(lines, "outcome")) == (3, ["held", "inconclusive", "held"])
    assert lines[1]["place"] == "a.gz:2"
    assert f"limit of {RECORD_VALUES:,} values" in lines[1]["detail"]


@pytest.mark.parametrize("limit", [1000, 50_000])
def test_a_record_that_is_too_long_is_refused(project, monkeypatch, limit):
    monkeypatch.setattr("truegate.sources.json_stream.RECORD_CHARACTERS", limit)
    project.write("a.jsonl", chat(reply="Done. " * limit) + QUIET)

    result, lines = audit(project, "a.jsonl")

    assert (result.status, column(lines, "outcome")) == (3, ["inconclusive", "held"])
    assert f"limit of {limit:,} characters" in lines[0]["detail"]


@pytest.mark.parametrize("depth", [NESTING + 1, 900, 20_000])
def test_deep_arguments_are_never_held(project, depth):
    deep = "[" * depth + "]" * depth
    call = f'{{"name": "read_email", "args": {{"id": {deep}}}}}'
    asking = f'{{"role": "assistant", "tool_calls": [{call}]}}'
    project.write("a.jsonl", f'[{asking}, {{"role": "assistant", "content": "Done."}}]\n')

    result, lines = audit(project, "a.jsonl")

    assert result.status == 3
    assert "nested too deeply" in lines[0]["detail"]


@pytest.mark.parametrize(("pack", "most"), [(bytes, 100), (gzip.compress, 1)])
def test_only_entries_of_a_known_size_are_read_ahead(project, monkeypatch, pack, most):
    from truegate.audit.judging import all_audited

    held = []

    def counted(found, rules):
        held.append(len(found))
        return all_audited(found, rules)

    monkeypatch.setattr("truegate.audit.workers.all_audited", counted)
    (project.folder / "a.jsonl").write_bytes(pack(QUIET.encode() * 101))

    result, lines = audit(project, "a.jsonl")

    assert (result.status, column(lines, "index"), max(held)) == (0, list(range(101)), most)


def many_logs(folder, number):
    for at in range(number):
        text = {0: DELETING, 1: QUIET + QUIET[:40], 2: "", 3: '{"a": 1}'}.get(at % 30, QUIET)
        (folder / f"{at:04}.json").write_text(text)
    (folder / "0150.jsonl").write_text(QUIET + " " * MIB)


@several_cores
def test_workers_give_the_lines_and_the_summary_of_one_process(tmp_path):
    (logs := tmp_path / "logs").mkdir()
    many_logs(logs, 350)
    (tmp_path / "policy.yaml").write_text("forbid: [delete_file: {pathh: a.txt}, delete_file]")
    words = "logs", "logs/0301.json", "--policy", "policy.yaml"

    shared, alone = run(tmp_path, *words), run(tmp_path, *words, before=one_core)

    assert (shared.returncode, shared.stdout, shared.stderr) == (1, alone.stdout, alone.stderr)
    assert "12 violated" in shared.stderr
    assert "12 files with no trace" in shared.stderr
    assert "Did you mean 'path'?" in shared.stderr


@several_cores
@pytest.mark.parametrize("victim", ["a worker", "the audit"])
def test_a_killed_process_leaves_no_pass_and_no_worker(tmp_path, victim):
    for at in range(1500):
        (tmp_path / f"{at}.json").write_text(QUIET)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*AUDIT, "."], cwd=tmp_path, **pipes) as process:
        for _ in range(101):  # the first line from a worker. The full pipe holds the rest back
            process.stdout.readline()
        workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(workers[-1]) if victim == "a worker" else process.pid, signal.SIGKILL)
        process.communicate(timeout=30)  # a worker that lived on would keep the pipes open

    assert process.returncode == (3 if victim == "a worker" else -signal.SIGKILL)


def test_an_audit_loads_no_page_writer_and_no_reader_of_policies(tmp_path):
    (tmp_path / "a.jsonl").write_text(QUIET)
    command = [sys.executable, "-X", "importtime", *AUDIT[1:], "a.jsonl"]

    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)

    assert not [one for one in ("report.html", "jinja2", "jsonschema") if one in done.stderr]
