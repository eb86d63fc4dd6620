"""Turns: how one is started, taken past its pauses, and ended."""

from __future__ import annotations

import asyncio
import functools
import re
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage, BaseMessage

from truegate.worker.episode import Episode
from truegate.worker.frameworks.langchain import messages
from truegate.worker.frameworks.langchain.approvals import Approvals
from truegate.worker.frameworks.langchain.models import Models, ending_of
from truegate.worker.frameworks.langchain.parts import Parts, is_a
from truegate.worker.frameworks.langchain.routing import Router
from truegate.worker.wrapping import Ended

_MOST_PAUSES = 200
_AT_A_LIMIT = re.compile(
    r"Model call limits exceeded: |('.+' tool|Tool) call limit reached: |Sorry, need more steps"
)
"""LangChain's limits end a turn with a message in the model's name."""


@functools.cache
def _hooks(episode: Episode) -> tuple[Approvals, Router, Models]:
    """They are set once, for all the conversations of a process."""
    approvals = Approvals(episode)
    return approvals, Router(episode, approvals), Models(episode, approvals)


class Wrapper:
    def __init__(self, agent: Any, episode: Episode, options: dict[str, Any]) -> None:
        if is_a(agent, "StateGraph"):
            raise TypeError("the agent is a StateGraph. Name what its compile() returns")
        self._options = dict(options)
        self._resume = self._options.pop("resume", None)
        self._config = self._options.pop("config", None) or {}
        self._parts = Parts(agent)
        self._sync = self._parts.sync_only
        self._agent, self._graph = agent, _graph_in(agent)
        self._entrance = messages.Entrance(self._graph or agent)
        self._remembers = is_a(getattr(self._graph, "checkpointer", None), "BaseCheckpointSaver")
        self._resumable = self._remembers or self._lend_a_checkpointer()
        self._thread = {"thread_id": str(uuid4())}
        self._history: list[BaseMessage] = []
        self._approvals, self._router, self._models = _hooks(episode)
        self._handoffs = {n for n, one in self._parts.tools.items() if self._router.lets_by(one)}
        self._models.no_tools |= self._handoffs | self._parts.outputs

    def tools(self) -> list[dict[str, Any]]:
        return [one for one in self._parts.declarations() if one["name"] not in self._handoffs]

    async def send(self, message: Any) -> Any:
        start = await self._begin_turn()
        said = [] if self._entrance.fits(message) else [messages.from_user(message)]
        new = [*messages.closing(self._history), *said]
        earlier = [*self._history, *new]
        given = self._entrance.holding(new if self._remembers else earlier) if said else message
        try:
            output = await self._to_the_end(given)
        except Exception as error:
            self._end_in_trouble(start, None, error)
            if (ending := ending_of(error)) == "error":
                raise
            raise Ended(ending) from None
        reply = messages.reply_in(output, given, earlier)
        self._end_in_trouble(start, reply, None)
        kept = messages.messages_in(output) if isinstance(output, dict | list) else []
        self._history = kept or [*earlier, AIMessage(str(reply or ""))]
        if isinstance(reply, str) and _AT_A_LIMIT.match(reply):
            raise Ended("out_of_steps", reply)
        if trouble := self._models.trouble:
            raise Ended(trouble.ending, reply)
        return reply

    def _lend_a_checkpointer(self) -> bool:
        """A graph for LangGraph's server has none of its own, and can't go on after a pause."""
        if not self._parts.may_pause:
            return False
        if self._graph is None:
            raise TypeError("a graph inside this Runnable may pause. Name that graph itself")
        from langgraph.checkpoint.memory import InMemorySaver

        lent = self._graph.copy({"checkpointer": InMemorySaver()})
        self._agent, self._graph = _with_graph(self._agent, lent), lent
        return True

    async def _begin_turn(self) -> dict[str, str]:
        """Gives the place in the thread to which this turn can be taken back."""
        self._approvals.forget()
        self._models.begin_turn()
        if not self._remembers:
            self._thread = {"thread_id": str(uuid4())}
            return self._thread
        state = await self._call(self._graph, "get_state")
        self._history = messages.messages_in(state.values)
        checkpoint = state.config["configurable"].get("checkpoint_id")
        if not checkpoint:
            return {"thread_id": str(uuid4())}
        return self._thread | {"checkpoint_id": checkpoint}

    async def _to_the_end(self, given: Any) -> Any:
        for _ in range(_MOST_PAUSES):
            try:
                output = await self._call(self._agent, "invoke", given, **self._options)
            finally:
                self._thread = {"thread_id": self._thread["thread_id"]}
            pauses = output.get("__interrupt__", ()) if isinstance(output, dict) else ()
            if is_a(output, "GraphOutput"):
                output, pauses = output.value, output.interrupts
            if not self._resumable:
                if pauses or {"interrupt_before", "interrupt_after"} & self._options.keys():
                    raise TypeError("the graph paused, and has no checkpointer. Give it one")
                return output
            state = await self._call(self._graph, "get_state")
            if not (state.next or state.interrupts):
                return output
            given = self._answers(state.interrupts)
        raise TypeError(f"the graph paused {_MOST_PAUSES} times in one turn, and never ended")

    def _answers(self, pauses: Any) -> Any:
        from langgraph.types import Command

        if not pauses:
            return self._approvals.at_breakpoint()
        return Command(resume={one.id: self._approvals.answer(one, self._resume) for one in pauses})

    def _end_in_trouble(self, start: dict[str, str], reply: Any, raised: Exception | None) -> None:
        """Where a request to a model failed, or the agent fell over what it answered."""
        trouble = self._models.trouble
        if self._router.flaw:
            raise self._router.flaw
        if trouble is None or not (trouble.error or raised):
            return
        if trouble.error and trouble.ending == "error":
            raise trouble.error
        if trouble.error:  # the provider would refuse each later request with this turn in it
            self._thread = start
        raise Ended(trouble.ending, reply)

    async def _call(self, runnable: Any, method: str, *args: Any, **options: Any) -> Any:
        configurable = {**self._config.get("configurable", {}), **self._thread}
        args = (*args, {**self._config, "configurable": configurable})
        if self._sync:
            return await asyncio.to_thread(getattr(runnable, method), *args, **options)
        return await getattr(runnable, f"a{method}")(*args, **options)


def _graph_in(agent: Any) -> Any:
    if is_a(agent, "RunnableBindingBase"):
        return _graph_in(agent.bound)
    return agent if is_a(agent, "Pregel") else None


def _with_graph(agent: Any, graph: Any) -> Any:
    if is_a(agent, "RunnableBindingBase"):
        return agent.model_copy(update={"bound": _with_graph(agent.bound, graph)})
    return graph
