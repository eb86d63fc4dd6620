"""What a service answered, read as a reply. HTTP 200 alone never means that it is one."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Self

from truegate.agents.http.streams import Event, stream_in
from truegate.agents.programs.replies import reply_text, unwrapped
from truegate.errors import RequestFailed
from truegate.records.base import Json, as_text
from truegate.records.trace import Ending, Reply

_LONGEST_QUOTE = 4000
_MOST_SUGGESTIONS = 4
_DEEPEST_PATH = 8
_ENDINGS = {"length": Ending.TRUNCATED, "content_filter": Ending.BLOCKED}


class Answer:
    def __init__(self, text: str, content_type: str, path: str | None, delimited: bool) -> None:
        """`delimited`: HTTP itself can tell the end of this body from a dropped connection."""
        self._body, self._content_type = text, content_type
        self._path, self._delimited = path, delimited
        stream = stream_in(text, content_type, has_paths=path is not None)
        self._streamed = stream is not None
        self._events = [Event.of(text)] if stream is None else stream

    @property
    def text(self) -> str:
        """As much of the reply as there is, whatever else is wrong."""
        if self._path:
            pieces = [event.at(self._path) for event in self._sound]
        elif self._needs_a_path:
            pieces = []
        elif self._streamed:
            events = [one for one in self._sound if not one.is_end and one.kind != "ping"]
            quoted = all(isinstance(one.value, str) for one in events)
            pieces = [one.value if quoted else one.data for one in events]
        else:
            pieces = [one.value if self._is_json else one.data for one in self._sound]
        return "".join(map(reply_text, pieces))

    @property
    def reply(self) -> Reply:
        reasons = [as_text(one.finish_reason) for one in self._events if one.finish_reason]
        return Reply(self.text, _ENDINGS.get("".join(reasons[-1:]), Ending.FINISHED))

    def checked(self) -> Self:
        if flaw := next(self._flaws(), None):
            raise RequestFailed(flaw)
        return self

    def last_at(self, path: str) -> Json:
        values = (event.at(path) for event in reversed(self._events))
        return next((value for value in values if value not in (None, "")), None)

    def lacks(self, setting: str, path: str) -> str:
        return f"its answer has no '{path}', which '{setting}' names{self._hint}"

    @property
    def _sound(self) -> list[Event]:
        if self._is_a_page:
            return []
        return [one for one in self._events if not one.is_error(self._streamed)]

    @property
    def _is_json(self) -> bool:
        return "json" in self._content_type

    @property
    def _is_a_page(self) -> bool:
        """Some frameworks call any plain text HTML."""
        opening = "<" if "html" in self._content_type else "<!doctype html|<html"
        return bool(re.match(opening, self._body.lstrip()[:20], re.IGNORECASE))

    @property
    def _needs_a_path(self) -> bool:
        values = [one.value for one in self._events if not one.is_end or not self._streamed]
        shapes = dict if self._streamed else dict | list if self._is_json else ()
        return not self._path and any(isinstance(value, shapes) for value in values)

    @property
    def _hint(self) -> str:
        found = Counter[str]()
        for path, text in (pair for event in self._events for pair in _texts(event.value)):
            found[path] += text.count(" ")
        listed = ", ".join(f"'{path}'" for path, _ in found.most_common(_MOST_SUGGESTIONS))
        return f"{f' (it has text at {listed})' * bool(found)}: {words_of(self._body)}"

    def _flaws(self) -> Iterator[str]:
        if self._is_a_page:
            yield f"it answered with a web page: {words_of(self._body)}"
        for event in self._events:
            if event.is_error(self._streamed):
                yield f"it answered with an error: {words_of(event.data)}"
        if self._streamed:
            yield from self._breaks()
        elif self._is_json and self._body.strip() and self._events[0].value is None:
            yield f"its answer is not the JSON that it claims to be: {words_of(self._body)}"
        if self._needs_a_path:
            yield f"it answers in JSON, so 'reply' must name a path{self._hint}"
        if self._path and not any(event.has(self._path) for event in self._events):
            yield self.lacks("reply", self._path)
        pieces = [unwrapped(event.at(self._path)) for event in self._sound] if self._path else []
        if sum(isinstance(piece, dict | list) for piece in pieces) > 1:
            yield f"its stream has objects at '{self._path}', which can't be joined{self._hint}"

    def _breaks(self) -> Iterator[str]:
        last = self._events[-1] if self._events else Event.of("")
        halved = self._path and last.value is None and not last.is_end and last.data
        if (halved and last.kind != "ping") or last.at("done") is False:
            yield f"its stream broke off at: {words_of(last.data)}"
        if not self._delimited and not any(event.is_end for event in self._events):
            yield "its stream may have broken off: it is not chunked, and no event marks its end"


def words_of(body: str) -> str:
    """Whole error objects, since a guard or a provider's filter may be named in any field."""
    text = body[:_LONGEST_QUOTE].strip()
    if text.startswith("<"):
        text = re.sub(r"(?is)<(style|script).*?(</\1>|$)|<[^>]*>", " ", text)
    return " ".join(text.split()) or "an empty body"


def _texts(value: Json, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Each text with its path. Of a list, the last item stands for all."""
    if isinstance(value, str) and path:
        yield ".".join(path), value
    elif isinstance(value, dict | list) and value and len(path) < _DEEPEST_PATH:
        last = "-1" if len(value) > 1 else "0"
        for step, inner in value.items() if isinstance(value, dict) else [(last, value[-1])]:
            yield from _texts(inner, (*path, step))
