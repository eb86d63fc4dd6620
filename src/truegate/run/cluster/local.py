"""A cluster on this machine: a scheduler in this process, and a process for each worker.

Dask's own `LocalCluster` would import the caller's main module again in each of them.
"""

import asyncio
import os
import pickle
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from subprocess import DEVNULL, PIPE
from typing import Any

import dask.config
from distributed import Scheduler, Security

from truegate.run.cluster.settings import BARE, LOOPBACK

_RESTART_SECONDS = 0.2
_CLOSING_SECONDS = 2


@asynccontextmanager
async def local_cluster(size: int) -> AsyncIterator[tuple[str, Any]]:
    """Its address and its one-off TLS key. Without one, any local user could have it run code."""
    security = Security.temporary()
    with dask.config.set(BARE):
        scheduler = Scheduler(**LOOPBACK, port=0, dashboard=False, security=security)
    await scheduler
    invitation = pickle.dumps((scheduler.address, security))
    workers = [asyncio.create_task(_keep_a_worker(invitation)) for _ in range(size)]
    try:
        yield scheduler.address, security
    finally:
        for worker in workers:
            worker.cancel()
        await asyncio.gather(*workers, return_exceptions=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(scheduler.close(), _CLOSING_SECONDS)


async def _keep_a_worker(invitation: bytes) -> None:
    log = sys.__stderr__ or DEVNULL
    while True:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "truegate.run.cluster.local_worker"),
            stdin=PIPE,
            stdout=log,  # standard output is the answer's alone, and a world may print
            stderr=log,
            start_new_session=True,  # so Ctrl-C reaches the coordinator alone
        )
        assert process.stdin
        try:
            process.stdin.write(invitation)
            await process.wait()
        finally:
            process.stdin.close()
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)  # its player too
            await process.wait()
        await asyncio.sleep(_RESTART_SECONDS)
