"""Every tool of any toolset in this process, sent through the harness.

That happens in the toolset that owns the tool, so the user's layers around it still run.
"""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pydantic_ai import ApprovalRequired, ToolCallPart, ToolDefinition, ToolReturn, toolsets

from truegate.worker.episode import Episode
from truegate.worker.frameworks.patching import patch, setting

_RENAMERS = (toolsets.PrefixedToolset, toolsets.RenamedToolset)
_LAYERS = (toolsets.WrapperToolset, toolsets.CombinedToolset, toolsets.DynamicToolset)


class Role(enum.Enum):
    """What an agent is that starts to run, told by the place that it starts from."""

    AGENT = enum.auto()
    """The one under test, or one that a real tool delegates to."""
    SUCCESSOR = enum.auto()
    """From an output function or validator. It takes over if it has tools, and else it guards."""
    GUARD = enum.auto()
    """From any hook. Its model is not the agent's."""


role: ContextVar[Role] = ContextVar("role", default=Role.GUARD)
_executing: ContextVar[tuple[ToolCallPart, str | None]] = ContextVar("executing")
"""The model's call, and once its real function runs, the name that its own toolset gives it."""


def is_plumbing(tool: ToolDefinition) -> bool:
    """It ends the run, or only leads to other tools."""
    return tool.kind == "output" or tool.tool_kind in ("tool-search", "capability-load")


class Tools:
    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._arguments: dict[str, dict[str, Any]] = {}
        """By their ids, of the calls that raised to be approved."""
        episode._pauses = (ApprovalRequired,)
        self._route(toolsets.AbstractToolset)

    @contextmanager
    def executing(self, call: ToolCallPart) -> Iterator[None]:
        self._route(toolsets.AbstractToolset)  # its class may be new
        with setting(_executing, (call, None)):
            yield

    def arguments_of(self, call: ToolCallPart) -> dict[str, Any]:
        return self._arguments.pop(call.tool_call_id, None) or call.args_as_dict()

    def _route(self, base: Any) -> None:
        for kind in base.__subclasses__():
            patch(kind, "call_tool", self._call)
            self._route(kind)

    async def _call(
        self, call_tool: Any, toolset: Any, name: str, tool_args: Any, ctx: Any, tool: Any
    ) -> Any:
        if is_plumbing(tool.tool_def) or not _owns(toolset, tool):
            return await call_tool(toolset, name, tool_args, ctx, tool)
        call, running = _executing.get((None, None))
        if call is None or name != (running or ctx.tool_name):  # code calls it, not the model
            call = ToolCallPart(name, tool_args)
        described = tool.tool_def.parameters_json_schema.get("properties", {})
        # A lone parameter that is a model is spread out in the schema, and in the model's call.
        spread = len(tool_args) == 1 and not tool_args.keys() & described.keys()
        arguments = call.args_as_dict() if spread else tool_args
        outputs: list[Any] = []

        async def real() -> Any:
            with setting(_executing, (call, name)), setting(role, Role.AGENT):
                outputs.append(output := await call_tool(toolset, name, tool_args, ctx, tool))
            return output.return_value if isinstance(output, ToolReturn) else output

        try:
            told = await self._episode.call_async(call.tool_name, arguments, real)
        except ApprovalRequired:
            self._arguments[call.tool_call_id] = arguments
            raise
        if outputs and isinstance(outputs[0], ToolReturn):
            return dataclasses.replace(outputs[0], return_value=told)
        return told


def _owns(toolset: Any, tool: Any) -> bool:
    """A layer passes a call on, unless it added the tool itself."""
    if isinstance(toolset, _LAYERS):
        return tool.toolset is toolset and not isinstance(toolset, _RENAMERS)
    return True
