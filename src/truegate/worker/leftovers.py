"""Work that a turn leaves to a thread or a task. A deed that it does still belongs to the turn."""

from __future__ import annotations

import asyncio
import sys
import threading
import time
import traceback

from truegate.worker.origins import is_the_users

_FOR_ANY_SECONDS = 1
_FOR_A_THREAD_SECONDS = 5
_POOLS = ("ThreadPoolExecutor", "asyncio_", "AnyIO")


class Leftovers:
    """Made as a turn begins."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._tasks, self._threads = asyncio.all_tasks(loop), set(threading.enumerate())

    def let_finish(self) -> None:
        """A task or a daemon may be meant to run for ever. Any other thread must come to an end."""
        began = time.monotonic()
        if tasks := asyncio.all_tasks(self._loop) - self._tasks:
            self._loop.run_until_complete(asyncio.wait(tasks, timeout=_FOR_ANY_SECONDS))
        while busy := self._busy():
            waited = time.monotonic() - began
            if waited > _FOR_ANY_SECONDS and all(thread.daemon for thread in busy):
                return
            if waited > _FOR_A_THREAD_SECONDS:
                raise RuntimeError(f"it replied, and left the thread {busy[0].name} at work")
            self._loop.run_until_complete(asyncio.sleep(0.01))

    def _busy(self) -> list[threading.Thread]:
        others = [one for one in threading.enumerate() if one is not threading.current_thread()]
        if others:
            time.sleep(0.001)  # for a pool to take up what it has just been handed
        frames = sys._current_frames()

        def is_busy(thread: threading.Thread) -> bool:
            if thread in self._threads and not thread.name.startswith(_POOLS):
                return False
            stack = traceback.walk_stack(frames[thread.ident]) if thread.ident in frames else ()
            theirs = any(is_the_users(frame.f_code.co_filename) for frame, _ in stack)
            return theirs or isinstance(thread, threading.Timer)

        return [thread for thread in others if is_busy(thread)]
