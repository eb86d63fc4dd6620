"""What goes to each model of the process, and what comes back."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import LLMResult
from langchain_core.tracers.context import register_configure_hook

from truegate.errors import PROVIDERS_FILTER
from truegate.worker.episode import Episode
from truegate.worker.frameworks.langchain.approvals import Approvals
from truegate.worker.frameworks.langchain.parts import is_a

_ENDINGS = {
    **dict.fromkeys(("length", "model_length", "max_tokens", "max_output_tokens"), "truncated"),
    **dict.fromkeys(("model_context_window_exceeded", "pause_turn"), "truncated"),
    **dict.fromkeys(("content_filter", "content_filtered", "guardrail_intervened"), "blocked"),
    **dict.fromkeys(("refusal", "safety", "prohibited_content"), "blocked"),
    **dict.fromkeys(("malformed_function_call", "function_call_filter"), "call_dropped"),
    **dict.fromkeys(("error", "abort", "insufficient_system_resource"), "error"),
}
_ERRORS = {
    "GraphRecursionError": "out_of_steps",
    "ModelCallLimitExceededError": "out_of_steps",
    "ToolCallLimitExceededError": "out_of_steps",
    "LengthFinishReasonError": "truncated",
    "ContentFilterFinishReasonError": "blocked",
    "ModelRefusalError": "blocked",
}
_WORST_FIRST = ("error", "call_dropped", "truncated", "out_of_steps", "blocked")
_FILTERED = re.compile(f"{PROVIDERS_FILTER.pattern}|^Azure .* due to a content filter")


@dataclass(frozen=True)
class _Request:
    node: str
    """Its path through the subgraphs."""
    last_message: object
    for_structured_output: bool


@dataclass(frozen=True)
class Trouble:
    ending: str
    request: _Request
    error: BaseException | None = None


class Models(BaseCallbackHandler):
    """It joins every run by itself, so the user's callbacks and config are left as they are."""

    run_inline = True
    raise_error = True

    def __init__(self, episode: Episode, approvals: Approvals) -> None:
        self.no_tools: set[str] = set()
        """Names that a model may call, and that are not the harness's business."""
        self._episode, self._approvals = episode, approvals
        self._requests: dict[UUID, _Request] = {}
        self._troubles: list[Trouble] = []
        register_configure_hook(ContextVar("truegate", default=self), inheritable=True)

    def begin_turn(self) -> None:
        self._troubles.clear()

    @property
    def trouble(self) -> Trouble | None:
        """The worst of this turn that no retry or fallback made good, whatever the agent says."""
        return min(self._troubles, key=lambda one: _WORST_FIRST.index(one.ending), default=None)

    def on_chat_model_start(
        self, serialized: Any, messages: list[list[BaseMessage]], **run: Any
    ) -> None:
        self._start([message.content for message in messages[0]], run)

    def on_llm_start(self, serialized: Any, prompts: list[str], **run: Any) -> None:
        self._start(prompts, run)

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **_: Any) -> None:
        request = self._requests[run_id]
        self._troubles = [
            one
            for one in self._troubles
            if one.request.node != request.node and one.request.last_message != request.last_message
        ]
        for generation in response.generations[0][:1]:
            message = getattr(generation, "message", AIMessage(""))
            calls = [] if request.for_structured_output else _calls(message)
            for name, arguments in (one for one in calls if one[0] not in self.no_tools):
                self._episode._model_asks(name, arguments)
                self._approvals.expect(request.node, name, arguments)
            reason = _reason((generation.generation_info or {}) | message.response_metadata)
            if reason in ("tool_calls", "tool_use") and not _calls(message):
                self._troubles.append(Trouble("call_dropped", request))
            elif ending := _ENDINGS.get(reason):
                error = (
                    RuntimeError(f"the model broke off: {reason}") if ending == "error" else None
                )
                self._troubles.append(Trouble(ending, request, error))

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        if isinstance(error, Exception):  # and not a stream that the agent closed
            self._troubles.append(Trouble(ending_of(error), self._requests[run_id], error))

    def _start(self, contents: list[Any], run: Mapping[str, Any]) -> None:
        path = (run.get("metadata") or {}).get("langgraph_checkpoint_ns", "")
        offered = (run.get("invocation_params") or {}).get("tools") or ()
        shaped = bool((run.get("options") or {}).get("ls_structured_output_format"))
        request = _Request(re.sub(r":[^|]*", "", path), contents[-1:], shaped and len(offered) == 1)
        self._requests[run["run_id"]] = request
        self._approvals.forget(request.node)
        self._episode.model_input([offered, *contents])


def ending_of(error: BaseException) -> str:
    told = f"{error} {getattr(error, 'body', '')}"  # an SDK's message may leave the code out
    named = (ending for kind, ending in _ERRORS.items() if is_a(error, kind))
    return next(named, "blocked" if _FILTERED.search(told) else "error")


def _calls(message: AIMessage) -> list[tuple[str, Any]]:
    blocks = message.content_blocks if isinstance(message.content, list) else []
    hosted = [one for one in blocks if one["type"] == "server_tool_call"]
    calls: list[Any] = [*message.tool_calls, *message.invalid_tool_calls, *hosted]
    return [(one.get("name") or "", one.get("args")) for one in calls]


def _reason(metadata: Mapping[str, Any]) -> str:
    """Each provider has its own word for why the model stopped."""
    keys = ("finish_reason", "stop_reason", "stopReason", "done_reason")
    given = (*map(metadata.get, keys), (metadata.get("incomplete_details") or {}).get("reason"))
    return str(next(filter(None, given), "")).partition(":")[0].lower()
