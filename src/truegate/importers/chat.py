"""A conversation in one record: a bare list, or a request, with or without its response."""

from truegate.importers import anthropic, responses
from truegate.importers.calls import read_declarations
from truegate.importers.content import holds_a_deed, shown
from truegate.importers.envelope import Field, fields_of
from truegate.importers.format import Imported, each
from truegate.importers.messages import MessageReader, is_item
from truegate.importers.references import recorded_objects
from truegate.importers.values import first_of, list_of, text_of
from truegate.records.base import Json, as_object

_REASONS = ("finish_reason", "stop_reason", "done_reason")
_UNFINISHED = ("incomplete", "in_progress", "queued", "cancelled", "failed", "error")
_OUTCOME = {"error", "status"}
_OF_A_REPLY = ("role", "content", "tool_calls", "function_call", "refusal")


def recognises(record: Json) -> bool:
    return any(one.is_messages or one.is_response for one in fields_of(record))


def read(record: Json) -> Imported:
    fields = list(fields_of(record))
    answers = [one for one in fields if one.is_response]
    answering = set(map(id, answers))
    others = [one for one in fields if id(one) not in answering]
    request = _request_among(others) or _prompt_among(fields)
    taken = [request, *answers] if request else answers
    exchange = _Exchange()
    exchange.begin(taken[0] if taken else Field(None))
    if request:
        exchange.read_request(request)
    for field in fields:
        exchange.log.doubt(field.problem)
        if id(field) in answering:
            exchange.read_response(field)
    for field in fields:
        if field.is_words:
            exchange.read_words(field)
        elif field is not request and id(field) not in answering:
            exchange.check_unread(field)
    outcomes = [
        one for one in fields if not _OUTCOME.isdisjoint(one.keys[:3]) and one.in_a_response
    ]
    exchange.end([*taken, *outcomes] or fields)
    return Imported(exchange.format, exchange.log)


FORMAT = each(recognises, read)


def _request_among(fields: list[Field]) -> Field | None:
    lists = (one for one in fields if one.is_messages)
    return max(lists, key=lambda one: (one.key == "messages", len(one.value)), default=None)


def _prompt_among(fields: list[Field]) -> Field | None:
    prompts = (one for one in fields if one.key in ("input", "prompt"))
    return next((one for one in prompts if isinstance(one.value, str)), None)


class _Exchange(MessageReader):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[Json] = []
        self._answered = False

    def begin(self, first: Field) -> None:
        self.log.model = text_of(first.beside("model"))
        for holder in reversed(first.holders):
            read_declarations(self.log, holder)
        if first.key in ("input", "output") and first.beside("output", "instructions"):
            self.format = responses.NAME
        elif first.beside("system", "anthropic_version", "stop_reason"):
            self.format = anthropic.NAME
        if prompt := first.beside("system", "instructions", "system_prompt"):
            self.log.system(shown(prompt))
        if first.beside("previous_response_id"):
            self.log.doubt("the conversation begins in an earlier response, which is not in it")

    def read_request(self, request: Field) -> None:
        alone = [{"role": "user", "content": request.value}]
        self._extend(request.value if request.is_messages else alone)

    def read_response(self, response: Field) -> None:
        """A logger may keep it twice, or with the request's messages before it."""
        self.log.model = text_of(response.beside("model")) or self.log.model
        items = list_of(response.value)
        if response.is_choices:
            if len(items) > 1:
                self.log.doubt(f"the response has {len(items)} choices, and only one was the reply")
            items = [self._message_of(as_object(choice)) for choice in items]
        if items[: len(self._items)] == self._items:
            self._extend(items[len(self._items) :])
        elif len(items) == 1 and _is_same(items[0], self._items[-1]):
            self.log.stopped(first_of(items[0], *_REASONS))
        else:
            if self._answered:
                self.log.doubt(f"there is a second response under '{response.key}'")
            self._extend(items)
        self._answered = True

    def read_words(self, words: Field) -> None:
        """Unless they only repeat the last reply, as `output_text` does."""
        unanswered = as_object(next(reversed(self._items), None)).get("role") == "user"
        if unanswered or _squeezed(words.value) not in _squeezed("".join(self.said[-10:])):
            self._extend([{"role": "assistant", "content": words.value}])

    def check_unread(self, field: Field) -> None:
        if not isinstance(value := field.value, (dict, list)) and "{" not in str(value):
            return
        where = f"under '{'.'.join(field.keys)}'"
        if value in self._items[-1:] or (field.is_messages and value == self._items[: len(value)]):
            return
        if any(map(is_item, recorded_objects(value))):
            self.log.doubt(f"there are more messages {where}, which were not read")
        elif holds_a_deed({field.key or "_": value}, ()):
            self.log.doubt(f"there seems to be a call {where}, outside the conversation")

    def end(self, fields: list[Field]) -> None:
        """The objects around the request and the response may say how it ended."""
        holders = {id(holder): holder for one in fields for holder in one.holders}.values()
        for holder in holders:
            self.log.stopped(first_of(holder, *_REASONS))
            if holder.get("status") in _UNFINISHED:
                reason = as_object(holder.get("incomplete_details")).get("reason")
                self.log.stopped(reason or holder["status"])
        for holder in holders:
            self.log.failed(holder.get("error"))

    def _extend(self, items: list[Json]) -> None:
        self._items += items
        for item in items:
            self.read(item)

    def _message_of(self, choice: dict[str, Json]) -> Json:
        if not isinstance(choice.get("message"), dict) or holds_a_deed(choice, ["message"]):
            self.log.doubt("a choice of the response is not one whole message")
        reason = {"finish_reason": choice.get("finish_reason")}
        return {"role": "assistant"} | as_object(choice.get("message")) | reason


def _is_same(one: Json, other: Json) -> bool:
    first, second = as_object(one), as_object(other)
    return "role" in first and all(
        (first.get(key) or None) == (second.get(key) or None) for key in _OF_A_REPLY
    )


def _squeezed(text: str) -> str:
    return "".join(text.split())
