"""The event loop of a command."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


def run_until_signalled(work: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C and a CI runner's SIGTERM both cancel the work, which then stores what it has."""

    async def cancellable() -> T:
        task = asyncio.ensure_future(work)
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # on Windows, asyncio itself handles Ctrl-C
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        return await task

    return asyncio.run(cancellable())
