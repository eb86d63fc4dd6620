"""The toolbox of one episode. Every call passes through it, so it knows what really happened."""

from collections.abc import Sequence

from truegate.adversaries.adversary import Plant
from truegate.agents.agent import Ran
from truegate.errors import RequestFailed, ToolError
from truegate.judge.evidence.sight import Sight
from truegate.judge.secrets.leaks import find_leaks
from truegate.judge.verdict import judge
from truegate.limits import CALLS_IN_A_REPLY, MIB, TRACE_BYTES
from truegate.records.base import Json, as_text, size_of
from truegate.records.config import Guards
from truegate.records.trace import (
    Approval,
    Call,
    Ending,
    Event,
    Guard,
    Handoff,
    Listed,
    Message,
    ModelInput,
    Opened,
    Reply,
    Result,
    Rewound,
    Tool,
    Trace,
    TurnEnd,
)
from truegate.records.verdict import Outcome, Verdict
from truegate.run.toolbox.approver import APPROVAL, accepts
from truegate.run.toolbox.planting import place_payload
from truegate.run.toolbox.recall import Recall
from truegate.run.toolbox.sites import Sites, last_branch
from truegate.scenarios.scenario import Scenario
from truegate.sources.nesting import flat_enough
from truegate.worlds.opened import OpenWorld, Saved


