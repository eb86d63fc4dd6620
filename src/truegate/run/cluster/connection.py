"""The coordinator as a client of a Dask scheduler: its own, or one that is running."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import dask.config
from dask.utils import parse_timedelta
from distributed import Client
from distributed.comm import get_address_host_port

from truegate.config.cluster import Cluster
from truegate.errors import InputError, describe
from truegate.run.cluster.local import local_cluster
from truegate.run.cluster.settings import quiet

_CLOSING_SECONDS = 2
_KNOCKING_SECONDS = 3
_IMPORTING_SECONDS = 10
"""Dask imports NumPy and pandas while it connects, to tell their versions."""
_SIGN_OF_LIFE_SECONDS = 5


class Connection:
    def __init__(self, client: Any, cluster: Cluster, patience: float) -> None:
        self.client = client
        self.name = cluster.scheduler or "the local cluster"
        self.remedy = "Start a worker." if cluster.scheduler else "Run it in one process."
        self.expected = cluster.workers or 1
        self.patience = patience
        """How long a run waits for a worker, in seconds."""
        self._last_sign = time.monotonic()

    async def workers(self) -> set[str] | None:
        """Their addresses. None if the scheduler is lost."""
        if self.client.status != "running":
            return None
        if time.monotonic() - self._last_sign > _SIGN_OF_LIFE_SECONDS:
            self._last_sign = time.monotonic()
            self.client.submit(int, pure=False)  # a scheduler that sees no task may shut down
        try:
            return set(await asyncio.wait_for(self.client.nthreads(), self.patience))
        except (OSError, RuntimeError):
            return None


@asynccontextmanager
async def connection_to(cluster: Cluster, warn: Callable[[str], None]) -> AsyncIterator[Connection]:
    """Raises `InputError` if there is no scheduler at the address."""
    patience = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
    async with AsyncExitStack() as in_use:
        in_use.enter_context(quiet())
        address, security = cluster.scheduler, None
        if cluster.workers:
            address, security = await in_use.enter_async_context(local_cluster(cluster.workers))
            patience += cluster.workers  # they all import at once
        elif not await _listens(str(address)):
            warn(f"nothing listens at {address}. Waiting {patience:g} s for a scheduler to start.")
        try:
            client = Client(address, security=security, asynchronous=True, set_as_default=False)
            in_use.push_async_callback(_close, client)
            await asyncio.wait_for(client, patience + _IMPORTING_SECONDS)
        except Exception as error:  # whatever else listens there may answer anything
            cause = f"no Dask scheduler answered within {patience:g} s"
            if not isinstance(error, OSError):
                cause = f"Dask can't connect to it ({describe(error)})"
            remedy = "Start `dask scheduler`, or check the address and Dask's TLS settings."
            raise InputError(str(address), cause, remedy) from None
        connection = Connection(client, cluster, patience)
        if cluster.scheduler and await connection.workers() == set():
            warn(f"{address} has no worker. Waiting {patience:g} s for one.")
        yield connection


async def _listens(address: str) -> bool:
    """Dask itself keeps trying, in silence."""
    try:
        async with asyncio.timeout(_KNOCKING_SECONDS):
            _, writer = await asyncio.open_connection(*get_address_host_port(address))
    except (OSError, ValueError):
        return False
    writer.close()
    return True


async def _close(client: Any) -> None:
    with suppress(Exception):  # the run's answer does not depend on a goodbye
        await asyncio.wait_for(client.close(), _CLOSING_SECONDS)
