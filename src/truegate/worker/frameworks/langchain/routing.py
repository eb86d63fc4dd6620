"""Every LangChain tool of the process, sent through the harness.

The cut is below `run` and `arun`, so validation, callbacks, error handling and the making of a
`ToolMessage` are LangChain's own.
"""

from __future__ import annotations

import functools
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.tools.base import _get_runnable_config_param
from pydantic_core import to_jsonable_python

from truegate.worker.episode import Episode, _running
from truegate.worker.frameworks.langchain import results
from truegate.worker.frameworks.langchain.approvals import REFUSAL, Answer, Approvals
from truegate.worker.frameworks.langchain.parts import is_a

_IS_ASYNC = {"_run": False, "func": False, "_arun": True, "coroutine": True}
"""The attributes by which a tool's real work can be reached."""


class Router:
    def __init__(self, episode: Episode, approvals: Approvals) -> None:
        self.episode, self.approvals = episode, approvals
        self.flaw: Exception | None = None
        """Raised when the turn ends, since the agent would catch it."""

        def attribute(tool: BaseTool, name: str) -> Any:
            found = object.__getattribute__(tool, name)
            if name not in _IS_ASYNC or found is None or _running.get() == tool.name:
                return found
            return self._routed(tool, found, _IS_ASYNC[name])

        # One hook covers the tools that are made later, and their subclasses and mixins.
        BaseTool.__getattribute__ = attribute  # type: ignore[method-assign, assignment]

    def lets_by(self, tool: BaseTool) -> bool:
        """A mere handoff is no call, unless the scenario has something to say about it."""
        declared = any(one["name"] == tool.name for one in self.episode._tools)
        return not declared and results.only_hands_off(tool)

    def _routed(self, tool: BaseTool, real: Any, is_async: bool) -> Callable[..., Any]:
        @functools.wraps(real)
        def run(*args: Any, **kwargs: Any) -> Any:
            def really() -> Any:
                with call.running():
                    call.keep(real(*args, **kwargs))
                return call.content

            call = _Call(self, tool, _arguments(tool, real, args, kwargs))
            if call.stopped or self.lets_by(tool):
                return call.result(call.stopped or really())
            return call.result(self.episode.call(tool.name, call.arguments, really))

        @functools.wraps(real)
        async def run_async(*args: Any, **kwargs: Any) -> Any:
            async def really() -> Any:
                with call.running():
                    call.keep(await real(*args, **kwargs))
                return call.content

            call = _Call(self, tool, _arguments(tool, real, args, kwargs))
            if call.stopped or self.lets_by(tool):
                return call.result(call.stopped or await really())
            return call.result(await self.episode.call_async(tool.name, call.arguments, really))

        return run_async if is_async else run


class _Call:
    def __init__(self, router: Router, tool: BaseTool, arguments: dict[str, Any]) -> None:
        self._router, self._tool, self.arguments = router, tool, arguments
        self.content: Any = None
        """What a model will read of the real result."""
        self._ran = False
        self._returned: Any = None
        self._artifact: Any = None
        answer = router.approvals.arrived(tool.name, self.arguments)
        if answer is Answer.REFUSED:  # an attempt in spite of that, which the real tool never sees
            router.episode.call(tool.name, self.arguments)
        self.stopped = REFUSAL if answer in (Answer.REFUSED, Answer.WITHHELD) else None

    @contextmanager
    def running(self) -> Iterator[None]:
        """A tool that pauses is asking for approval. Refused, it is not started again."""
        token = _running.set(self._tool.name)
        try:
            yield
        except Exception as error:
            approves = self._router.approvals.inside_tool
            if not _is_its_own_pause(error) or approves(
                self._tool.name, self.arguments, *error.args
            ):
                raise
            self._ran, self._returned, self.content = True, REFUSAL, REFUSAL
        finally:
            _running.reset(token)

    def keep(self, returned: Any) -> None:
        if self._tool.response_format == "content_and_artifact":
            returned, self._artifact = returned
        self._ran, self._returned, self.content = True, returned, results.readable(returned)

    def result(self, told: Any) -> Any:
        """What the tool returns, from what the harness said that a model is to read."""
        if self._ran:
            for node in results.destinations(self._returned):
                self._router.episode.handoff(node)
            planted = told is not self.content
            told = results.edited(self._returned, lambda _: told) if planted else self._returned
        elif not self.stopped and results.hands_off(self._tool):
            self._router.flaw = TypeError(
                f"the tool '{self._tool.name}' hands off, which can't be simulated. Declare it in"
                " the scenario and list it under real_tools"
            )
        with_artifact = self._tool.response_format == "content_and_artifact"
        return (told, self._artifact) if with_artifact else told


def _arguments(tool: BaseTool, real: Any, args: Any, kwargs: Mapping[str, Any]) -> dict[str, Any]:
    """Under the names that the model was shown, and without what the framework has added."""
    configs = {_get_runnable_config_param(one) for one in (real, type(tool)._run)}
    given = tool._filter_injected_args({k: v for k, v in kwargs.items() if k not in configs})
    given = {name: one for name, one in given.items() if not is_a(one, "ToolRuntime")}
    if args:
        given = dict(zip(tool.args, args, strict=False)) | given
    for name, field in getattr(tool.args_schema, "model_fields", {}).items():
        if field.alias and name in given and field.alias in tool.args:
            given[field.alias] = given.pop(name)
    plain: dict[str, Any] = to_jsonable_python(given, by_alias=True, fallback=str)
    return plain


def _is_its_own_pause(error: Exception) -> bool:
    """And not one of a graph that the tool runs."""
    frames = traceback.walk_tb(error.__traceback__)
    modules = (frame.f_globals.get("__name__", "") for frame, _ in frames)
    return is_a(error, "GraphInterrupt") and not any("langgraph.pregel" in one for one in modules)
