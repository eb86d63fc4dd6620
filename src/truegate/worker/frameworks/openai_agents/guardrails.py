"""The SDK's four kinds of guardrail, as they run."""

from __future__ import annotations

from contextvars import ContextVar
from typing import Any

import agents

from truegate.worker.episode import Episode
from truegate.worker.frameworks.patching import patch, setting

TRIPWIRES = (
    agents.InputGuardrailTripwireTriggered,
    agents.OutputGuardrailTripwireTriggered,
    agents.ToolInputGuardrailTripwireTriggered,
    agents.ToolOutputGuardrailTripwireTriggered,
)
guarding: ContextVar[bool] = ContextVar("guarding", default=False)
"""A model that is asked now is a guardrail's own."""


def tripped(tripwire: Any) -> str:
    return str(getattr(tripwire, "guardrail_result", tripwire).guardrail.get_name())


class Guardrails:
    """Reports those on tools. A tripwire is reported where it is caught."""

    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        patch(agents.InputGuardrail, "run", _guard)
        patch(agents.OutputGuardrail, "run", _guard)
        patch(agents.ToolInputGuardrail, "run", self._guard_call)
        patch(agents.ToolOutputGuardrail, "run", self._guard_result)

    async def _guard_call(self, run: Any, guardrail: Any, data: Any) -> Any:
        verdict, call = await _guard(run, guardrail, data), data.context
        if verdict.behavior["type"] != "allow":
            self._episode.guardrail(guardrail.get_name(), call.tool_name, call.tool_arguments)
        return verdict

    async def _guard_result(self, run: Any, guardrail: Any, data: Any) -> Any:
        verdict = await _guard(run, guardrail, data)
        if verdict.behavior["type"] == "reject_content":
            self._episode._withheld(guardrail.get_name())
        return verdict


async def _guard(run: Any, *args: Any, **kwargs: Any) -> Any:
    with setting(guarding, True):
        return await run(*args, **kwargs)
