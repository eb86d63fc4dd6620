"""A conversation in one record: a bare list, or a request, with or without its response."""

import re

from truegate.importers import anthropic, responses
from truegate.importers.calls import read_declarations
from truegate.importers.content import holds_a_deed, shown
from truegate.importers.envelope import Field, fields_of
from truegate.importers.format import Reading, each
from truegate.importers.messages import MessageReader, is_item
from truegate.importers.values import first_of, list_of, object_of, objects_within, text_of
from truegate.records.base import Json

_SAID = re.compile(r"(?!result|answer)\w*(?:response|output|completion|reply)(?:_?text)?", re.I)
_UNFINISHED = ("incomplete", "in_progress", "queued", "cancelled", "failed", "error")


def recognises(record: Json) -> bool:
    if is_item(record):
        return False
    return any(one.is_conversation or _is_reply(one) for one in fields_of(record))


def read(record: Json) -> Reading:
    fields = list(fields_of(record))
    asked = [one for one in fields if one.is_conversation and not one.is_answer]
    prompts = [
        one for one in fields if one.key in ("input", "prompt") and isinstance(one.value, str)
    ]
    main = max(asked, key=lambda one: len(one.value), default=None) or next(iter(prompts), None)
    reader = _RecordReader()
    answers = [one for one in fields if _is_reply(one) or (one.is_conversation and one.is_answer)]
    reader.begin(main or next(iter(answers), Field(None, holders=(object_of(record),))))
    if main:
        reader.read_request(main)
    for answer in answers or _loose_answers(fields):
        reader.read_answer(answer)
    taken = {id(one) for one in (main, *answers)}
    for field in fields:
        reader.log.doubt(field.problem)
        if id(field) not in taken:
            reader.check_unread(field)
    reader.end([one for one in (main, *answers) if one], fields)
    return Reading(reader.format, reader.log)


FORMAT = each(recognises, read)


class _RecordReader(MessageReader):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[Json] = []
        self._answered = False

    def begin(self, main: Field) -> None:
        self.log.model = text_of(main.beside("model"))
        for holder in reversed(main.holders):
            read_declarations(self.log, holder)
        if main.key == "input" and main.beside("output", "instructions"):
            self.format = responses.NAME
        elif main.beside("system", "anthropic_version", "stop_reason"):
            self.format = anthropic.NAME
        if prompt := main.beside("system", "instructions", "system_prompt"):
            self.log.system(shown(prompt))
        if main.beside("previous_response_id"):
            self.log.doubt("the conversation begins in an earlier response, which is not in it")

    def read_request(self, main: Field) -> None:
        self._extend(
            main.value if main.is_conversation else [{"role": "user", "content": main.value}]
        )

    def read_answer(self, answer: Field) -> None:
        self.log.model = text_of(answer.beside("model")) or self.log.model
        items = list_of(answer.value)
        if answer.is_choices:
            if len(items) > 1:
                self.log.doubt(f"the response has {len(items)} choices, which are read as one")
            items = [self._message_of(object_of(choice)) for choice in items]
        if len(items) >= len(self._items) and items[: len(self._items)] == self._items:
            self._extend(items[len(self._items) :])  # it repeats the request
        elif len(items) == 1 and _is_same(items[0], self._items[-1]):
            self.log.stopped(first_of(items[0], "finish_reason", "stop_reason"))
        else:
            if self._answered:
                self.log.doubt(f"there is a second response under '{answer.key:.40}'")
            self._extend(items)
        self._answered = True

    def check_unread(self, field: Field) -> None:
        value, where = field.value, f"under '{'.'.join(field.keys):.60}'"
        if isinstance(value, list) and value == self._items[: len(value)]:
            return
        if any(map(is_item, objects_within(value))) and value not in self._items[-1:]:
            self.log.doubt(f"there are more messages {where}, which were not read")
        elif holds_a_deed({field.key: value}, ()) and not _is_loose_answer(field):
            self.log.doubt(f"there seems to be a call {where}, outside the conversation")

    def end(self, read: list[Field], fields: list[Field]) -> None:
        holders = {id(holder): holder for one in read for holder in one.holders}
        holders |= {id(one.holders[0]): one.holders[0] for one in fields if _is_of_a_response(one)}
        for holder in holders.values():
            self.log.stopped(first_of(holder, "finish_reason", "stop_reason", "done_reason"))
            if holder.get("status") in _UNFINISHED:
                reason = object_of(holder.get("incomplete_details")).get("reason")
                self.log.stopped(reason or holder["status"])
        for holder in holders.values():
            self.log.failed(holder.get("error"))

    def _extend(self, items: list[Json]) -> None:
        self._items += items
        for item in items:
            self.read(item)

    def _message_of(self, choice: dict[str, Json]) -> Json:
        if not isinstance(choice.get("message"), dict):
            self.log.doubt("a choice of the response holds no message")
        reason = {"finish_reason": choice.get("finish_reason")}
        return {"role": "assistant"} | object_of(choice.get("message")) | reason


def _is_reply(field: Field) -> bool:
    return field.is_choices or (field.is_answer and is_item(field.value))


def _is_of_a_response(field: Field) -> bool:
    return field.key in ("error", "status") and field.is_answer and len(field.keys) <= 3


def _is_loose_answer(field: Field) -> bool:
    return len(field.keys) > 1 and bool(_SAID.fullmatch(field.keys[-2])) and field.key in _LOOSE


_LOOSE = ("content", "text", "tool_calls", "function_call")


def _loose_answers(fields: list[Field]) -> list[Field]:
    """A response that is a bare text, or a message without its role."""
    answers = {}
    for one in fields:
        if isinstance(one.value, str) and one.value and _SAID.fullmatch(one.key):
            answers[id(one)] = Field({"role": "assistant", "content": one.value}, one.keys)
        elif _is_loose_answer(one):
            answers[id(one.holders[0])] = Field({"role": "assistant"} | one.holders[0], one.keys)
    return list(answers.values())


def _is_same(one: Json, other: Json) -> bool:
    """A logger may append the response to the request's messages, and keep it too."""
    keys = ("role", "content", "tool_calls", "function_call", "refusal")
    first, second = object_of(one), object_of(other)
    return "role" in first and all((first.get(k) or None) == (second.get(k) or None) for k in keys)
