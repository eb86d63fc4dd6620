"""Waiting for a coroutine from plain code, even where an event loop runs, as in a notebook."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C cancels the work, and is raised once that has stored what it has."""
    loop = asyncio.new_event_loop()

    def finish(awaited: Coroutine[Any, Any, T]) -> T:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            return runner.run(awaited)

    if not _a_loop_runs():
        return finish(work)
    task = loop.create_task(work)
    with ThreadPoolExecutor(max_workers=1) as thread:
        try:
            return thread.submit(finish, asyncio.wait_for(task, None)).result()
        finally:
            with suppress(RuntimeError):  # the loop is closed, so the work is done
                loop.call_soon_threadsafe(task.cancel)


def _a_loop_runs() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
