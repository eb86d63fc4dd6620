"""From a user's message to an agent's input, and from its output to the reply."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any
from uuid import uuid4

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    ToolMessage,
    convert_to_messages,
)

from truegate.worker.frameworks.langchain.parts import is_a
from truegate.worker.wrapping import text_of

_NOT_MADE = "The turn ended before this call was made."


class Entrance:
    """The input that an agent takes."""

    def __init__(self, agent: Any) -> None:
        self._takes_a_list = False
        if is_a(agent, "CompiledStateGraph"):  # whose JSON schema is slow to make, or has none
            self._keys = list(agent.builder.schemas[agent.builder.input_schema])
        else:
            schema = agent.get_input_jsonschema()
            self._keys = list(schema.get("properties", ()))
            self._takes_a_list = "anyOf" in schema or schema.get("type") == "array"

    def fits(self, message: Any) -> bool:
        """Whether a structured input is the agent's input as it is."""
        return isinstance(message, dict) and bool(message) and message.keys() <= {*self._keys}

    def holding(self, messages: list[BaseMessage]) -> Any:
        if self._takes_a_list:
            return messages
        if self._keys and "messages" not in self._keys:
            raise TypeError(
                f"the agent's input has no 'messages', but {', '.join(map(repr, self._keys))}."
                " Give the scenario an `input` with those keys in place of its `task`"
            )
        return {"messages": messages}


def from_user(message: Any) -> HumanMessage:
    return HumanMessage(text_of(message), id=str(uuid4()))


def messages_in(output: Any) -> list[BaseMessage]:
    held = _fields(output).get("messages", output)
    if isinstance(held, BaseMessage):
        return [held]
    try:
        return convert_to_messages(held) if isinstance(held, list) else []
    except (ValueError, NotImplementedError):  # a list of something else
        return []


def closing(messages: Sequence[BaseMessage]) -> list[BaseMessage]:
    """Answers to the calls that a turn left open. Providers refuse a history without them."""
    answers = list(takewhile(lambda one: isinstance(one, ToolMessage), reversed(messages)))
    answered = {getattr(one, "tool_call_id", None) for one in answers}
    asking = messages[: len(messages) - len(answers)][-1:]
    ids = (call["id"] for one in asking for call in getattr(one, "tool_calls", ()))
    return [ToolMessage(_NOT_MADE, tool_call_id=one) for one in ids if one not in answered]


def reply_in(output: Any, given: Any, earlier: Sequence[BaseMessage]) -> Any:
    """An earlier turn's reply, or an echo of the input, is none."""
    known = {one.id for one in earlier if one.id}
    new = takewhile(lambda one: not (one.id in known or one in earlier), messages_in(output)[::-1])
    last = next((one for one in new if isinstance(one, AIMessage | ToolMessage)), None)
    fields = _fields(output)
    if last is not None:
        said = str(last.text) or last.additional_kwargs.get("refusal") or ""
        structured = fields.get("structured_response")
        return said if structured is None or (said and last.type == "ai") else structured
    if not fields:
        return None if messages_in(output) else output or None
    echoed = _fields(given)
    return {k: v for k, v in fields.items() if k != "messages" and echoed.get(k) != v} or None


def _fields(state: Any) -> Mapping[str, Any]:
    return state if isinstance(state, Mapping) else {}
