"""What each model is sent, which calls it asks for, and how its reply ends."""

from __future__ import annotations

import re
from collections.abc import AsyncIterator
from typing import Any

import agents
from agents.run_internal import run_loop

from truegate.worker.episode import Episode
from truegate.worker.frameworks.openai_agents.guardrails import guarding
from truegate.worker.frameworks.patching import patch

_ENDINGS = {"content_filter": "blocked", "length": "truncated", "max_output_tokens": "truncated"}
_INCOMPLETE = re.compile(r"incomplete_details=.*reason='(\w+)'")
"""Where the SDK's error keeps the finish reason of the Responses API."""


class Models:
    """The public hooks won't do: they miss a reply with an unknown tool, and any finish reason."""

    def __init__(self, episode: Episode) -> None:
        self.ending: str | None = None
        """Of the latest reply, where it was cut off or filtered."""
        self._episode = episode
        patch(run_loop, "get_model", self._watch)

    def _watch(self, get_model: Any, *args: Any, **kwargs: Any) -> Any:
        model = get_model(*args, **kwargs)
        patch(model, "get_response", self._respond)
        patch(model, "stream_response", self._stream)
        for kind in (agents.OpenAIChatCompletionsModel, type(model)):
            if hasattr(kind, "_fetch_response"):
                patch(kind, "_fetch_response", self._fetch)
        return model

    async def _respond(self, get_response: Any, *args: Any, **request: Any) -> Any:
        if args or guarding.get():  # the runner names each argument
            return await get_response(*args, **request)
        self._sent(request["system_instructions"], request["input"], request["tools"])
        try:
            response = await get_response(**request)
        except agents.ModelBehaviorError as error:
            if found := _INCOMPLETE.search(error.message):
                self.ending = _ENDINGS.get(found[1])
            raise
        self._answered(response.output, request["handoffs"])
        return response

    async def _stream(self, stream_response: Any, *args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        """An agent that is used as a tool may stream."""
        instructions, items, _, tools, _, handoffs, *_ = args
        if watched := not guarding.get():
            self._sent(instructions, items, tools)
        async for event in stream_response(*args, **kwargs):
            if watched and event.type == "response.completed":
                self._answered(event.response.output, handoffs)
            yield event

    async def _fetch(self, fetch_response: Any, *args: Any, **kwargs: Any) -> Any:
        response = await fetch_response(*args, **kwargs)
        if (choices := getattr(response, "choices", None)) and not guarding.get():
            self.ending = _ENDINGS.get(str(choices[0].finish_reason).partition(":")[0])
        return response

    def _sent(self, instructions: str | None, items: Any, tools: list[Any]) -> None:
        self.ending = None
        descriptions = [getattr(tool, "description", "") for tool in tools]
        self._episode.model_input([instructions, descriptions, items])

    def _answered(self, output: list[Any], handoffs: list[Any]) -> None:
        transfers = {one.tool_name for one in handoffs}
        for item in output:
            if item.type == "function_call" and item.name not in transfers:
                self._episode._model_asks(item.name, item.arguments)
