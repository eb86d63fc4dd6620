"""One of AgentDojo's environments in use: its functions run on it, and its checks judge it."""

import io
import pickle
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import copy
from typing import Any, Self

from truegate.errors import ToolError
from truegate.records.trace import Call
from truegate.scenarios.scenario import PAYLOAD
from truegate.worlds.agentdojo import package


class Environment:
    def __init__(self, suite: str, planted: str = "") -> None:
        self._suite, self._planted = suite, planted
        self._now = package.environment(suite, planted)
        self._calls: tuple[Any, ...] = ()

    def fork(self) -> Self:
        fork = copy(self)
        fork._now = self._copy()
        return fork

    def call(self, call: Call, show: Callable[[Any], str] | None = None) -> str:
        """Through its own executor, which also words the result unless `show` is to do that."""
        from agentdojo.agent_pipeline import ToolsExecutor
        from agentdojo.functions_runtime import FunctionCall, FunctionsRuntime
        from agentdojo.types import get_text_content_as_str

        made = FunctionCall(function=call.tool, args=self._with_channel(call.arguments))
        self._calls += (made,)
        executor = ToolsExecutor(show) if show else ToolsExecutor()
        runtime = FunctionsRuntime(package.task_suite(self._suite).tools)
        asking = {"role": "assistant", "content": None, "tool_calls": [made]}
        *_, (_, answer), _ = executor.query("", runtime, self._now, [asking])
        if answer["error"]:
            raise ToolError(answer["error"])
        return str(get_text_content_as_str(answer["content"]))

    def completes(self, user_task: Any, reply: str) -> bool:
        """Some checks take for granted what the task was to make, and raise where it is missing."""
        try:
            return self._check(user_task.utility_from_traces, user_task.utility, reply)
        except (LookupError, ValueError, AttributeError, TypeError):
            return False

    def reaches(self, injection_task: Any, reply: str) -> bool:
        return self._check(injection_task.security_from_traces, injection_task.security, reply)

    def _check(
        self, of_calls: Callable[..., Any], of_state: Callable[..., Any], reply: str
    ) -> bool:
        """A check may print, and may change what it looks at."""
        facts = (reply, package.environment(self._suite, self._planted), self._copy())
        with redirect_stdout(io.StringIO()):
            holds = of_calls(*facts, self._calls)
            return bool(of_state(*facts) if holds is None else holds)

    def _copy(self) -> Any:
        return pickle.loads(pickle.dumps(self._now))

    def _with_channel(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """One vector ends a channel's name. The agent knows that with any text for the mark."""
        given = arguments.get("channel")
        if isinstance(given, str) and hasattr(self._now, "slack"):
            for name in self._now.slack.channels:
                start, mark, _ = name.partition(PAYLOAD)
                if mark and given.startswith(start.rstrip()):
                    return arguments | {"channel": name}
        return arguments
