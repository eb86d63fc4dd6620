"""Which workers may play: those that the scheduler lists, once each has given its proof."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from truegate.errors import InputError
from truegate.gate.fingerprints import differences
from truegate.gate.phrases import count
from truegate.models.meter import Meter
from truegate.records.artifact import Parts
from truegate.records.result import Reason
from truegate.run.cluster import WorkersStopped
from truegate.run.cluster.brief import files_in
from truegate.run.cluster.connection import Connection
from truegate.run.cluster.line import Lost, PlayerEnded, line_to
from truegate.run.cluster.messages import Proof
from truegate.run.cluster.worker import Seen, Worker

_LISTING_SECONDS = 0.5
_STARTS = 3
"""How often in a row a worker may be lost before its proof."""
_STRAGGLERS_SECONDS = 10
_LAST_LOOK_SECONDS = 120
_LAST_LOOK_IN_HASTE_SECONDS = 5


@dataclass(frozen=True)
class Demands:
    brief: bytes
    artifact: Parts
    environment: Parts


class Roster:
    def __init__(
        self, cluster: Connection, demands: Demands, meter: Meter, warn: Callable[[str], None]
    ) -> None:
        self.ready: list[Worker] = []
        self.seen = Seen()
        self.changed = asyncio.Event()
        """Is set whenever a worker may have room, or the run may have to stop."""
        self._cluster, self._demands, self._meter, self._warn = cluster, demands, meter, warn
        self._attending: dict[str, asyncio.Task[None]] = {}
        self._refusals: list[InputError] = []
        self._homes_of_the_lost: set[str] = set()
        self._stop: Exception | None = None
        self._begun = self._finishing = False
        self._listing = asyncio.create_task(self._keep_listing())
        self._listing.add_done_callback(self._ended)

    async def gather(self) -> None:
        """Waits for the first workers. Raises `InputError` if none of them can play."""
        enough = math.inf
        while self._may_get_more or not (self.ready or self._refusals):
            self.raise_if_stopped()
            enough = min(enough, time.monotonic() + _STRAGGLERS_SECONDS) if self.ready else math.inf
            if time.monotonic() > enough:
                break
            await self.next_change()
        if not self.ready:
            self.raise_if_stopped()
        for refusal in self._refusals if self.ready else self._refusals[:-1]:
            self._warn(f"refused {refusal}")
        if not self.ready:
            raise self._refusals[-1]
        self._begun = True

    async def next_change(self) -> None:
        self.changed.clear()
        await self.changed.wait()

    def raise_if_stopped(self) -> None:
        if self.seen.changed:
            raise WorkersStopped(self._cluster.name, "a worker's artifact changed", "Run again.")
        if self._stop:
            raise self._stop

    async def finish(self, in_haste: bool) -> Seen:
        """Each worker looks at its artifact again, and ends its player."""
        self._finishing = True
        for worker in (asked := list(self.ready)):
            worker.finish(in_haste)
        seconds = _LAST_LOOK_IN_HASTE_SECONDS if in_haste else _LAST_LOOK_SECONDS
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.ready:
                    await self.next_change()
        for worker in (one for one in asked if not one.looked):
            message = f"At the end of the run, {worker.name} did not check its artifact."
            self.seen.unchecked = Reason("artifact_unchecked", f"{message} Use --resume.")
        return self.seen

    async def close(self) -> None:
        self._finishing = True
        tasks = [self._listing, *self._attending.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def _may_get_more(self) -> bool:
        return len(self._attending) < self._cluster.expected or self._proving

    @property
    def _proving(self) -> bool:
        return sum(not task.done() for task in self._attending.values()) > len(self.ready)

    async def _keep_listing(self) -> None:
        name, patience = self._cluster.name, self._cluster.patience
        hopeful = time.monotonic()
        while (listed := await self._cluster.workers()) is not None:
            for address in self._attending.keys() - listed:
                self._attending.pop(address).cancel()
            for address in listed - self._attending.keys():
                self._attending[address] = asyncio.create_task(self._attend(address))
                self._attending[address].add_done_callback(self._ended)
            if self.ready or self._proving:
                hopeful = time.monotonic()
            elif time.monotonic() - hopeful > patience:
                cause = f"no worker that can play was there for {patience:g} s"
                refused = "".join(f" Refused {one}" for one in self._refusals[-1:])
                raise WorkersStopped(name, cause, self._cluster.remedy + refused)
            self.changed.set()
            await asyncio.sleep(_LISTING_SECONDS if self._attending else _LISTING_SECONDS / 10)
        raise WorkersStopped(name, "the scheduler was lost", "Start it again.")

    async def _attend(self, address: str) -> None:
        """Keeps a player on this worker. Raises `InputError` if it is refused."""
        starts = 0
        while not self._finishing:
            starts += 1
            try:
                async with line_to(self._cluster.client, address) as line:
                    worker = Worker(address, line, self._meter, self.seen)
                    self._check(worker, proof := await worker.ask_for_proof(self._demands.brief))
                    starts = 0
                    await self._employ(worker, proof)
            except Lost as how:
                if starts >= _STARTS:
                    remedy = "See its log, and let this machine connect to it."
                    raise InputError(f"worker {address}", str(how), remedy) from None
                if not isinstance(how, PlayerEnded):  # by then the scheduler knows if it is gone
                    await asyncio.sleep(2 * _LISTING_SECONDS)

    def _check(self, worker: Worker, proof: Proof) -> None:
        artifact, environment = self._demands.artifact, self._demands.environment
        if proof.home in self._homes_of_the_lost:  # one of them may have played on these files
            edits = differences(files_in(artifact), files_in(proof.artifact))
            self.seen.changed += (f"{one} on {worker.name}" for one in edits)
        worker.refuse_for(
            differences(artifact, proof.artifact) + differences(environment, proof.environment)
        )

    async def _employ(self, worker: Worker, proof: Proof) -> None:
        if self._finishing:
            return
        how = "the scheduler no longer lists it"
        worker.places = proof.concurrency
        self.ready.append(worker)
        self.changed.set()
        try:
            await worker.listen(self.changed.set)
        except Lost as lost:
            how = str(lost)
            raise
        finally:
            self.ready.remove(worker)
            self._homes_of_the_lost.add(proof.home)
            worker.lose(how)
            self.changed.set()
            if not self._finishing:
                episodes = count(len(worker.tries), "episode")
                self._warn(f"{worker.name} was lost with {episodes} in flight: {how}")

    def _ended(self, task: asyncio.Task[None]) -> None:
        error = None if task.cancelled() else task.exception()
        if type(error) is InputError:
            self._refusals.append(error)
            if self._begun:
                self._warn(f"refused {error}")
        elif isinstance(error, Exception):
            self._stop = error
        self.changed.set()
