"""The GenAI spans of one conversation, played in the order in which they began."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from truegate.importers.endings import ANNOUNCING_CALLS, end_for_error
from truegate.importers.history import History
from truegate.importers.otel.content import CLIPPED, SUMMARY, content_of, summary_of
from truegate.importers.otel.messages import UNCAPTURED, structured
from truegate.importers.otel.spans import Event, Span, SpanId
from truegate.importers.steps import Answered, Asked, Step
from truegate.importers.transcript import Transcript
from truegate.importers.trees import above, below
from truegate.importers.values import first_of, list_of, text_of
from truegate.records.base import as_object
from truegate.records.trace import Ending

_TALKING = ("chat", "text_completion", "completion", "generate_content", "invoke_agent")
_SILENT = ("embeddings", "embedding", "rerank", "retrieval", "create_agent")
_CONTENT = ("gen_ai.input.", "gen_ai.output.messages", "gen_ai.prompt", "gen_ai.completion")
_ARGUMENTS = ("gen_ai.tool.call.arguments", "tool_arguments")
_RESULTS = ("gen_ai.tool.call.result", "tool_response")


class Operation(Enum):
    MODEL = auto()
    """A request to a model or to an agent."""
    TOOL = auto()


def kind_of(span: Span) -> Operation | None:
    keys = span.attributes
    operation = first_of(keys, "gen_ai.operation.name", "llm.request.type")
    if operation == "execute_tool" or (not operation and "gen_ai.tool.name" in keys):
        return Operation.TOOL
    talks = (
        operation in _TALKING
        or (not operation and "gen_ai.request.model" in keys)
        or any(key.startswith(_CONTENT) for key in keys)
        or any(event.name.startswith("gen_ai.") for event in span.events if _has_content(event))
    )
    return Operation.MODEL if talks and operation not in _SILENT else None


def _has_content(event: Event) -> bool:
    return event.name.endswith((".message", ".choice", ".details", ".prompt", ".completion"))


class Conversation:
    def __init__(self, spans: Sequence[Span], parents: Mapping[SpanId, SpanId]) -> None:
        self._spans = spans
        tools = {span.id for span in spans if kind_of(span) is Operation.TOOL}
        self._tools, self._inner = tools, below(tools, parents)
        summaries = {span.id for span in spans if SUMMARY in span.attributes}
        self._enclosing = (above((span.id for span in spans), parents) | summaries) - tools
        """Such a span, an agent's for one, only sums up those below it."""
        self._history, self._log = History(), Transcript()
        self._failures: dict[Step | str | Operation, str] = {}
        """By what must succeed for each to be made good."""

    def transcript(self) -> Transcript:
        starts = [(span.start, span.id not in self._enclosing, span) for span in self._spans]
        ends = [
            (span.end or math.inf, 2, span) for span in self._spans if span.id in self._enclosing
        ]
        for _, phase, span in sorted([*starts, *ends], key=lambda moment: moment[:2]):
            if span.clipped:
                self._log.doubt(CLIPPED)
            if span.id in self._tools:
                self._run(span)
            elif span.id in self._enclosing:
                self._sum_up(span, ended=bool(phase))
            else:
                self._exchange(span)
        self._history.write(self._log)
        for error in self._failures.values():
            if end_for_error(error).ending is Ending.ERROR:
                self._log.failed(error)
        return self._log

    def _exchange(self, span: Span) -> None:
        content, inner = content_of(span, self._log), span.id in self._inner
        if not span.error and not (content.has_input and content.answers):
            self._log.doubt(UNCAPTURED)
        kinds = Counter(map(type, content.input))
        if content.answers and kinds[Asked] > kinds[Answered]:
            self._log.doubt("a request holds a call and lacks its result")
        self._declare(span)
        self._history.request(content.input, inner)
        for steps, reason in content.answers:
            self._history.answer(steps, reason, inner)
        asked = content.input[-1] if content.has_input and content.input else span.name
        if span.error:
            self._failures[asked] = span.error
            self._history.fail("" if inner else span.error)
        else:
            for made_good in (asked, span.name, Operation.TOOL):
                self._failures.pop(made_good, None)

    def _sum_up(self, span: Span, ended: bool) -> None:
        content, inner = content_of(span, self._log), span.id in self._inner
        if not ended:
            self._history.retell(content.input, inner)
            return
        answers = [step for steps, _ in content.answers for step in steps]
        self._history.retell([*content.input, *answers], inner)
        self._history.retell(summary_of(span, self._log), inner)
        for _, reason in content.answers:
            if not inner and reason not in ANNOUNCING_CALLS:
                self._history.stop(reason)
        if span.error:
            self._failures[span.name] = span.error
        else:
            self._failures.pop(span.name, None)

    def _run(self, span: Span) -> None:
        """A tool's error is its result, and ends the conversation only if no model reads it."""
        keys = span.attributes
        tool = text_of(keys.get("gen_ai.tool.name")) or span.name.removeprefix("execute_tool ")
        call = Asked(tool, text_of(keys.get("gen_ai.tool.call.id")))
        if (arguments := first_of(keys, *_ARGUMENTS)) is not None:
            call = Asked.of(tool, call.id, arguments)
        result = Answered(
            text_of(first_of(keys, *_RESULTS)) or span.error, call.id, tool, bool(span.error)
        )
        if not self._history.run(call, result, span.id in self._inner):
            self._log.doubt(UNCAPTURED)
        if span.error:
            self._failures[Operation.TOOL] = span.error

    def _declare(self, span: Span) -> None:
        self._log.model = text_of(
            first_of(span.attributes, "gen_ai.response.model", "gen_ai.request.model")
        )
        for tool in map(
            as_object, list_of(structured(span.attributes.get("gen_ai.tool.definitions")))
        ):
            tool = tool | as_object(tool.get("function"))
            self._log.declare(tool.get("name"), tool.get("description"), tool.get("parameters"))
