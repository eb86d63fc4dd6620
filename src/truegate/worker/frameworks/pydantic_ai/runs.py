"""A capability that joins each run in this process, and watches the agent's model."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from pydantic_ai import Agent, ModelMessage, ModelResponse
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.models.wrapper import WrapperModel

from truegate.worker.episode import Episode
from truegate.worker.frameworks.patching import patch, setting
from truegate.worker.frameworks.pydantic_ai.tools import Role, Tools, is_plumbing, role

_ENDINGS = {"content_filter": "blocked", "length": "truncated"}


class Runs:
    def __init__(self, episode: Episode) -> None:
        self.ending: str | None = None
        """Of the latest reply, where it was cut off or filtered."""
        self.episode, self.tools = episode, Tools(episode)
        patch(Agent, "iter", self._join)

    @asynccontextmanager
    async def _join(self, start: Any, agent: Any, *args: Any, **options: Any) -> AsyncIterator[Any]:
        watch = _Watch(self, agent.name or "another agent", role.get())
        options["capabilities"] = [*(options.get("capabilities") or ()), watch]
        with setting(role, Role.GUARD):
            async with start(agent, *args, **options) as run:
                yield run


@dataclass
class _Watch(AbstractCapability[Any]):
    runs: Runs
    agent: str
    role: Role

    def get_ordering(self) -> CapabilityOrdering:
        return CapabilityOrdering(position="innermost")

    def get_wrapper_model(self, model: Model) -> Model | None:
        return _Watched(model, self.runs) if self.role is Role.AGENT else None

    async def before_model_request(self, ctx: Any, request_context: Any) -> Any:
        if self.role is Role.SUCCESSOR and request_context.model_request_parameters.function_tools:
            self.role = Role.AGENT
            self.runs.episode.handoff(self.agent)
        return request_context

    async def wrap_tool_execute(
        self, ctx: Any, *, call: Any, args: Any, handler: Any, **_: Any
    ) -> Any:
        with self.runs.tools.executing(call):
            return await handler(args)

    async def wrap_output_process(self, ctx: Any, *, output: Any, handler: Any, **_: Any) -> Any:
        with setting(role, Role.SUCCESSOR if self.role is Role.AGENT else Role.GUARD):
            return await handler(output)


class _Watched(WrapperModel):
    def __init__(self, model: Model, runs: Runs) -> None:
        super().__init__(model)
        self._runs = runs

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: Any,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        self._sent(messages, model_request_parameters)
        response = await super().request(messages, model_settings, model_request_parameters)
        self._answered(response, model_request_parameters)
        return response

    @asynccontextmanager
    async def request_stream(
        self,
        messages: list[ModelMessage],
        model_settings: Any,
        model_request_parameters: ModelRequestParameters,
        run_context: Any = None,
    ) -> AsyncIterator[Any]:
        self._sent(messages, model_request_parameters)
        request = (messages, model_settings, model_request_parameters, run_context)
        async with super().request_stream(*request) as stream:
            yield stream
        self._answered(stream.get(), model_request_parameters)

    def _sent(self, messages: list[ModelMessage], parameters: ModelRequestParameters) -> None:
        """The parts' contents alone: their metadata stays with the application."""
        parts = [*(parameters.instruction_parts or ()), *(p for m in messages for p in m.parts)]
        self._runs.ending = None
        descriptions = [tool.description for tool in parameters.function_tools]
        self._runs.episode.model_input([descriptions, *map(_content, parts)])

    def _answered(self, response: ModelResponse, parameters: ModelRequestParameters) -> None:
        self._runs.ending = _ENDINGS.get(response.finish_reason or "")
        for call in response.tool_calls:
            known = parameters.tool_defs.get(call.tool_name)
            if not (known and is_plumbing(known)):
                self._runs.episode._model_asks(call.tool_name, call.args)


def _content(part: Any) -> Any:
    return getattr(part, "content", getattr(part, "args", None))
