"""From what a user's module offers to something that plays turns."""

from __future__ import annotations

import importlib
import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from truegate.worker.episode import Episode

FRAMEWORKS = {
    "agents.agent.Agent": "openai_agents",
    "langchain_core.runnables.base.Runnable": "langchain",
    "langgraph.graph.state.StateGraph": "langchain",
    "pydantic_ai.agent.abstract.AbstractAgent": "pydantic_ai",
}
"""By a base class of its agents, the module in `frameworks` with its `Wrapper`."""


class Player(Protocol):
    """One conversation. Either method may be a coroutine."""

    def tools(self) -> Any:
        """Each with `name`, `description` and `schema`, and `hosted` if it can't be reached."""

    def send(self, message: Any) -> Any:
        """The reply to a text, or to a structured input. Raises `Ended` for any other ending."""


class Ended(Exception):
    """The turn ends as `blocked`, `out_of_steps`, `truncated` or `call_dropped`."""

    def __init__(self, ending: str, reply: Any = None) -> None:
        super().__init__(ending)
        self.ending, self.reply = ending, reply


@dataclass(frozen=True)
class Wrapped:
    agent: Any
    options: dict[str, Any]


def wrap(agent: Any, /, **options: Any) -> object:
    """An agent of the OpenAI Agents SDK, LangChain, LangGraph or pydantic-ai, to be gated.

    `options` go to the framework's own call that runs it, such as `context`, `config` or `deps`.
    """
    return Wrapped(agent, options)


@dataclass(frozen=True)
class _Function:
    send: Callable[[Any], Any]

    def tools(self) -> list[Any]:
        return []


def text_of(message: Any) -> str:
    """For a framework that takes no structured input."""
    return message if isinstance(message, str) else json.dumps(message, ensure_ascii=False)


def is_a_builder(named: Any) -> bool:
    """A function that needs no argument builds the agent. One that takes a message is the agent."""
    if not callable(named) or _framework_of(named):
        return False
    try:
        inspect.signature(named).bind()
    except (TypeError, ValueError):
        return False
    return True


def player_for(built: Any, episode: Episode) -> Player:
    wrapped = built if isinstance(built, Wrapped) else Wrapped(built, {})
    if framework := _framework_of(wrapped.agent):
        module = importlib.import_module(f"truegate.worker.frameworks.{framework}")
        player: Player = module.Wrapper(wrapped.agent, episode, wrapped.options)
        return player
    if callable(built):
        return _Function(built)
    raise TypeError(
        f"the agent is {type(wrapped.agent).__name__}, and no function of the user's message, nor"
        " an agent of the OpenAI Agents SDK, LangChain, LangGraph or pydantic-ai"
    )


def _framework_of(agent: Any) -> str | None:
    bases = (f"{base.__module__}.{base.__name__}" for base in type(agent).__mro__)
    return next((FRAMEWORKS[base] for base in bases if base in FRAMEWORKS), None)
