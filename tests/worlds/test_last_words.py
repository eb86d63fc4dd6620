"""What is shown of a program that failed."""

import asyncio
import sys

import pytest

from truegate.processes import running

INNER = 'ExceptionGroup("inner", [caught()])'
CATCH = """
def caught():
    try:
        raise ValueError("no URL")
    except ValueError as error:
        return error
"""


@pytest.mark.parametrize("raised", ["caught()", INNER, f'ExceptionGroup("outer", [{INNER}])'])
def test_the_exception_is_shown_without_its_traceback_or_its_groups(tmp_path, raised):
    async def failure():
        command = [sys.executable, "-c", f"{CATCH}raise {raised}"]
        async with running(command, {}, tmp_path) as process:
            return process.failure(await process.ended())

    assert str(asyncio.run(failure())) == "it exited with status 1: ValueError: no URL"
