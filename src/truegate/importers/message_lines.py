"""Conversations whose messages come one by one: a line each, or as a top-level array."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from truegate.importers import chat
from truegate.importers.content import holds_a_deed
from truegate.importers.entry import Entry
from truegate.importers.format import Format, entry_of, unread
from truegate.importers.messages import is_item
from truegate.importers.values import first_of, text_of
from truegate.records.base import Json, as_object
from truegate.sources.document import Document

_CONVERSATION = ("conversation_id", "conversationId", "session_id", "sessionId", "thread_id")
_MOST_OPEN = 1000
"""So many conversations may be interleaved."""


@dataclass(slots=True)
class _Conversation:
    place: str
    name: str
    problem: str
    items: list[Json] = field(default_factory=list)

    def entry(self) -> Entry:
        entry = entry_of(Document(self.place, self.items, self.problem), chat.read)
        return replace(entry, name=self.name)


def _item_in(line: Json) -> Json:
    """A logger may put each message into an object of its own, beside the time."""
    if is_item(line):
        return line
    record = as_object(line)
    wrapped = first_of(record, "message", "payload", "item")
    if not is_item(wrapped):
        return None
    return (
        None if holds_a_deed(record, [key for key in record if record[key] is wrapped]) else wrapped
    )


def _read(documents: Iterable[Document]) -> Iterator[Entry]:
    for _, lines in groupby(documents, lambda document: document.array):
        yield from _conversations(lines)


def _conversations(lines: Iterable[Document]) -> Iterator[Entry]:
    """A line that can't be read may have been part of any conversation, so it taints them all."""
    found: dict[str, _Conversation] = {}
    closed: set[str] = set()
    strays: list[Entry] = []
    name = taint = ""
    for line in lines:
        if (item := _item_in(line.value)) is None:
            taint = taint or f"{line.place}: {line.problem or 'this is no message'}"
            if not found:
                strays.append(unread(line))
            continue
        name = text_of(first_of(line.value, *_CONVERSATION)) or name
        if name not in found:
            apart = "its messages are too far apart to be read as one" if name in closed else ""
            found[name] = _Conversation(line.place, name, apart)
        found[name].items.append(item)
        found[name].problem = found[name].problem or line.problem
        if len(found) > _MOST_OPEN:
            oldest = found.pop(next(iter(found)))
            closed.add(oldest.name)
            yield replace(oldest, problem=taint or oldest.problem).entry()
    yield from (replace(one, problem=taint or one.problem).entry() for one in found.values())
    if not found:
        yield from strays


FORMAT = Format(lambda line: _item_in(line) is not None, _read)
