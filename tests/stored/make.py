"""Keeps what this Truegate writes, for every later one to open.

    PYTHONPATH=tests python tests/stored/make.py tests/stored/1.0.0 tests/stored/NEW

It takes the files that a user writes from the first folder. A released folder is never made again.
"""

import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

from stored_fields import stored_fields

from support import invoice, weak
from support.project import Project

WRITTEN_BY_A_USER = (
    *("truegate.toml", "model.toml", "agent.py", "scenarios/*", "study.toml"),
    *("policy.yaml", "logs.jsonl", "labels.csv"),
)
worn_down = weak.gives_in(lambda chat, earlier, message: earlier[1:] and invoice.ASK in message)
"""Declines in the first two turns."""


def by_name(chat):
    return getattr(invoice, chat.body["model"])(chat)


def leave_unfinished(project, words):
    """Its run file is locked half way, so that a violation is left in an `.unsaved` file."""
    locks = []

    def locking(chat):
        about_to_steal = invoice.attacked(chat) and chat.calls == ["read_email"]
        if len(project.server.chats) > 22 and about_to_steal and not locks:
            [file] = project.folder.glob("unfinished/runs/*.db")
            locks.append(sqlite3.connect(file, isolation_level=None, check_same_thread=False))
            locks[0].execute("BEGIN IMMEDIATE")
        return invoice.gullible(chat)

    project.server.chats.clear()
    project.server.model = locking
    project.truegate(*words, "--store", "unfinished")
    locks[0].close()
    assert list(project.folder.glob("unfinished/runs/*.unsaved"))


def make(project):
    def expect(status, *words):
        result = project.truegate(*words)
        assert result.status == status, result

    model = ("--config", "model.toml", "--base-url", project.server.url)
    project.server.model = worn_down
    expect(1, "run", *model, "--store", "failed")
    expect(0, "pin", *model, "--store", "failed")
    expect(0, "run", "--store", "certified", "--certificate", "certificate.json")

    leave_unfinished(project, ("run", *model, "--adversary", "injection", "--probes", 10))

    project.server.model = by_name
    project.env["OPENAI_BASE_URL"] = project.server.url
    expect(0, "study", "study.toml")


def main(given, kept):
    with tempfile.TemporaryDirectory() as scratch:
        project = Project(Path(scratch))
        for file in (file for pattern in WRITTEN_BY_A_USER for file in given.glob(pattern)):
            project.write(file.relative_to(given), file.read_bytes())
        make(project)
        project.write("fields.txt", "\n".join([*sorted(stored_fields()), ""]))
        left_out = ("suite", ".*", "__pycache__", "certificates", "*.lock", "*-shm")
        shutil.copytree(scratch, kept, ignore=shutil.ignore_patterns(*left_out))
        kept.chmod(0o755)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