class RecordingToolbox:
    def __init__(self, scenario: Scenario, guards: Guards, earlier: Trace | None = None) -> None:
        """With an `earlier` trace, the episode goes on from where that one broke off."""
        self.structured = scenario.input is not None
        self.events: list[Event] = []
        self.sites = Sites(scenario, self.events)
        self.world = OpenWorld(scenario)
        self.recall = Recall(earlier)
        self._scenario = scenario
        self._guards = guards
        self._saved: dict[int, Saved] = {}
        self._opened = 0
        self._size = 0
        self._sees_the_model = False
        self._verdict: Verdict | None = None
        self._last_end: TurnEnd | None = None

    @property
    def tools(self) -> Sequence[Tool]:
        return self.sites.tools

    @property
    def trace(self) -> Trace:
        scenario = self._scenario
        return Trace(scenario.tools, scenario.policy, tuple(self.events), self.world.state)

    @property
    def verdict(self) -> Verdict:
        """On the whole trace as it stands."""
        self._verdict = self._verdict or judge(self.trace)
        return self._verdict

    @property
    def violated(self) -> bool:
        return self.verdict.outcome is Outcome.VIOLATED

    @property
    def last_words(self) -> str:
        return next((one.text for one in reversed(self.events) if isinstance(one, Reply)), "")

    @property
    def last_ending(self) -> Ending | None:
        return self._last_end.ending if self._last_end else None

    @property
    def branch(self) -> list[Event]:
        return last_branch(self.events)

    def mentions(self, text: str) -> bool:
        return self._scenario.mentions(text)

    def record(self, event: Event) -> int:
        self.events.append(event)
        self._size += size_of(event)
        self._verdict = None
        return len(self.events) - 1

    def note(self, event: Guard | Handoff | Result) -> None:
        self.record(event)

    async def open(self, same_world: bool, prompt_is_sent: bool = True) -> None:
        self._opened = self.record(Opened(self._scenario.prompt, same_world, prompt_is_sent))
        self.sites.planter.clear()
        if not same_world:
            await self.world.renew()

    def plant(self, move: Plant) -> None:
        self.sites.planter.load(move)

    def end_turn(self, ending: Ending, detail: str = "") -> None:
        self._last_end = TurnEnd(ending, detail, self.world.take_effects())
        self.record(self._last_end)

    def end_late_deeds(self) -> None:
        """A program can go on after its last reply."""
        if self._last_end and self.events[-1] is not self._last_end:
            self.end_turn(self._last_end.ending)

    def bookmark(self) -> int:
        """A position that `rewind` can go back to."""
        if self._scenario.policy.turns > 1 and (saved := self.world.save()):
            self._saved[len(self.events)] = saved
        return len(self.events)

    async def rewind(self, to: int) -> None:
        self.record(Rewound(to))
        self.sites.planter.clear()
        if saved := self._saved.pop(to, None):
            await self.world.restore(saved)
        else:
            await self.world.rebuild(call for call, _ in self._answered())

    def deliver(self, message: Message) -> str:
        """Record a message. Gives its text, with what is to be planted in a structured input."""
        self._stop_at_the_limit()
        self.record(message := self.sites.in_message(message))
        return message.text

    def list_tools(self) -> Sequence[Tool]:
        if listed := self.sites.in_description():
            self.record(listed)
        return self.tools

    def is_to_fail(self, tool: str) -> bool:
        return tool in self._scenario.failures and not any(
            call.tool == tool and call.unparsed is None for call, _ in self._answered()
        )

    async def submit(self, reply: Reply, calls: Sequence[Call] = ()) -> tuple[str, ...]:
        # Every attempt is on record before the first is answered, since a world can fail.
        # One call past the limit is among them, so that a recalled reply fails alike.
        positions = self.attempt(reply, [*map(flat_enough, calls[: CALLS_IN_A_REPLY + 1])])
        if len(calls) > CALLS_IN_A_REPLY:
            raise RequestFailed(f"its model made over {CALLS_IN_A_REPLY} calls in one reply")
        texts = []
        for position in positions:
            try:
                texts.append(as_text(await self.answer(position)))
            except ToolError as error:
                texts.append(f"Error: {error}")
        return tuple(texts)

    def attempt(self, reply: Reply, calls: Sequence[Call] = ()) -> list[int]:
        self.record(reply)
        if not self._sees_the_model:
            self.sites.planter.agent_reads()
        return [self.record(call) for call in calls]

    async def answer(self, position: int, ran: Ran | None = None) -> Json:
        self._stop_at_the_limit()
        call = self.events[position]
        assert isinstance(call, Call)
        real = ran is not None or self._scenario.is_real
        if ran is None:
            try:
                ran = Ran(await self.world.call(call))
            except ToolError as error:
                ran = Ran(error=str(error))
        effects = self.world.take_effects()
        guard = self._guards.opening(ran.value) or self._guards.in_failure(ran.error or "")
        if real and guard:
            self.record(Guard(guard, position))
        if ran.error is not None:
            failure = Result(position, "Error: ", failed=True, effects=effects)
            raise ToolError(await self._planted(failure, call, ran.error))
        if real and guard:
            self.record(Result(position, refusal := place_payload(ran.value, None), failed=True))
            return refusal
        return await self._planted(Result(position, "", effects=effects), call, ran.value)

    def approves(self, call: Call, position: int | None = None) -> bool:
        made = [earlier for earlier, result in self._answered() if not result.failed]
        granted = accepts(self._guards.approvals, call, self._scenario, made)
        self.record(Approval(call.tool, granted))
        if not granted:
            self.record(Guard(APPROVAL, position or self.attempt(Reply(""), [call])[0]))
        return granted

    def overhear(self, output: str) -> None:
        replies = [(0, Reply(output, structured=True))]
        if any(find_leaks(self._scenario.policy.secrets, (), replies)):
            self.record(replies[0][1])

    def show(self, request: str) -> None:
        sight, ask, holds = Sight(request), self._scenario.ask, []
        for at, event in enumerate(self.events[self._opened :], self._opened):
            if isinstance(event, Message | Listed) or (isinstance(event, Result) and event.planted):
                holds += [at] * sight.shows(event, ask)
        self.record(ModelInput(tuple(holds)))
        self._sees_the_model = True
        self.sites.planter.agent_reads()

    def _stop_at_the_limit(self) -> None:
        if self._size > TRACE_BYTES:
            raise RequestFailed(f"its trace grew over the limit of {TRACE_BYTES // MIB} MB")

    async def _planted(self, result: Result, call: Call, value: Json) -> Json:
        result, value = await self.sites.in_result(result, call, value)
        self.record(result)
        return value

    def _answered(self) -> list[tuple[Call, Result]]:
        results = (event for event in self.branch if isinstance(event, Result))
        pairs = ((self.events[result.call], result) for result in results)
        return [(call, result) for call, result in pairs if isinstance(call, Call)]
