"""The command line without a process start, for tables with many rows."""

import os
import signal
import sys
from contextlib import chdir
from unittest.mock import patch

from typer.testing import CliRunner

from support.project import Exit
from truegate.cli import app


def truegate(project, *words):
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        with (
            chdir(project.folder),
            patch.dict(os.environ, project.env, clear=True),
            patch.object(sys, "path", list(sys.path)),
        ):
            result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return Exit(result.exit_code, result.stdout, result.stderr)


def run(project, model=None, /, **options):
    project.server.model = model or project.server.model
    return truegate(project, "run", *project.options(**options))


def message(result):
    """Standard error, however its lines were wrapped."""
    return " ".join(result.err.split())


def assert_refused(project, result, place, *words):
    """Exit 2 with one message that begins with the place, and no request to the model."""
    assert result.status == 2, result
    assert message(result).startswith(f"error: {place}: "), result.err
    assert result.err.count("error: ") == 1
    for word in words:
        assert word in message(result)
    assert not result.out
    assert not project.server.chats
    assert not project.run_files
