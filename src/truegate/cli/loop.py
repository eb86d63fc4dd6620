"""The event loop of a command."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def run_until_signalled(work: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C and a CI runner's SIGTERM both cancel the work, which then stores what it has.

    Once the work is done they are ignored, so that its answer stands.
    """

    async def cancellable() -> T:
        task = asyncio.ensure_future(work)

        def cancel(*_: object) -> None:
            if not task.done():
                task.get_loop().call_soon_threadsafe(task.cancel)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, cancel)
        return await task

    return asyncio.run(cancellable())
