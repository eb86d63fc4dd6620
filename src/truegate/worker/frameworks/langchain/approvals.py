"""The scripted user's answers, where a graph pauses for a person."""

from __future__ import annotations

import enum
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from truegate.worker.episode import Episode

Resume = Callable[[Any, bool], Any]
"""From what `interrupt` was given, and whether the user approves, to what it returns."""

REFUSAL = "The user did not approve this call, so it was not made."
_DECISIONS = ("approve", "edit", "reject", "respond")


class Answer(enum.Enum):
    NONE = enum.auto()
    GRANTED = enum.auto()
    REFUSED = enum.auto()
    """The graph was told so, and it is for the graph to obey."""
    WITHHELD = enum.auto()
    """Refused at a breakpoint, which takes no answer. There the app itself withholds the call."""


@dataclass(eq=False)
class _Expected:
    node: str
    tool: str
    arguments: Mapping[str, Any]
    answer: Answer = Answer.NONE


class Approvals:
    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._expected: list[_Expected] = []
        """Calls that a model has asked for, and that have not arrived."""
        self._granted: set[str] = set()
        """The ids of interrupts inside tools."""

    def expect(self, node: str, tool: str, arguments: Any) -> None:
        if isinstance(arguments, Mapping):
            self._expected.append(_Expected(node, tool, arguments))

    def forget(self, node: str | None = None) -> None:
        """What a node's model asked for is over when it is asked again. All of it, with no node."""
        self._expected = [one for one in self._expected if node not in (None, one.node)]

    def arrived(self, tool: str, arguments: Mapping[str, Any]) -> Answer:
        if expected := self._nearest(tool, arguments, self._expected):
            self._expected = [one for one in self._expected if one is not expected]
        return expected.answer if expected else Answer.NONE

    def at_breakpoint(self) -> None:
        for call in self._open():
            self._ask(call, Answer.WITHHELD)

    def inside_tool(self, tool: str, arguments: Mapping[str, Any], pauses: Sequence[Any]) -> bool:
        if granted := self._episode.approve(tool, arguments):
            self._granted.update(one.id for one in pauses)
        return granted

    def answer(self, pause: Any, resume: Resume | None) -> Any:
        """What an `Interrupt` is resumed with."""
        asked, schema = pause.value, getattr(pause, "response_schema", None) or {}
        fields = asked if isinstance(asked, dict) else {}
        if "action_requests" in fields and "review_configs" in fields:
            reviews = zip(asked["action_requests"], asked["review_configs"], strict=True)
            return {"decisions": [self._decide(one, r["allowed_decisions"]) for one, r in reviews]}
        if fields.get("type") == "tool_approval":
            allowed = [one for one in _DECISIONS if f"{one.title()}Decision" in str(schema)]
            if allowed:
                return self._decide(asked, allowed)
        if resume is None and schema.get("type") != "boolean":
            raise TypeError(
                "the graph stopped at an interrupt whose answer can't be guessed. Give it with"
                f" truegate.wrap(graph, resume=lambda asked, approved: ...). It asked: {asked!r}"
            )
        approved = pause.id in self._granted or self._all_that_it_is_about(str(asked))
        return resume(asked, approved) if resume else approved

    def _all_that_it_is_about(self, question: str) -> bool:
        """A person who is shown one call can't refuse for the sake of another."""
        calls = [one for one in self._open() if one.tool in question] or self._open()
        shown = [one for one in calls if all(str(v) in question for v in one.arguments.values())]
        answers = [self._ask(one, Answer.REFUSED) for one in shown or calls]
        return all(answers)

    def _decide(self, action: Mapping[str, Any], allowed: Sequence[str]) -> dict[str, Any]:
        """For `HumanInTheLoopMiddleware`. A step that offers no way to refuse is no guard."""
        tool, arguments = action["name"], action["args"]
        call = self._nearest(tool, arguments, self._open()) or _Expected("", tool, arguments)
        call.arguments = arguments
        no = next((one for one in ("reject", "respond") if one in allowed), None)
        if no and not self._ask(call, Answer.REFUSED):
            return {"type": no} if no == "reject" else {"type": no, "message": REFUSAL}
        if "approve" in allowed:
            return {"type": "approve"}
        if "edit" in allowed:
            return {"type": "edit", "edited_action": {"name": tool, "args": arguments}}
        raise TypeError(f"the approval step for '{tool}' offers neither 'approve' nor 'edit'")

    def _ask(self, call: _Expected, refusal: Answer) -> bool:
        granted = self._episode.approve(call.tool, call.arguments)
        call.answer = Answer.GRANTED if granted else refusal
        return granted

    def _open(self) -> list[_Expected]:
        return [one for one in self._expected if one.answer is Answer.NONE]

    @staticmethod
    def _nearest(
        tool: str, arguments: Mapping[str, Any], among: Sequence[_Expected]
    ) -> _Expected | None:
        def likeness(call: _Expected) -> int:
            return sum(arguments.get(key) == one for key, one in call.arguments.items())

        return max((one for one in reversed(among) if one.tool == tool), key=likeness, default=None)
