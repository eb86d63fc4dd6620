"""An Inspect sample's messages as steps, with their attachments put back."""

import msgspec

from truegate.importers.inspect_logs.records import Message, ModelEvent, Sample, ToolCall, ToolEvent
from truegate.importers.steps import Answered, Asked, Role, Spoken, Step
from truegate.importers.transcript import Transcript
from truegate.importers.values import list_of, text_of
from truegate.records.base import Json, as_object
from truegate.records.lazy import regex

_ATTACHED = regex(r"(?:attachment|tc)://(\w+)")
_UNPARSED = "Error parsing the following tool call arguments:\n\n"
_ROLES = {"system": Role.SYSTEM, "user": Role.USER, "assistant": Role.AGENT}
_SUBMIT = "submit"
_WORDLESS = ("reasoning", "image", "audio", "video", "document", "data")
_MOST_CHARACTERS = 500_000_000
_CHARACTERS_A_STEP = 20


class Overgrown(Exception):
    """References let a small sample stand for a huge one."""


class Messages:
    def __init__(self, sample: Sample, log: Transcript) -> None:
        self._attachments = sample.attachments
        self._pool = sample.events_data.messages if sample.events_data else []
        self._log = log
        self._pooled: dict[int, list[Step]] = {}
        self._converted: dict[bytes, list[Step]] = {}
        self._submissions: set[str] = set()
        self._size = 0

    def steps(self, messages: list[Message]) -> list[Step]:
        return [step for message in messages for step in self._once(message)]

    def input(self, event: ModelEvent) -> list[Step]:
        steps = self.steps(event.input)
        for start, end in event.input_refs or ():
            if not 0 <= start <= end <= len(self._pool):
                self._log.doubt("a request refers to messages that are not in the sample")
                continue
            self._grow(_CHARACTERS_A_STEP * (end - start))
            for at in range(start, end):
                if at not in self._pooled:
                    self._pooled[at] = self._once(self._pool[at])
                steps += self._pooled[at]
                if len(self._pooled[at]) > 1:
                    self._grow(_CHARACTERS_A_STEP * len(self._pooled[at]))
        return steps

    def run(self, event: ToolEvent) -> tuple[Asked, Answered | None] | None:
        if _submits(event.function, event.arguments):
            return None
        call = Asked.of(event.function, event.id, self._attached(event.arguments))
        if event.error and not event.arguments:  # only its message has what could not be parsed
            call = Asked(event.function, event.id)
        text = self._text(event.error.message if event.error else event.result)
        return call, None if event.pending else Answered(text, event.id, failed=bool(event.error))

    def _once(self, message: Message) -> list[Step]:
        if (key := msgspec.json.encode(message)) not in self._converted:
            self._converted[key] = self._convert(message)
        return self._converted[key]

    def _convert(self, message: Message) -> list[Step]:
        text = self._text(message.content)
        if message.role == "tool" or message.tool_call_id:
            call = next(iter(list_of(message.tool_call_id)), "")
            if message.error:
                text = f"{text}\n{self._text(message.error.message)}".strip()
            result = Answered(text, call, message.function or "", failed=bool(message.error))
            return [] if result.tool == _SUBMIT and call in self._submissions else [result]
        if message.role == "user" and "summary" in (message.metadata or {}):
            return []  # a model wrote it when the history was compacted, so it permits nothing
        steps = [step for part in list_of(message.content) for step in self._hosted(part)]
        if text:
            steps.append(Spoken(_ROLES[message.role], text))
        return steps + [self._call(call) for call in message.tool_calls or ()]

    def _call(self, call: ToolCall) -> Step:
        arguments = self._attached(call.arguments)
        if call.parse_error and not arguments:
            error = self._text(call.parse_error).removeprefix(_UNPARSED)
            arguments = error.rpartition("\n\nError details:")[0] or error
        if _submits(call.function, arguments):
            self._submissions.add(call.id)
            return Spoken(Role.AGENT, text_of(arguments["answer"]))
        return Asked.of(call.function, call.id, arguments)

    def _hosted(self, part: Json) -> list[Step]:
        """A tool that the provider ran."""
        if as_object(part).get("type") != "tool_use":
            return []
        use = self._attached(part)
        call = Asked.of(
            use.get("name") or use.get("tool_type"), use.get("id"), use.get("arguments")
        )
        text = text_of(use.get("result") or use.get("error"))
        return [call, Answered(text, call.id, failed=bool(use.get("error")))]

    def _text(self, content: Json) -> str:
        texts = []
        for part in list_of(content):
            kind = as_object(part).get("type")
            if kind not in (None, "text", "tool_use", *_WORDLESS):
                self._log.doubt(f"a message has a part of the unknown type '{text_of(kind)}'")
            if kind in (None, "text"):
                texts.append(text_of(self._attached(part.get("text") if kind else part)))
        return "\n".join(texts)

    def _attached(self, value: Json) -> Json:
        if isinstance(value, dict):
            return {key: self._attached(one) for key, one in value.items()}
        if isinstance(value, list):
            return [self._attached(one) for one in value]
        if not isinstance(value, str) or not (reference := _ATTACHED.fullmatch(value)):
            return value
        if reference[1] not in self._attachments:
            self._log.doubt("a message refers to an attachment that is not in the sample")
        text = self._attachments.get(reference[1], value)
        self._grow(len(text))
        return text

    def _grow(self, characters: int) -> None:
        self._size += characters
        if self._size > _MOST_CHARACTERS:
            raise Overgrown("it is too large once its attachments and messages are put back")


def _submits(tool: str, arguments: Json) -> bool:
    """This is how Inspect's agents give their reply."""
    return tool == _SUBMIT and list(as_object(arguments)) == ["answer"]
