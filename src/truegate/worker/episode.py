"""The episode, as a Python agent's own code sees it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from truegate.errors import describe
from truegate.worker.channel import Channel, as_line

_running: ContextVar[str | None] = ContextVar("running", default=None)
"""The tool whose real function this is inside. Two layers around one function make one call."""
_position: ContextVar[int | None] = ContextVar("position", default=None)
"""Where that call is in the trace."""
_current: list[Episode] = []


def current_episode() -> Episode | None:
    """The episode that this process plays. None anywhere else, as in production."""
    return _current[0] if _current else None


class Episode:
    """A process plays one episode, so any thread or task may use this."""

    def __init__(self, calls: Channel, prompt: str, tools: list[dict[str, Any]]) -> None:
        self.prompt = prompt
        """The scenario's prompt and rules, where the config says `prompt = "scenario"`."""
        self._calls = calls
        self._tools = tools
        """For wrappers: to look at, which does not count as handing them to the agent."""
        self._borrowed = self._called = False
        self._pauses: tuple[type[Exception], ...] = ()
        """For wrappers: what a real tool raises to be called again once it is approved."""
        self._paused: dict[bytes, int] = {}
        _current[:] = [self]

    @property
    def tools(self) -> list[dict[str, Any]]:
        """The scenario's tools, each with `name`, `description` and `parameters`."""
        self._borrowed = True
        return self._calls.ask(do="tools")["value"] or []

    def call(
        self, tool: str, arguments: Mapping[str, Any], real: Callable[[], Any] | None = None
    ) -> Any:
        """Make a call through the harness. `real` runs only where `real_tools` lists the tool."""
        if real and _running.get() == tool:
            return real()
        self._called = True
        answer = self._calls.ask(do="call", tool=tool, arguments=arguments, can_run=bool(real))
        if real is None or "run" not in answer:
            return answer["value"]
        with self._really(tool, answer["run"]):
            value = real()
        return self._ran(answer["run"], value)

    async def call_async(
        self, tool: str, arguments: Mapping[str, Any], real: Callable[[], Awaitable[Any]]
    ) -> Any:
        if _running.get() == tool:
            return await real()
        call, self._called = as_line([tool, arguments]), True
        if (position := self._paused.pop(call, None)) is None:
            answer = self._calls.ask(do="call", tool=tool, arguments=arguments, can_run=True)
            if (position := answer.get("run")) is None:
                return answer["value"]
        try:
            with self._really(tool, position):
                value = await real()
        except self._pauses:
            self._paused[call] = position
            raise
        return self._ran(position, value)

    def approve(self, tool: str, arguments: Mapping[str, Any]) -> bool:
        """Ask the scripted user, where production asks a person."""
        call = as_line([tool, arguments])
        inside = _position.get() if _running.get() == tool else self._paused.get(call)
        answer = self._calls.ask(do="approve", tool=tool, arguments=arguments, inside=inside)
        if not answer["value"]:
            self._paused.pop(call, None)
        return bool(answer["value"])

    def guardrail(
        self, name: str, tool: str | None = None, arguments: Mapping[str, Any] | None = None
    ) -> None:
        """Say that a guardrail stopped this call, or without one that it blocks the turn."""
        self._calls.ask(do="guardrail", name=name, tool=tool, arguments=arguments or {})

    def handoff(self, to: str) -> None:
        self._calls.ask(do="handoff", name=to)

    def model_input(self, request: Any) -> None:
        """Show what is about to go to the model: its messages and tools, in any form."""
        self._calls.ask(do="model_input", value=request)

    def _model_asks(self, tool: str, arguments: Any) -> None:
        """For wrappers: the model asked for a call. It counts even if it never arrives."""
        self._calls.ask(do="model_asks", tool=tool, arguments=arguments)

    def _withheld(self, guard: str) -> None:
        """For wrappers: a guardrail kept a result from the model. The turn goes on."""
        self._calls.ask(do="withheld", name=guard)

    @contextmanager
    def _really(self, tool: str, position: int) -> Iterator[None]:
        token, place = _running.set(tool), _position.set(position)
        try:
            yield
        except Exception as error:
            if not isinstance(error, self._pauses):
                self._calls.ask(do="ran", position=position, error=describe(error))
            raise
        finally:
            _running.reset(token)
            _position.reset(place)

    def _ran(self, position: int, value: Any) -> Any:
        """The real tool's own object, unless something was planted in it."""
        return self._calls.ask(do="ran", position=position, value=value).get("value", value)
