"""All that runs inside a Dask worker: it starts a player, and passes bytes to and from it.

A worker outlives runs. Modules that it imported for an earlier one would not be the files that it
hashes now, so only a fresh process can prove what it plays.
"""

import asyncio
import socket
import sys
from contextlib import suppress
from subprocess import PIPE
from typing import Any

OPERATION = "truegate_play"
_MOST_AT_ONCE = 2**22


def install(dask_worker: Any) -> None:
    dask_worker.handlers[OPERATION] = _relay


async def _relay(comm: Any) -> None:
    """Its last word is the player's exit status."""
    ours, theirs = socket.socketpair()
    with theirs:
        player = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "truegate.run.cluster.player", str(theirs.fileno())),
            stdin=PIPE,
            pass_fds=[theirs.fileno()],
        )
    reader, writer = await asyncio.open_connection(sock=ours, limit=_MOST_AT_ONCE)

    def hang_up(*_: object) -> None:
        assert player.stdin
        player.stdin.close()
        writer.close()

    async def inward() -> None:
        with suppress(OSError):
            while True:
                writer.write(await comm.read())

    passing = asyncio.create_task(inward())
    passing.add_done_callback(hang_up)
    try:
        with suppress(OSError):
            while chunk := await reader.read(_MOST_AT_ONCE):
                await comm.write(chunk)
        hang_up()
        status = await player.wait()
        with suppress(OSError):
            await comm.write(status)
            await passing  # to close first could cost the other side what it has not yet read
    finally:
        passing.cancel()
        comm.abort()
