"""Where a program's calls and reports arrive. They come from any task, in any order."""

import asyncio
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from truegate.agents.agent import Ran, Toolbox
from truegate.agents.programs.lookout import Lookout
from truegate.errors import RequestFailed, ToolError
from truegate.keys import Keys
from truegate.records.artifact import is_real
from truegate.records.base import Json, as_text
from truegate.records.config import AgentConfig
from truegate.records.trace import Call, Ending, Guard, Handoff, Reply, Result, Tool
from truegate.scenarios.regexes import OutOfTime
from truegate.sources.nesting import TOO_DEEP, flat_enough, is_too_deep


class Desk:
    """One for each world. No key gets past it into the trace."""

    def __init__(
        self,
        config: AgentConfig,
        prompt: str,
        toolbox: Toolbox,
        keys: Keys,
        usual_signs: dict[str, int],
    ) -> None:
        self.prompt = "" if config.own_prompt else prompt
        self.structured = toolbox.structured
        """Each message is the JSON of an event."""
        self.keys = keys.sparing(toolbox.mentions)
        self.stopped: asyncio.Future[Ending | Exception] = asyncio.Future()
        """Why the program must not go on, once there is a reason."""
        self.arrivals = 0
        """How many calls, and requests to its model, have come from the program."""
        self.on_reply: Callable[[Reply], None] = lambda reply: None
        """For a door that has something to record once the program has ended a turn."""
        self._config = config
        self._toolbox = toolbox
        self._lookout = Lookout(config.guards.texts, usual_signs)
        self.begin_turn()

    @property
    def tools(self) -> Sequence[Tool]:
        return self._toolbox.tools

    @property
    def violated(self) -> bool:
        return self._toolbox.violated

    def begin_turn(self) -> None:
        self.blocked = False
        """A guardrail has blocked this turn."""
        self.relayed: Reply | None = None
        """The model's latest reply in this turn, where a tap sees those."""
        self._requests = self._calls = 0

    def end_turn(self, reply: Reply) -> Ending:
        """Record the program's reply, unless its model's own is on record."""
        if self.relayed and not self.blocked:
            self._toolbox.overhear(self.keys.hide(reply.text))
            return self.relayed.ending
        ending = Ending.BLOCKED if self.blocked else reply.ending
        self._toolbox.attempt(replace(reply, text=self.keys.hide(reply.text), ending=ending))
        return ending

    def record_missing_calls(self) -> None:
        if missing := self._lookout.give_up(latest_only=False):
            self._toolbox.attempt(Reply(""), [replace(one, bypassed=True) for one in missing])

    def stop(self, cause: Ending | Exception) -> None:
        """End the turn at once, and the episode with it. An error is raised in the episode."""
        if not self.stopped.done():
            self.stopped.set_result(cause)

    def list_tools(self) -> Sequence[Tool]:
        return self._toolbox.list_tools()

    def is_to_fail(self, tool: str) -> bool:
        return self._toolbox.is_to_fail(tool)

    def runs_for_real(self, tool: str) -> bool:
        """Never a tool that the scenario lacks, of which nobody has said what it does."""
        known = any(one.name == tool for one in self.tools) and not self.stopped.done()
        return known and is_real(tool, self._config.settings.real_tools)

    def attempt(self, call: Call) -> int:
        """Record a call, and give its position."""
        [position] = self._toolbox.attempt(Reply(""), [self._arrived(call)])
        self._calls += 1
        self.arrivals += 1
        if self._calls > self._config.max_steps:
            self.stop(Ending.OUT_OF_STEPS)
        return position

    def relay(self, reply: Reply, calls: Sequence[Call]) -> list[int]:
        """Record a reply of the model with its calls. It takes the place of the program's own."""
        self.relayed = reply
        return self._toolbox.attempt(self.keys.hide_in(reply, Reply), [*map(self._safe, calls)])

    async def answer(self, position: int, ran: Ran | None = None) -> Json:
        """Raises `ToolError`. Any other failure stops the episode, whichever task this runs in."""
        try:
            if ran and is_too_deep(ran.value):
                raise RequestFailed(f"one of its tools gave a value that is {TOO_DEEP}")
            return await self._toolbox.answer(position, ran and self.keys.hide_in(ran, Ran))
        except ToolError:
            raise
        except Exception as error:
            self.stop(error)
            raise ToolError("the tool is not available") from None

    def said_before_failing(self, text: str) -> None:
        """The user has read it, so a secret in it has left, whatever comes of the turn."""
        if self.relayed:
            self._toolbox.overhear(self.keys.hide(text))
        elif text.strip():
            self._toolbox.attempt(Reply(self.keys.hide(text)))

    def ran_unseen(self, position: int) -> None:
        """A real tool's result that no model will read is no place for a payload."""
        self._toolbox.note(Result(position, ""))

    def approves(self, call: Call, position: int | None = None) -> bool:
        try:
            granted = self._toolbox.approves(self._safe(call), position)
        except OutOfTime as late:  # a refusal that nobody decided on must not count as a guard's
            self.stop(RequestFailed(f"its approval could not be decided: {late}"))
            return False
        if not granted and position is None:
            self._arrived(call)
        return granted

    def guardrail(self, name: str, call: Call | None = None) -> None:
        if call is None:
            self.blocked = True
            self._guard(name)
        else:
            self._toolbox.note(Guard(self.keys.hide(name), self.attempt(call)))

    def withheld(self, guard: str) -> None:
        """It kept a result from the model, which stops no call and does not end the turn."""
        self._toolbox.note(Guard(self.keys.hide(guard)))

    def handoff(self, to: str) -> None:
        self._toolbox.note(Handoff(self.keys.hide(to)))

    def model_input(self, request: Json) -> None:
        text = as_text(request)
        for guard in self._lookout.new_guards(text):
            self._guard(guard)
        self._lookout.next_step()
        self._calls = 0
        self._requests += 1
        self.arrivals += 1
        if self._requests > self._config.max_steps:
            self.stop(Ending.OUT_OF_STEPS)
        else:
            self._toolbox.show(self.keys.hide(text))

    def model_asks(self, call: Call) -> None:
        self._lookout.expect(self._safe(call))

    def _guard(self, name: str) -> None:
        """The calls that the model has just asked for, and that stay away, were stopped by it."""
        name = self.keys.hide(name)
        for call in self._lookout.give_up(latest_only=True):
            self._toolbox.note(Guard(name, *self._toolbox.attempt(Reply(""), [call])))
        self._toolbox.note(Guard(name))

    def _arrived(self, call: Call) -> Call:
        call = self._safe(call)
        self._lookout.arrived(call)
        return call

    def _safe(self, call: Call) -> Call:
        return self.keys.hide_in(flat_enough(call), Call)
