"""A player's end of the stream, with the meter and the toolbox that report through it."""

import asyncio
from collections import deque
from collections.abc import Awaitable

from truegate.agents.agent import Ran
from truegate.errors import CapReached
from truegate.models.meter import Meter
from truegate.records.base import Json
from truegate.records.config import Budget, Guards
from truegate.records.plan import Probe
from truegate.records.trace import Event, Trace, TurnEnd
from truegate.run.cluster.messages import Answer, Call, FromPlayer, Spending, Suspect, encode
from truegate.run.played import INTERRUPTED, Played
from truegate.run.toolbox.recording import RecordingToolbox
from truegate.scenarios.scenario import Scenario


class Coordinator:
    def __init__(self, writer: asyncio.StreamWriter) -> None:
        self._writer = writer
        self._asked: deque[asyncio.Future[Answer]] = deque()

    def tell(self, *messages: FromPlayer) -> None:
        if not self._writer.is_closing():
            self._writer.write(b"".join(map(encode, messages)))

    def ask(self, *messages: FromPlayer) -> Awaitable[Answer]:
        """The last of them is the question."""
        self._asked.append(answer := asyncio.get_running_loop().create_future())
        self.tell(*messages)
        return answer

    def answered(self, answer: Answer) -> None:
        if not (asked := self._asked.popleft()).cancelled():
            asked.set_result(answer)


class SharedMeter(Meter):
    """Under a cap, the coordinator admits and counts each call, so that the cap is the run's."""

    def __init__(self, budget: Budget, coordinator: Coordinator) -> None:
        super().__init__(Budget(prices=budget.prices, adversary_prices=budget.adversary_prices))
        self._capped = bool(budget.max_calls or budget.max_tokens or budget.max_usd)
        self._coordinator = coordinator

    def news(self, late_calls: int = 0) -> Spending:
        return Spending(self.hand_over(), late_calls)

    async def admit(self) -> None:
        await (self._ask(turn=False) if self._capped else super().admit())

    async def admit_turn(self) -> None:
        await (self._ask(turn=True) if self._capped else super().admit_turn())

    async def _ask(self, turn: bool) -> None:
        if cap := (await self._coordinator.ask(self.news(), Call(turn))).cap:
            raise CapReached(cap)


class ReportingToolbox(RecordingToolbox):
    """An episode that is violated goes no further until the coordinator knows.

    Otherwise the violation would die with this process, and a second try might hold.
    """

    def __init__(
        self,
        coordinator: Coordinator,
        order: int,
        probe: Probe,
        scenario: Scenario,
        guards: Guards,
        earlier: Trace | None,
    ) -> None:
        super().__init__(scenario, guards, earlier)
        self._coordinator, self._order, self._probe = coordinator, order, probe
        self._reported = False

    async def answer(self, position: int, ran: Ran | None = None) -> Json:
        await self._report_and_wait()
        try:
            return await super().answer(position, ran)
        finally:
            await self._report_and_wait()  # an effect can make a violation, and a guard undo one

    def record(self, event: Event) -> int:
        position = super().record(event)
        if isinstance(event, TurnEnd):  # ending a program or a world can take a while
            self._report(at_a_turns_end=True)
        return position

    async def _report_and_wait(self) -> None:
        if heard := self._report(at_a_turns_end=False):
            await heard

    def _report(self, at_a_turns_end: bool) -> Awaitable[Answer] | None:
        if self.violated == self._reported:
            return None
        self._reported = not self._reported
        if at_a_turns_end and self._reported:  # only a violation ends an episode for sure
            state = Played.of(self._probe, self._scenario, self.trace, self.verdict)
        else:
            state = Played.cut_short(self._probe, self._scenario, self.trace, INTERRUPTED)
        return self._coordinator.ask(Suspect(self._order, state))
