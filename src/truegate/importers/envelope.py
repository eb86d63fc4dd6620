"""Where a record keeps its conversation, and the response that was logged beside it."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from truegate.importers.content import is_like_a_call
from truegate.importers.messages import is_item
from truegate.importers.references import is_reference, recorded_objects
from truegate.records.base import Json, as_object
from truegate.records.lazy import regex
from truegate.records.remembering import remembered
from truegate.sources.lenient_json import decode_whole

_MAX_DEPTH = 12
_WHOSE = r"(?:(?:final|model|raw|llm|api|assistant|agent)_?)?"
_ANSWER = regex(
    _WHOSE + r"(?:response|output|completion|result|reply|answer)s?_?(?:body|messages?|items)?",
    re.IGNORECASE,
)
_WORDS = regex(
    _WHOSE + r"(?:response|output|completion|reply)_?(?:text)?|final_?answer", re.IGNORECASE
)
"""A bare text under `result` or `answer` is more often a grade or the expected answer."""
_OF_A_MESSAGE = ("content", "text", "tool_calls", "function_call")
_OF_A_CHOICE = {"message", "delta", "finish_reason"}
_SAVED_AS_TEXT = regex(r'\s*+[\[{].*?"(?:role|choices|output)"', re.DOTALL)
_NO_CONVERSATION = ("tools", "functions", "response_format", "policy")


class Field(Struct, frozen=True):
    """A value, with the way that leads to it."""

    value: Json
    keys: tuple[str, ...] = ()
    holders: tuple[dict[str, Json], ...] = ()
    """The objects on that way, the innermost first."""
    problem: str = ""

    @property
    def key(self) -> str:
        return self.keys[-1] if self.keys else ""

    @property
    def in_a_response(self) -> bool:
        return self.keys == ("message",) or any(map(_names_an_answer, self.keys))

    @property
    def is_messages(self) -> bool:
        return isinstance(self.value, list) and any(map(is_item, self.value))

    @property
    def is_choices(self) -> bool:
        choices = self.value if self.key == "choices" and isinstance(self.value, list) else ()
        return any(as_object(one).keys() & _OF_A_CHOICE for one in choices)

    @property
    def is_response(self) -> bool:
        if self.keys[-1:] == ("output",) and self.holders[0].get("object") == "response":
            return True
        if not isinstance(self.value, (dict, list)):
            return False
        return self.is_choices or (self.in_a_response and (self.is_messages or is_item(self.value)))

    @property
    def is_words(self) -> bool:
        """A response that is a bare text."""
        return isinstance(self.value, str) and bool(self.value) and _names_words(self.key)

    def beside(self, *keys: str) -> Json:
        """The nearest value under one of these keys."""
        return next(filter(None, [one.get(key) for one in self.holders for key in keys]), None)


def fields_of(record: Json) -> Iterator[Field]:
    """Each value in a record's objects. A message is one value, as are a call and a list."""
    return _within(Field(record))


def _within(field: Field) -> Iterator[Field]:
    value = field.value
    if isinstance(value, str):
        yield from _saved_as_text(field) or [field]
    elif not isinstance(value, dict) or is_item(value) or len(field.keys) >= _MAX_DEPTH:
        yield field
    elif (is_like_a_call(value) or _lacks_a_role(field)) and not _holds_messages(value):
        yield replace(field, value={"role": "assistant"} | value) if _lacks_a_role(field) else field
    else:
        holders = value, *field.holders
        for key, inner in value.items():
            if key not in _NO_CONVERSATION and not is_reference(key):
                one = Field(inner, (*field.keys, key), holders, field.problem)
                yield from (
                    _within(one) if isinstance(inner, dict) or _may_be_json(inner) else (one,)
                )


def _may_be_json(value: Json) -> bool:
    return isinstance(value, str) and '"' in value


@remembered
def _names_an_answer(key: str) -> bool:
    return bool(_ANSWER.fullmatch(key))


@remembered
def _names_words(key: str) -> bool:
    return bool(_WORDS.fullmatch(key))


def _saved_as_text(field: Field) -> list[Field]:
    """A database's export has JSON inside its strings."""
    if not _SAVED_AS_TEXT.match(field.value) or not (saved := decode_whole(field.value)):
        return []
    inner = list(_within(replace(field, value=saved.value, problem=field.problem or saved.problem)))
    return inner if any(one.is_messages or one.is_response for one in inner) else []


def _lacks_a_role(field: Field) -> bool:
    if not _names_words(field.key) or "choices" in field.value or "output" in field.value:
        return False
    return any(field.value.get(key) for key in _OF_A_MESSAGE)


def _holds_messages(value: Json) -> bool:
    return any(map(is_item, recorded_objects(value)))
