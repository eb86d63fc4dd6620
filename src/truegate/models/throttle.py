"""How many requests one server is sent at once: any number, until it shows that it is full.

A server that is full refuses one request after another. One that refuses a share of them
whatever its load would gain nothing from a lower limit, and the run would only crawl.
"""

import asyncio
import itertools
import math
import time
from collections import deque

_STREAK = 5
"""So many refusals in a row show that, be they of one request or of several."""
_REFUSALS_REMEMBERED = 1024
_REPLIES_BETWEEN_STREAKS = 24
"""At least, so that a server with little room is not asked for more too often."""
_LONGEST_DROUGHT_SECONDS = 65
"""An allowance for a minute is renewed by then. Further pauses would only put off the failure."""


class Throttle:
    """Is entered for each try of a request. One that waits to try again holds no place."""

    def __init__(self) -> None:
        self.served = 0
        self.in_flight = 0
        self._room = math.inf
        """The requests that the server had when it was last full."""
        self._served_since = 0
        self._numbers = itertools.count()
        self._refused: deque[int] = deque(maxlen=_REFUSALS_REMEMBERED)
        self._dry_since: float | None = None
        self._paused_until = 0.0
        self._line = asyncio.Lock()
        self._freed = asyncio.Event()

    async def __aenter__(self) -> int:
        """The try's number. Refusals come back sooner than replies, so a row is one as sent."""
        async with self._line:
            while self.in_flight + 1 > self._limit:
                self._freed.clear()
                await self._freed.wait()
            if (pause := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            self.in_flight += 1
            return next(self._numbers)

    async def __aexit__(self, *_: object) -> None:
        self.in_flight -= 1
        self._freed.set()

    def answered(self) -> None:
        self.served += 1
        self._served_since += 1
        self._dry_since = None

    def refused(self, number: int, times: int, wait: float) -> bool:
        """Whether the server is full. The request, refused so many `times`, is going to `wait`."""
        self._refused.append(number)
        if max(times, self._row_around(number)) < _STREAK:
            return False
        self._room, self._served_since = self.in_flight, 0
        if not self._room:  # an allowance is spent, and then no request is any use
            now = time.monotonic()
            self._dry_since = self._dry_since or now
            if now - self._dry_since < _LONGEST_DROUGHT_SECONDS:
                self._paused_until = max(self._paused_until, now + wait)
        return True

    def _row_around(self, number: int) -> int:
        sides = range(number - 1, number - _STREAK, -1), range(number + 1, number + _STREAK)
        is_refused = self._refused.__contains__
        return 1 + sum(len(list(itertools.takewhile(is_refused, side))) for side in sides)

    @property
    def _limit(self) -> float:
        """It rises ever faster, so that a passing shortage is soon forgotten."""
        if not self._room:
            return 1 + self._served_since
        return self._room + (self._served_since / (self._room + _REPLIES_BETWEEN_STREAKS)) ** 2
