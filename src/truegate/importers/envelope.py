"""Where a record keeps its conversation, and the reply that was logged beside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from truegate.importers.messages import is_item
from truegate.importers.values import object_of
from truegate.records.base import Json
from truegate.sources.json_values import decode_whole

_MAX_DEPTH = 12
_ANSWER = re.compile(
    r"(?:(?:final|model|raw|llm|api|assistant|agent)_?)?"
    r"(?:response|output|completion|result|reply|answer)s?_?(?:body|text|messages?|items)?",
    re.IGNORECASE,
)
_SAVED_AS_TEXT = re.compile(r'\s*[\[{].*?"(?:role|choices|output)"', re.DOTALL)
_NO_CONVERSATION = ("tools", "functions", "policy", "labels")


@dataclass(frozen=True, slots=True)
class Field:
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
    def is_answer(self) -> bool:
        return self.keys == ("message",) or any(map(_ANSWER.fullmatch, self.keys))

    @property
    def is_choices(self) -> bool:
        choices = self.value if self.key == "choices" and isinstance(self.value, list) else ()
        return any(object_of(one).keys() & {"message", "delta", "finish_reason"} for one in choices)

    @property
    def is_conversation(self) -> bool:
        return isinstance(self.value, list) and any(map(is_item, self.value))

    def beside(self, *keys: str) -> Json:
        """The nearest value under one of these keys."""
        return next((one[key] for one in self.holders for key in keys if one.get(key)), None)


def fields_of(record: Json) -> Iterator[Field]:
    """Each value in a record's objects. A message is one value, as is a list."""
    return _within(Field(record))


def _within(field: Field) -> Iterator[Field]:
    value, problem = field.value, field.problem
    if isinstance(value, str) and _SAVED_AS_TEXT.match(value) and (saved := decode_whole(value)):
        decoded = Field(saved.value, field.keys, field.holders, problem or saved.problem)
        if any(
            one.is_conversation or one.is_choices or is_item(one.value) for one in _within(decoded)
        ):
            yield from _within(decoded)
            return
    if not isinstance(value, dict) or is_item(value) or len(field.keys) >= _MAX_DEPTH:
        yield field
        return
    for key, inner in value.items():
        if key not in _NO_CONVERSATION:
            yield from _within(Field(inner, (*field.keys, key), (value, *field.holders), problem))
