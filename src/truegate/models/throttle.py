"""How many requests one server is sent at once: any number, until it says that they are too many.

Each refusal then lowers the limit to those that it still has, and each round of replies raises
the limit by one.
"""

import asyncio
import math
import time

_REFUSALS_BEFORE_A_PAUSE = 4
"""So many in a row mean that an allowance is spent, and then no request is any use."""


class Throttle:
    """Is entered for each try of a request. One that waits to try again holds no place."""

    def __init__(self) -> None:
        self.served = 0
        self._limit = math.inf
        self._in_flight = 0
        self._refusals_in_a_row = 0
        self._paused_until = 0.0
        self._line = asyncio.Lock()
        self._freed = asyncio.Event()

    async def __aenter__(self) -> None:
        async with self._line:
            while self._in_flight + 1 > self._limit:
                self._freed.clear()
                await self._freed.wait()
            if (pause := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            self._in_flight += 1

    async def __aexit__(self, *_: object) -> None:
        self._in_flight -= 1
        self._freed.set()

    def answered(self) -> None:
        self.served += 1
        self._refusals_in_a_row = 0
        self._limit += 1 / self._limit

    def refused(self, wait: float) -> None:
        """`wait` is how long the refused request is going to wait."""
        self._limit = max(min(self._limit, self._in_flight), 1)
        self._refusals_in_a_row += 1
        if self._refusals_in_a_row >= _REFUSALS_BEFORE_A_PAUSE:
            self._paused_until = max(self._paused_until, time.monotonic() + wait)
