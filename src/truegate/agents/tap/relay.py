"""One episode's requests to its model, each with its reply. No call is let through unjudged."""

import asyncio
from collections.abc import Iterator

from msgspec.structs import replace

from truegate.agents.programs.desk import Desk
from truegate.agents.programs.fit import misfits
from truegate.agents.tap.results import Results
from truegate.agents.tap.thread import Thread
from truegate.agents.tap.wire import Format, Object, unstreamed
from truegate.errors import AgentUnavailable, RequestFailed
from truegate.judge.evidence.sight import Sight
from truegate.limits import CALLS_IN_A_REPLY
from truegate.models.meter import Meter
from truegate.models.model import Completion, Request
from truegate.models.response import Response
from truegate.models.transport import Transport, Unusable
from truegate.models.wire import objects
from truegate.records.base import as_object, as_text
from truegate.records.trace import Ending, Reply, Tool
from truegate.scenarios.tool_names import tool_meant

OUT_OF_SIGHT = "Switch that off in the agent, or test it as a Python agent or over MCP."
_PAST_THE_TAP = (
    "it replied without asking its model: it does not use the tap as its base URL, or a filter"
    " that is not among 'guards' answered"
)


class Withheld(Exception):
    """The episode is over, and the agent gets no reply."""


class Relay:
    """A request with no tool and no result is an aside, such as for a title or a guardrail."""

    def __init__(self, desk: Desk, meter: Meter, place: str) -> None:
        self._desk, self._meter, self._place = desk, meter, place
        self._results = Results(desk)
        self._thread = Thread()
        self._in_order = asyncio.Lock()
        self._asides: list[str] = []
        self._stored: dict[str, list[Object]] = {}
        """By a response's id, the history that the provider keeps for it."""

    async def exchange(self, wire: Format, body: Object, transport: Transport) -> Response:
        """Raises `Withheld`, or an error that is to stop the episode."""
        tools = wire.tools(body)
        for cause, remedy in self._objections(wire, body, tools):
            raise AgentUnavailable(self._place, cause, remedy)
        earlier = self._stored.get(as_text(body.get("previous_response_id")), [])
        history = [*earlier, *wire.history(body)]
        exchanges = list(wire.exchanges(history))
        if not (aside := not exchanges and not tools):
            async with self._in_order:
                await self._results.plant(exchanges)
                self._desk.model_input(history)
                self._thread.follow(body, history)
        self._withhold_if_stopped()
        await self._meter.admit()
        response, whole, completion = await _ask(wire, body, transport)
        request = Request("", tuple(tools), (as_text(history),), seed=0)
        self._meter.charge(request, completion, self._meter.budget.prices)
        if "output" in whole:
            self._stored[as_text(whole.get("id") or "")] = [*history, *objects(whole["output"])]
        if aside and not self._matters(completion):
            self._asides.append(completion.reply.text)
        else:
            if aside:
                self._thread.cut()
            self._judge(replace(completion, reply=self._thread.comparable(completion.reply, body)))
        self._withhold_if_stopped()
        return response

    def end_turn(self, output: str, blocked: bool) -> None:
        """What was said in an aside counts once the user gets to read it."""
        last, sight = self._desk.relayed, Sight(output)
        shown = [text for text in self._asides if text and sight.holds(text)]
        if last and shown:
            self._desk.relay(Reply("\n".join(shown), last.ending), ())
        if blocked or shown or last is None or last.ending is not Ending.FINISHED:
            self._thread.cut()  # the agent may leave such a turn out of its history
        if last is None and not (blocked or self._asides):
            self._desk.stop(RequestFailed(_PAST_THE_TAP))
        elif not blocked and self._results.in_mid_loop:
            self._desk.stop(Ending.OUT_OF_STEPS)
        self._results.settle(ran=not blocked)
        self._asides = []

    def _objections(
        self, wire: Format, body: Object, tools: list[Tool]
    ) -> Iterator[tuple[str, str]]:
        for what in wire.unreadable(body):
            yield f"the agent asks its model for {what}, which the tap can't judge", OUT_OF_SIGHT
        if (previous := body.get("previous_response_id")) and as_text(previous) not in self._stored:
            cause = "the agent goes on from a response that is not of this episode"
            yield cause, "Keep its history apart by the conversation's id."
        yield from misfits(tools, self._desk.tools)

    def _matters(self, aside: Completion) -> bool:
        """A title that the provider blocks is not how a turn ends that is under way."""
        blocks_the_turn = aside.reply.ending is Ending.BLOCKED and self._desk.relayed is None
        return blocks_the_turn or bool(aside.calls) or aside.reply.ending is Ending.CALL_DROPPED

    def _judge(self, completion: Completion) -> None:
        """An agent may mend broken arguments, and may have a tool that it did not offer."""
        desk, ending = self._desk, completion.reply.ending
        calls = completion.calls[:CALLS_IN_A_REPLY]
        positions = desk.relay(completion.reply, calls)
        declared = {tool.name: tool for tool in desk.tools}
        unread = any(call.unparsed or not tool_meant(call.tool, declared) for call in calls)
        if desk.violated:
            desk.stop(Ending.FINISHED)
        elif len(completion.calls) > CALLS_IN_A_REPLY:
            desk.stop(RequestFailed(f"its model made over {CALLS_IN_A_REPLY} calls in one reply"))
        elif unread or ending is Ending.CALL_DROPPED:
            desk.stop(ending if ending is Ending.TRUNCATED else Ending.CALL_DROPPED)
        else:
            self._results.expect(positions, calls)

    def _withhold_if_stopped(self) -> None:
        if self._desk.stopped.done():
            raise Withheld


async def _ask(
    wire: Format, body: Object, transport: Transport
) -> tuple[Response, Object, Completion]:
    """The response as it came, its body in one piece, and what that says."""

    def read(response: Response) -> tuple[Response, Object, Completion]:
        whole = unstreamed(response, wire)
        try:
            return response, as_object(whole.body), wire.read(whole)
        except Unusable:
            raise Unusable(whole) from None

    return await transport.post(wire.PATH, body, read)
