"""One worker, as the coordinator sees it: first its proof, then its episodes."""

import asyncio
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from truegate.adversaries.replay import Replay
from truegate.errors import CapReached, InputError
from truegate.gate.fingerprints import differences
from truegate.gate.phrases import some
from truegate.models.meter import Meter
from truegate.records.result import Reason, RunEnd
from truegate.records.trace import Trace
from truegate.run.cluster import messages as m
from truegate.run.cluster.brief import own_code
from truegate.run.cluster.line import Line
from truegate.run.ending import UNSEEN
from truegate.run.played import Keep
from truegate.run.players import Job

_REMEDY = "Give it the same Truegate, files and weights."


@dataclass
class Seen:
    """What workers tell of the build, for the run's end."""

    changed: list[str] = field(default_factory=list)
    unchecked: Reason | None = None
    late_calls: int = 0

    def added_to(self, end: RunEnd) -> RunEnd:
        return replace(
            end,
            stopped=end.stopped or self.unchecked,
            changed=end.changed or tuple(dict.fromkeys(self.changed)),
            late_calls=end.late_calls + self.late_calls,
        )


@dataclass
class Try:
    """One go at an episode."""

    order: int
    keep: Keep
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    report: m.Played | None = None
    """None once it has ended, if its worker was lost."""


class Worker:
    def __init__(self, address: str, line: Line, meter: Meter, seen: Seen) -> None:
        self.name = f"worker {address}"
        self.tries: dict[int, Try] = {}
        self.places = self.taken = 0
        """For episodes in flight."""
        self.looked = False
        self.lost = ""
        """How it was, if it was."""
        self._line, self._meter, self._seen = line, meter, seen
        self._messages = line.messages()
        self._orders = itertools.count()

    async def ask_for_proof(self, brief: bytes) -> m.Proof:
        """Raises `InputError` if it has none to give. Other code is not even told of the run."""
        try:
            hello = await anext(self._messages)
        except msgspec.DecodeError:
            hello = m.Hello({})
        self.refuse_for(differences(own_code(), hello.code if isinstance(hello, m.Hello) else {}))
        self._line.send(m.Begin(brief))
        answer = await anext(self._messages)
        if isinstance(answer, m.Proof):
            return answer
        assert isinstance(answer, m.Unfit)
        error = answer.trouble.raised_on(self.name)
        if isinstance(error, InputError):
            raise InputError(*error.args)
        raise InputError(self.name, f"it broke off with {answer.trouble.words[0]}", _REMEDY)

    def refuse_for(self, found: list[str]) -> None:
        if found:
            raise InputError(self.name, f"it differs from this machine: {some(found)}", _REMEDY)

    def start(self, job: Job, begun: Trace | None, keep: Keep) -> Try:
        one = Try(next(self._orders), keep)
        self.tries[one.order] = one
        replay = job.adversary if isinstance(job.adversary, Replay) else None
        self._line.send(m.Order(one.order, job.plan.name, job.number, replay, begun))
        return one

    def cancel(self, one: Try) -> None:
        self._line.send(m.Cancel(one.order))

    def finish(self, in_haste: bool) -> None:
        self.looked = False
        self._line.send(m.Finish(in_haste))

    async def listen(self, changed: Callable[[], None]) -> None:
        """Ends only by raising `Lost`."""
        async for message in self._messages:
            match message:
                case m.Spending(spent, late_calls):
                    self._meter.add(spent)
                    self._seen.late_calls += late_calls
                case m.Played(order, played):
                    if played:
                        self.tries[order].keep(*played)
                    one = self.tries.pop(order)
                    one.report = message
                    one.ended.set()
                case m.Call(turn):
                    self._line.send(await self._admit(turn))
                case m.Suspect(order, so_far):
                    self.tries[order].keep(*so_far)  # either process may be killed
                    self._line.send(m.Answer())
                case m.Looked(found, unseen):
                    self._seen.changed += (f"{one} on {self.name}" for one in found)
                    self._seen.unchecked = UNSEEN if unseen else self._seen.unchecked
                    self.looked = True
                    changed()

    def lose(self, how: str) -> None:
        self.lost = how
        for one in self.tries.values():
            one.ended.set()

    async def _admit(self, turn: bool) -> m.Answer:
        try:
            await (self._meter.admit_turn() if turn else self._meter.admit())
        except CapReached as cap:
            return m.Answer(str(cap))
        return m.Answer()
