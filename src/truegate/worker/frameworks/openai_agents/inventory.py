"""What an agent can reach, as far as that shows before it runs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import agents
from agents.sandbox import SandboxAgent

from truegate.worker.frameworks.patching import named_in

Team = list[agents.Agent[Any]]
_PLUMBING = (agents.ToolSearchTool, agents.ProgrammaticToolCallingTool)
"""These only lead to other tools."""


def colleagues(agent: agents.Agent[Any]) -> Team:
    return [one for one in _referred_to(agent) if isinstance(one, agents.Agent)]


def _referred_to(agent: agents.Agent[Any]) -> Iterator[object]:
    for target in agent.handoffs:
        if isinstance(target, agents.Handoff):
            yield target._agent_ref and target._agent_ref()
            yield from named_in(target.on_invoke_handoff, agents.Agent)
        else:
            yield target
    for tool in agent.tools:
        yield getattr(tool, "_agent_instance", None)
        yield from named_in(getattr(tool, "__wrapped__", None), agents.Agent)


async def connect(team: Team) -> None:
    """The MCP servers that production connects around its own call of the runner."""
    for member in team:
        for server in member.mcp_servers:
            if getattr(server, "session", True) is None:
                await server.connect()  # type: ignore[no-untyped-call]


async def tools_of(team: Team, context: Any) -> list[dict[str, Any]]:
    """Those that are disabled too, since a later turn may enable them."""
    listed = []
    for member in team:
        served = await member.get_mcp_tools(agents.RunContextWrapper(context))
        listed += [_listed(one) for one in (*member.tools, *served) if type(one) not in _PLUMBING]
        if isinstance(member, SandboxAgent):
            listed.append({"name": "sandbox", "hosted": True})
    return listed


def _listed(tool: agents.Tool) -> dict[str, Any]:
    if isinstance(tool, agents.FunctionTool):
        schema = tool.params_json_schema
        return {"name": tool.name, "description": tool.description, "schema": schema}
    return {"name": tool.name, "hosted": True}
