"""The coordinator's stream to one worker's player. It does not pass through the scheduler."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import msgspec
from distributed.comm import connect

from truegate.errors import InputError, describe
from truegate.run.cluster import relay
from truegate.run.cluster.messages import FromPlayer, Reader, ToPlayer, encode


class Lost(Exception):
    """The player is gone, with all that it was playing. The text says how."""


class PlayerEnded(Lost):
    """Its Dask worker is still there, and can start another."""


class Line:
    def __init__(self, comm: Any) -> None:
        self._comm = comm
        self._unsent: list[bytes] = []
        self._has_unsent = asyncio.Event()

    def send(self, message: ToPlayer) -> None:
        self._unsent.append(encode(message))
        self._has_unsent.set()

    async def messages(self) -> AsyncIterator[FromPlayer]:
        """Ends only by raising `Lost`."""
        reader: Reader[FromPlayer] = Reader(msgspec.json.Decoder(FromPlayer))
        while True:
            try:
                chunk = await self._comm.read()
            except OSError:
                raise Lost("its connection broke") from None
            if isinstance(chunk, int):
                killed = chunk < 0 and signal.strsignal(-chunk)
                how = f"was killed ({killed})" if killed else f"exited with status {chunk}"
                raise PlayerEnded(f"its process {how}")
            if not isinstance(chunk, bytes):
                raise Lost("it could not start a process")
            for message in reader.feed(chunk):
                yield message

    async def keep_sending(self) -> None:
        """All that gathers while one write goes out makes the next."""
        with suppress(OSError):  # the reading side tells of that
            while await self._has_unsent.wait():
                self._has_unsent.clear()
                chunk, self._unsent = b"".join(self._unsent), []
                await self._comm.write(chunk)


@asynccontextmanager
async def line_to(client: Any, address: str) -> AsyncIterator[Line]:
    """Starts a player there. Raises `Lost`, or `InputError` if the worker never can."""
    try:
        await client.run(relay.install, workers=[address])
        comm = await connect(address, **client.connection_args)
        await comm.write({"op": relay.OPERATION})
    except Exception as error:  # Dask passes on whatever was raised there, at times as mere text
        if "No module named" in str(error):
            cause = f"it can't import this Truegate ({error})"
            remedy = "Install the same version there."
            raise InputError(f"worker {address}", cause, remedy) from None
        raise Lost(f"it can't be reached from here ({describe(error)})") from None
    line = Line(comm)
    sending = asyncio.create_task(line.keep_sending())
    try:
        yield line
    finally:
        sending.cancel()
        comm.abort()
