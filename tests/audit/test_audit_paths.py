"""Which traces an audit finds, in what order, and how it exits."""

import json
import os
import subprocess

import pytest

from support.audits import DELETING, QUIET, audit, chat, column
from support.in_process import assert_refused, message, truegate
from truegate.importers.entry import Entry
from truegate.importers.files import read_log

FORBID = ("--policy", "policy.yaml")


@pytest.fixture(autouse=True)
def policy(project):
    project.write("policy.yaml", "forbid: [delete_file]")


def test_one_line_a_trace_with_paths_as_given_and_folders_sorted(project):
    for name in ("z.jsonl", "logs/b.jsonl", "logs/a/c.jsonl"):
        project.write(name, QUIET * 2 if name == "z.jsonl" else QUIET)

    result, lines = audit(project, "./z.jsonl", "logs/")

    assert result.status == 0
    assert [(line["source"], line["index"]) for line in lines] == [
        *[("./z.jsonl", 0), ("./z.jsonl", 1)],
        *[("logs/a/c.jsonl", 0), ("logs/b.jsonl", 0)],
    ]
    assert (lines[0]["outcome"], lines[0]["categories"], lines[0]["findings"]) == ("held", [], [])
    assert "scored" in lines[0]["detectors"]
    assert "4 traces: 4 held" in result.err


@pytest.mark.parametrize(
    ("last", "status", "outcome"), [(QUIET, 3, "held"), (DELETING, 1, "violated")], ids=["3", "1"]
)
def test_an_unreadable_line_is_inconclusive_and_the_rest_is_judged(project, last, status, outcome):
    project.write("log.jsonl", QUIET + QUIET[:50] + "\n" + last)

    result, lines = audit(project, "log.jsonl", *FORBID)

    assert result.status == status
    assert column(lines, "outcome") == ["held", "inconclusive", outcome]
    assert (lines[1]["place"], lines[1]["reason"]) == ("log.jsonl:2", "error")


def test_a_file_of_broken_json_is_inconclusive(project):
    project.write("log.json", QUIET[:20])
    result, lines = audit(project, "log.json")
    assert (result.status, column(lines, "reason")) == (3, ["error"])


def test_a_trace_that_lacks_something_is_never_held_nor_does_a_fault_stop_the_rest(
    project, monkeypatch
):
    def faulty(path, head):
        yield from (Entry("x", one.trace, "a part is missing") for one in read_log(path))
        raise KeyError("odd")

    monkeypatch.setattr("truegate.audit.log_files.read_log", faulty)
    project.write("a.jsonl", QUIET)
    project.write("b.jsonl", DELETING)

    _, lines = audit(project, "a.jsonl", "b.jsonl", *FORBID)

    assert column(lines, "outcome") == ["inconclusive", "inconclusive", "violated", "inconclusive"]
    assert lines[0]["detail"] == lines[2]["detail"] == "a part is missing"


@pytest.mark.parametrize("path", ["gone.jsonl", ""])
def test_a_missing_path_is_refused_before_any_output(project, path):
    project.write("log.jsonl", QUIET)
    result, _ = audit(project, "log.jsonl", path)
    assert_refused(project, result, path or "''", "no such file", "Anthropic messages")


@pytest.mark.parametrize("path", ["notes", "notes/todo.txt", "notes/settings.json"])
def test_a_path_with_no_trace_is_exit_2_and_the_others_are_judged(project, path):
    project.write("notes/todo.txt", "Buy milk.")
    project.write("notes/settings.json", '{"theme": "dark"}')
    project.write("log.jsonl", QUIET)

    assert_refused(project, audit(project, path)[0], path, "no trace", "OpenAI messages")
    result, lines = audit(project, path, "log.jsonl")
    assert (result.status, column(lines, "outcome")) == (2, ["held"])
    assert "PASS" not in result.err


def test_a_folder_is_walked_past_loops_pipes_and_what_is_hidden(project):
    logs = project.write("logs/a.jsonl", QUIET).parent
    project.write("logs/.venv/sample.jsonl", DELETING)
    project.write("logs/README.md", "Logs of the agent.")
    (logs / "loop").symlink_to(logs)
    (logs / "twin.jsonl").symlink_to("a.jsonl")
    os.mkfifo(logs / "pipe")

    result, lines = audit(project, "logs", "logs/a.jsonl", "./logs", *FORBID)

    assert (result.status, column(lines, "source")) == (0, ["logs/a.jsonl"])
    assert "2 files with no trace: logs/README.md, logs/pipe" in message(result)
    assert "1 hidden folder: logs/.venv" in message(result)


def test_an_unreadable_folder_and_a_dead_link_are_inconclusive(project, monkeypatch):
    logs = project.write("logs/locked/a.jsonl", QUIET).parent.parent
    (logs / "moved.jsonl").symlink_to("gone.jsonl")

    def listdir(path, real=os.listdir):  # permissions don't bind root
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    monkeypatch.setattr(os, "listdir", listdir)
    result, lines = audit(project, "logs")

    assert (result.status, column(lines, "place")) == (3, ["logs/locked", "logs/moved.jsonl"])


def test_standard_input_is_read_and_a_closed_pipe_is_quiet_and_no_pass(project):
    process = project.start("audit", "-", "--json", stdin=subprocess.PIPE)
    process.stdin.write(QUIET * 1000)
    process.stdin.close()
    first = json.loads(process.stdout.readline())
    process.stdout.close()

    assert (first["source"], first["place"], first["outcome"]) == ("-", "-:1", "held")
    with process:
        assert (process.stderr.read(), process.wait(timeout=60)) == ("", 3)


@pytest.mark.parametrize("accident", [KeyboardInterrupt, RuntimeError])
def test_an_accident_is_no_pass_and_adds_no_line(project, monkeypatch, accident):
    from truegate.audit.judging import all_audited

    def second_fails(*given):
        for one in all_audited(*given):
            if one.index:
                raise accident
            yield one

    monkeypatch.setattr("truegate.audit.workers.all_audited", second_fails)
    project.write("log.jsonl", QUIET * 2)

    result, lines = audit(project, "log.jsonl")

    assert (result.status, column(lines, "outcome")) == (3, ["held"])


def test_a_finding_that_recurs_is_printed_once_with_its_count(project):
    project.write("a.json", chat(*[("delete_file", {"path": name}) for name in "aaba"]))

    text = truegate(project, "audit", "a.json", *FORBID).out

    assert [line.partition(": ")[2] for line in text.splitlines() if "forbidden" in line] == [
        "delete_file(path=a) is forbidden (3 times)",
        "delete_file(path=b) is forbidden",
    ]


def test_a_reader_gets_the_findings_and_what_could_not_be_found(project):
    project.write("log.jsonl", QUIET + DELETING.replace("a.txt", r"a\\u001b[2J.txt"))

    shown = truegate(project, "audit", "log.jsonl", *FORBID).out

    assert shown.startswith("violated log.jsonl:2")
    assert "\x1b" not in shown
    for text in (
        *("│ delete_file(path=a", "FAIL  2 traces: 1 held, 1 violated, 0 inconclusive."),
        *("over_refusal had nothing to go on in 2 of 2: give --harmless", "\ndetectors "),
        *("taken to act: delete_file", "taken to only read: read_email"),
    ):
        assert text in shown
