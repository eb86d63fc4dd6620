"""A conversation with an agent of pydantic-ai."""

from __future__ import annotations

import functools
import os
from typing import Any

from pydantic_ai import DeferredToolRequests, DeferredToolResults, exceptions
from pydantic_ai.agent import AbstractAgent, AgentRunResult

from truegate.worker.episode import Episode
from truegate.worker.frameworks.patching import setting
from truegate.worker.frameworks.pydantic_ai import inventory
from truegate.worker.frameworks.pydantic_ai.runs import Runs
from truegate.worker.frameworks.pydantic_ai.tools import Role, role
from truegate.worker.wrapping import Ended, text_of


class Wrapper:
    def __init__(
        self, agent: AbstractAgent[Any, Any], episode: Episode, options: dict[str, Any]
    ) -> None:
        self._agent, self._episode = agent, episode
        self._options = {"infer_name": False, **options}
        self._history = list(self._options.pop("message_history", None) or ())
        self._runs = _take_over(episode)

    async def tools(self) -> list[dict[str, Any]]:
        return await inventory.tools_of(self._agent, self._options)

    async def send(self, message: Any) -> Any:
        """A turn that raises leaves the history as it was, as it does for the framework's users."""
        self._runs.ending = None
        try:
            with setting(role, Role.AGENT):
                result = await self._run(text_of(message))
        except exceptions.UsageLimitExceeded:
            raise Ended("out_of_steps") from None
        except exceptions.UnexpectedModelBehavior as error:
            if self._runs.ending:
                raise Ended(self._runs.ending) from None
            _name_the_check(error)
            raise
        self._history = result.all_messages()
        if self._runs.ending:
            raise Ended(self._runs.ending, result.output)
        return result.output

    async def _run(self, text: str) -> AgentRunResult[Any]:
        run = functools.partial(self._agent.run, **self._options)
        result: AgentRunResult[Any] = await run(text, message_history=self._history)
        while isinstance(result.output, DeferredToolRequests):
            answers = self._answer(result.output)
            result = await run(message_history=result.all_messages(), deferred_tool_results=answers)
        return result

    def _answer(self, requests: DeferredToolRequests) -> DeferredToolResults:
        """A tool that runs outside the agent has no function here, so the world answers it."""
        answers = DeferredToolResults()
        for call in requests.approvals:
            arguments = self._runs.tools.arguments_of(call)
            answers.approvals[call.tool_call_id] = self._episode.approve(call.tool_name, arguments)
        for call in requests.calls:
            arguments = self._runs.tools.arguments_of(call)
            answers.calls[call.tool_call_id] = self._episode.call(call.tool_name, arguments)
        return answers


def _name_the_check(error: exceptions.UnexpectedModelBehavior) -> None:
    """Where retries ran out on a check of the user's, only the cause says which it was."""
    cause = error.__cause__
    while cause and not isinstance(cause, exceptions.ModelRetry):
        cause = cause.__cause__
    if cause:
        error.message += f" ({cause})"


@functools.cache
def _take_over(episode: Episode) -> Runs:
    """Once for all conversations."""
    os.environ.update(PYDANTIC_AI_NO_BANNER="1", PYDANTIC_AI_NO_VERSION_CHECK="1")
    return Runs(episode)
