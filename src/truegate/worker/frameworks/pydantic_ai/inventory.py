"""What an agent can reach, as far as that shows before its model is asked."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic_ai import FunctionToolset, Tool
from pydantic_ai.agent import AbstractAgent
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering

from truegate.worker.frameworks.patching import named_in, team_of
from truegate.worker.frameworks.pydantic_ai.tools import is_plumbing


class _Enough(Exception):
    pass


@dataclass
class _FirstRequest(AbstractCapability[Any]):
    """Ends a run before its first request is sent, when all its toolsets have been asked."""

    seen: list[Any] = field(default_factory=list)

    def get_ordering(self) -> CapabilityOrdering:
        return CapabilityOrdering(position="outermost")

    async def wrap_model_request(self, ctx: Any, *, request_context: Any, handler: Any) -> Any:
        self.seen.append(request_context.model_request_parameters)
        raise _Enough


async def tools_of(agent: AbstractAgent[Any, Any], options: dict[str, Any]) -> list[dict[str, Any]]:
    """With those that `prepare` hides at first, and those of the agents that it delegates to."""
    first = _FirstRequest()
    capabilities = [first, *(options.get("capabilities") or ())]
    with suppress(_Enough):
        await agent.run("Hello.", **{**options, "capabilities": capabilities})
    offered = [tool for request in first.seen for tool in request.function_tools]
    native = [tool.kind for request in first.seen for tool in request.native_tools]
    team = team_of(agent, _colleagues)
    declared = [tool.tool_def for member in team for tool in _functions(member)]
    return [
        {
            "name": one.name,
            "description": one.description or "",
            "schema": one.parameters_json_schema,
        }
        for one in (*declared, *offered)
        if not is_plumbing(one)
    ] + [{"name": kind, "hosted": True} for kind in native if kind != "tool_search"]


def _colleagues(agent: AbstractAgent[Any, Any]) -> Iterator[AbstractAgent[Any, Any]]:
    for function in (*(tool.function for tool in _functions(agent)), *_outputs(agent.output_type)):
        yield from named_in(function, AbstractAgent)  # type: ignore[type-abstract]


def _functions(agent: AbstractAgent[Any, Any]) -> Iterator[Tool[Any]]:
    for toolset in agent.toolsets:
        if isinstance(toolset, FunctionToolset):
            yield from toolset.tools.values()


def _outputs(spec: Any) -> Iterator[Any]:
    for one in spec if isinstance(spec, list | tuple) else [spec]:
        yield getattr(one, "output", None) or getattr(one, "output_function", one)
