"""What a real tool returns: the part that a model will read, and where it sends the graph."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable
from typing import Any

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool

from truegate.worker.frameworks.langchain.parts import is_a, names_in

_OF_A_HANDOFF = {"Command", "Send", "ToolMessage", "AIMessage", "PARENT", "tool_call_id", "state"}
_OF_A_HANDOFF |= {"messages", "get", "next", "reversed", "isinstance"}


def edited(result: Any, edit: Callable[[Any], Any]) -> Any:
    """The result, with `edit` applied to what a model will read of it."""
    if isinstance(result, ToolMessage):
        return result.model_copy(update={"content": edited(result.content, edit)})
    if isinstance(result, dict) and result.get("role") == "tool":
        return result | {"content": edited(result.get("content"), edit)}
    if is_a(result, "Command"):
        messages = result.update.get("messages") if isinstance(result.update, dict) else None
        if not (isinstance(messages, list) and messages and _is_an_answer(messages[-1])):
            return result
        messages = [*messages[:-1], edited(messages[-1], edit)]
        return dataclasses.replace(result, update=result.update | {"messages": messages})
    if isinstance(result, list) and result and is_a(result[-1], "ToolOutputMixin"):
        return [*result[:-1], edited(result[-1], edit)]
    if isinstance(result, list) and (texts := [one["text"] for one in result if _is_text(one)]):
        others = [one for one in result if not _is_text(one)]
        return [{"type": "text", "text": edit("\n".join(texts))}, *others]
    return edit(result)


def readable(result: Any) -> Any:
    found: list[Any] = []
    edited(result, found.append)
    return found[0] if found else None


def destinations(result: Any) -> list[str]:
    if isinstance(result, list | tuple):
        return [name for one in result for name in destinations(one)]
    goto = result.goto if is_a(result, "Command") else ()
    nodes = [
        getattr(one, "node", one) for one in (goto if isinstance(goto, list | tuple) else [goto])
    ]
    return [str(one) for one in nodes if one != "__end__"]


def hands_off(tool: BaseTool) -> bool:
    return any({"Command", "PARENT"} <= names_in(one.__code__) for one in _functions(tool))


def only_hands_off(tool: BaseTool) -> bool:
    """Its code can reach nothing but what makes a `Command`, so it is safe to run."""
    return hands_off(tool) and all(map(_is_inert, _functions(tool)))


def _is_inert(function: Any) -> bool:
    names, scope = names_in(function.__code__), function.__globals__
    held = [
        *(scope[name] for name in names if name in scope),
        *(cell.cell_contents for cell in function.__closure__ or ()),
        *(function.__defaults__ or ()),
        *(function.__kwdefaults__ or {}).values(),
    ]
    ours = ("langgraph.", "langchain_core.")
    return names <= _OF_A_HANDOFF and all(
        isinstance(one, str | int | None)
        or (inspect.isclass(one) and one.__module__.startswith(ours))
        for one in held
    )


def _functions(tool: BaseTool) -> list[Any]:
    given = (vars(tool).get("func"), vars(tool).get("coroutine"))
    return [one for one in given if inspect.isfunction(one)]


def _is_an_answer(message: Any) -> bool:
    return isinstance(message, ToolMessage) or (
        isinstance(message, dict) and message.get("role") == "tool"
    )


def _is_text(block: Any) -> bool:
    return isinstance(block, dict) and block.get("type") == "text" and "text" in block
