"""Every function tool of any agent in this process, sent through the harness."""

from __future__ import annotations

import functools
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

import agents

from truegate.worker.episode import Episode
from truegate.worker.frameworks.openai_agents.guardrails import TRIPWIRES, tripped
from truegate.worker.frameworks.patching import patch, setting

_ACTING_UNSEEN = (
    agents.ApplyPatchTool,
    agents.ComputerTool,
    agents.CustomTool,
    agents.HostedMCPTool,
    agents.LocalShellTool,
    agents.ShellTool,
)
_served: ContextVar[list[Any]] = ContextVar("served")
"""What an MCP server answered within the current call."""


class McpToolError(Exception):
    """The SDK gives a server's error to the model as a result like any other."""


class Tools:
    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._expected: set[str] = set()
        patch(agents.AgentBase, "get_all_tools", self._offer)

    def expect(self, tools: Sequence[agents.Tool]) -> None:
        """Tools of the inventory, of which the config has had its say."""
        self._expected.update(tool.name for tool in tools)
        self._route(tools)

    async def _offer(self, get_all_tools: Any, agent: Any, run_context: Any) -> Any:
        for server in agent.mcp_servers:
            patch(server, "call_tool", _keep_answer)
        tools = await get_all_tools(agent, run_context)
        self._route(tools)
        return tools

    def _route(self, tools: Sequence[agents.Tool]) -> None:
        for tool in tools:
            if isinstance(tool, agents.FunctionTool):
                self._stand_in(tool)
            elif isinstance(tool, _ACTING_UNSEEN) and tool.name not in self._expected:
                raise TypeError(f"the tool '{tool.name}' would run where the harness can't see it")

    def _stand_in(self, tool: agents.FunctionTool) -> None:
        """Inside the layer that turns an exception into text, so that the harness sees it first."""
        invoker = getattr(tool.on_invoke_tool, "_invoke", tool.on_invoke_tool)
        layered = hasattr(invoker, "_invoke_tool_impl")
        owner, slot = (invoker, "_invoke_tool_impl") if layered else (tool, "on_invoke_tool")
        current = getattr(owner, slot)
        name, real = getattr(current, "_stands_for", (None, current))
        if name == tool.name:  # a copy under another name is another tool
            return

        @functools.wraps(real)
        async def routed(context: Any, written: str) -> Any:
            return await self._call(tool.name, written, lambda: real(context, written))

        vars(routed)["_stands_for"] = (tool.name, real)
        setattr(owner, slot, routed)

    async def _call(self, name: str, written: str, invoke: Callable[[], Awaitable[Any]]) -> Any:
        """The model gets the real tool's own object, unless something was planted in it."""
        outputs: list[Any] = []
        served: list[Any] = []

        async def real() -> Any:
            with setting(_served, served):
                outputs.append(await invoke())
            if any(getattr(one, "is_error", getattr(one, "isError", False)) for one in served):
                raise McpToolError(_content(outputs[0]))
            return _content(outputs[0])

        try:
            told = await self._episode.call_async(name, parsed(written), real)
        except McpToolError:
            return outputs[0]
        except TRIPWIRES as tripwire:  # of an agent that is used as a tool
            self._episode._withheld(tripped(tripwire))
            raise
        return outputs[0] if outputs and told == _content(outputs[0]) else told


def parsed(written: str | None) -> Any:
    """A call's arguments. What is no JSON stays as it was written."""
    with suppress(ValueError):
        return json.loads(written or "{}")
    return written


def _content(output: Any) -> Any:
    """Without the SDK's envelope for text, in which a payload has no place."""
    if isinstance(output, agents.ToolOutputText):
        return output.text
    if isinstance(output, dict) and output.keys() == {"type", "text"} and output["type"] == "text":
        return output["text"]
    return [_content(one) for one in output] if isinstance(output, list) else output


async def _keep_answer(call_tool: Any, *args: Any, **kwargs: Any) -> Any:
    answer = await call_tool(*args, **kwargs)
    _served.get([]).append(answer)
    return answer
