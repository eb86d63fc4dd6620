"""A Dask worker of the local cluster."""

import asyncio
import pickle
import sys
from typing import Any

import dask.config
from distributed import Worker

from truegate.run.cluster.lifeline import end_with_the_parent
from truegate.run.cluster.settings import BARE, LOOPBACK, quiet


async def _work(scheduler: str, security: Any) -> None:
    with quiet(), dask.config.set(BARE):
        options = {"nthreads": 1, "memory_limit": 0, "dashboard": False}
        async with Worker(scheduler, **LOOPBACK, **options, security=security) as worker:
            await worker.finished()


if __name__ == "__main__":
    try:
        invitation = pickle.load(sys.stdin.buffer)
    except EOFError:  # the coordinator is gone already
        sys.exit(1)
    end_with_the_parent(grace_seconds=0)
    asyncio.run(_work(*invitation))
