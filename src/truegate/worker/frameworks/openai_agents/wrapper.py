"""A conversation with an agent of the OpenAI Agents SDK."""

from __future__ import annotations

import asyncio
import functools
from typing import Any

import agents
from agents.tracing import processors

from truegate.worker.episode import Episode
from truegate.worker.frameworks.openai_agents import inventory
from truegate.worker.frameworks.openai_agents.guardrails import TRIPWIRES, Guardrails, tripped
from truegate.worker.frameworks.openai_agents.models import Models
from truegate.worker.frameworks.openai_agents.tools import Tools, parsed
from truegate.worker.frameworks.patching import patch, team_of
from truegate.worker.wrapping import Ended, text_of


class Wrapper:
    def __init__(self, agent: agents.Agent[Any], episode: Episode, options: dict[str, Any]) -> None:
        self._agent, self._episode = agent, episode
        self._history: list[Any] = []
        self._team = team_of(agent, inventory.colleagues)
        self._models, tools = _take_over(episode)
        for member in self._team:
            tools.expect(member.tools)
        self._options = {**options, "hooks": self._hooks(options.get("hooks"))}
        if "max_turns" in (handlers := dict(options.get("error_handlers") or {})):
            handlers["max_turns"] = functools.partial(self._ran_out, handlers["max_turns"])
            self._options["error_handlers"] = handlers
        # Here, since a turn waits for the tasks that it began, and a connection's never end.
        asyncio.get_event_loop().run_until_complete(inventory.connect(self._team))

    async def tools(self) -> list[dict[str, Any]]:
        return await inventory.tools_of(self._team, self._options.get("context"))

    async def send(self, message: Any) -> Any:
        """A turn that raises leaves the history as it was, as it does for the SDK's users."""
        self._models.ending = None
        try:
            result = await self._run(
                [*self._history, {"role": "user", "content": text_of(message)}]
            )
        except TRIPWIRES as tripwire:
            self._episode.guardrail(tripped(tripwire))
            raise Ended("blocked") from None
        except agents.MaxTurnsExceeded:
            raise Ended("out_of_steps") from None
        except (agents.ModelBehaviorError, agents.ModelRefusalError) as error:
            if self._models.ending:
                raise Ended(self._models.ending) from None
            if isinstance(error, agents.ModelRefusalError):
                return error.refusal
            raise
        self._agent = result.last_agent
        if self._options.get("session") is None and not self._options.get("conversation_id"):
            self._history = result.to_input_list()
        if self._models.ending:
            raise Ended(self._models.ending, result.final_output)
        return result.final_output

    async def _run(self, items: list[Any]) -> agents.RunResult:
        result = await agents.Runner.run(self._agent, items, **self._options)
        while result.interruptions:
            state = result.to_state()
            for asked in result.interruptions:
                granted = self._episode.approve(str(asked.name), parsed(asked.arguments))
                (state.approve if granted else state.reject)(asked)
            result = await agents.Runner.run(self._agent, state, **self._options)
        return result

    def _hooks(self, theirs: Any) -> Any:
        hooks: Any = agents.RunHooks()
        for name in dir(hooks) if theirs is not None else ():
            if name.startswith("on_"):
                setattr(hooks, name, getattr(theirs, name))
        patch(hooks, "on_handoff", self._hand_off)
        return hooks

    def _hand_off(self, theirs: Any, context: Any, from_agent: Any, to_agent: Any) -> Any:
        self._episode.handoff(to_agent.name)
        return theirs(context, from_agent, to_agent)

    def _ran_out(self, handler: Any, details: Any) -> Any:
        """The steps ran out, however well the user's handler words that."""
        self._models.ending = "out_of_steps"
        return handler(details)


@functools.cache
def _take_over(episode: Episode) -> tuple[Models, Tools]:
    """Once for all conversations."""
    _export_no_traces()
    Guardrails(episode)
    return Models(episode), Tools(episode)


def _export_no_traces() -> None:
    """Processors that the user added go on working."""
    if processors._global_processor is None:  # whose HTTP client would cost a third of an episode
        stand_in = processors.BatchTraceProcessor(processors.ConsoleSpanExporter())
        processors._global_processor = stand_in
    for event in ("on_trace_start", "on_span_end"):
        setattr(processors.default_processor(), event, lambda _: None)
