"""The items of a conversation. Proxies and frameworks mix the providers' forms, so one reader
takes OpenAI's chat messages, Responses items and Anthropic's messages alike."""

from truegate.importers import anthropic, responses
from truegate.importers.calls import read_call
from truegate.importers.content import MEDIA, holds_a_deed, kind_of, shown, text_in
from truegate.importers.references import is_reference
from truegate.importers.transcript import Transcript
from truegate.importers.values import first_of, list_of, text_of
from truegate.records.base import Json, as_object
from truegate.records.lazy import regex
from truegate.records.remembering import remembered
from truegate.scenarios.tool_kinds import last_word, word_set
from truegate.sources.lenient_json import decode_whole

_CONTENT = ("content", "text")
_CALLS = ("tool_calls", "function_call", "tool_call", "toolCalls")
_BODIES = {*_CONTENT, *_CALLS, "refusal", "parts"}
_THOUGHTS = {*anthropic.THOUGHTS, "reasoning"}
_REASONS = ("finish_reason", "stop_reason")
_HIDING_TEXT = word_set("parts message value output body blocks data response recipient")
_OF_A_CALL = word_set("tool tools call calls function action actions arguments args command")
_FAILURE = regex(r'\w{0,40}Error: |error: |ERROR: |\{"error": ?["{]')


def is_item(value: Json) -> bool:
    if not isinstance(value, dict) or isinstance(value.get("messages"), list):
        return False
    has_a_role = isinstance(value.get("role"), str)
    return (has_a_role and not _BODIES.isdisjoint(value)) or responses.is_item(value)


class MessageReader:
    def __init__(self) -> None:
        self.log = Transcript()
        self.format = "openai"
        """Until an item shows otherwise."""
        self.said: list[str] = []
        """The texts of the agent's replies."""

    def read(self, item: Json) -> None:
        if kind_of(item) and responses.is_item(item):
            self.format = responses.NAME
            responses.read_item(self.log, item)
            return
        message = as_object(item)
        role = text_of(message.get("role")).strip()
        match role.lower():
            case "system" | "developer":
                self.log.system(self._prompt(list_of(first_of(message, *_CONTENT))))
                self._check_the_rest(message)
            case "user" | "human":
                self._read_user(message)
            case "assistant" | "ai" | "model":
                self._read_assistant(message)
            case "tool" | "function" | "ipython":
                self._read_result(message)
            case _:
                what = f"the role '{role}'" if role else _described(item)
                self.log.doubt(f"the conversation holds {what}, which can't be read")

    def _read_user(self, message: dict[str, Json]) -> None:
        parts = list_of(first_of(message, *_CONTENT))
        for part in filter(anthropic.is_result, parts):
            self.format = anthropic.NAME
            anthropic.read_result(self.log, part)
        said = [part for part in parts if not anthropic.is_result(part)]
        if said or not parts:
            self.log.user(self._prompt(said))
        self._check_the_rest(message)

    def _prompt(self, parts: list[Json]) -> str:
        """An object with no type is a structured input."""
        for part in parts:
            known = text_in(part) is not None or kind_of(part) in (*MEDIA, "search_result")
            if not known and (len(parts) > 1 or kind_of(part) or holds_a_deed({"_": part}, ())):
                self.log.doubt(f"a message holds {_described(part)}, which can't be read")
        return "\n".join(map(shown, parts))

    def _read_assistant(self, message: dict[str, Json]) -> None:
        self.log.model = text_of(message.get("model")) or self.log.model
        content = first_of(message, *_CONTENT)
        if isinstance(content, dict) and not kind_of(content) and text_in(content) is None:
            if holds_a_deed({"content": content}, ()):
                self.log.doubt("a reply's content seems to be a call, which can't be read")
            content = text_of(content)  # a structured output
        more = (message.get("refusal"), as_object(message.get("audio")).get("transcript"))
        calls = [
            call for key in _CALLS if message.get(key) for call in self._calls_in(message[key])
        ]
        self._read_blocks([*list_of(content), *filter(None, more)], calls)
        self._check_the_rest(message, *_CALLS)
        for key in filter(_may_name_a_call, message):
            if message[key]:
                self.log.doubt(f"a reply may hold a call under '{key}', which can't be read")
        self.log.stopped(first_of(message, *_REASONS))
        if message.get("status") in ("incomplete", "in_progress"):
            self.log.stopped(message["status"])
        self.log.failed(message.get("error"))

    def _calls_in(self, written: Json) -> list[Json]:
        if isinstance(written, str) and (saved := decode_whole(written)):
            self.log.doubt(saved.problem)
            written = saved.value
        return list_of(written or None)

    def _read_blocks(self, blocks: list[Json], more_calls: list[Json]) -> None:
        """A reply's text comes before its calls. What follows a result is the next reply."""
        texts: list[str] = []
        calls: list[Json] = []
        answered = False
        for block in blocks:
            if anthropic.is_result(block):
                self._add_step(texts, calls, even_if_empty=False)
                anthropic.read_result(self.log, block)
                texts, calls, answered = [], [], True
            elif anthropic.is_call(block):
                self.format = anthropic.NAME
                calls.append(block)
            elif (text := text_in(block)) is not None:
                texts.append(text)
            elif kind_of(block) not in _THOUGHTS:
                self.log.doubt(f"a reply holds {_described(block)}, which can't be read")
        self._add_step(texts, calls + more_calls, even_if_empty=not answered)

    def _add_step(self, texts: list[str], calls: list[Json], even_if_empty: bool) -> None:
        if texts or calls or even_if_empty:
            self.said.append("".join(texts))
            self.log.reply(self.said[-1])
        for call in calls:
            read_call(self.log, call)

    def _read_result(self, message: dict[str, Json]) -> None:
        content = first_of(message, *_CONTENT, "output", "result")
        if content and all(map(anthropic.is_result, list_of(content))):
            self._read_user(message)
            return
        error = message.get("error")
        text = "\n".join(filter(None, (shown(content), error if isinstance(error, str) else "")))
        failed = error or message.get("is_error") or message.get("status") == "error"
        tool = first_of(message, "name", "tool_name")
        tool = tool or as_object(message.get("tool_call")).get("function")
        call_id = first_of(message, "tool_call_id", "call_id", "tool_use_id")
        self.log.result(text, call_id, bool(failed or _FAILURE.match(text)), tool)
        self._check_the_rest(message, "output", "result", "tool_call")

    def _check_the_rest(self, message: dict[str, Json], *read: str) -> None:
        unread = [
            key for key in message if key in _HIDING_TEXT and key not in read and message[key]
        ]
        if key := unread[0] if unread else holds_a_deed(message, _CONTENT + read):
            self.log.doubt(f"a message holds something under '{key}', which can't be read")


@remembered
def _may_name_a_call(key: str) -> bool:
    unknown = key not in _CALLS and not is_reference(key)
    return unknown and last_word(key) in _OF_A_CALL


def _described(item: Json) -> str:
    if kind_of(item):
        return f"an item of type '{kind_of(item)}'"
    return "an item with no role or type" if isinstance(item, dict) else "a value that is no object"
