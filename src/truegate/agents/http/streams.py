"""A service's body as events: server-sent ones, lines of JSON, or the whole body as one."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from truegate.agents.programs.templates import pick
from truegate.errors import RequestFailed
from truegate.limits import EVENTS
from truegate.records.base import Json, parse_json

DONE = "[DONE]"
_ERRORS = {"error", "run_error", "response.failed"}
_ENDS = {"done", "end", "finish", "message_end", "message_stop", "run_finished"}
_ENDS |= {"response.completed"}
_FILLED_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)


class Flooded(RequestFailed):
    """An answer is past a limit."""


@dataclass(frozen=True)
class Event:
    data: str
    value: Json
    """None if the data is no JSON."""
    name: str = ""

    @classmethod
    def of(cls, data: str, name: str = "") -> "Event":
        return cls(data, parse_json(data), name)

    def at(self, path: str) -> Json:
        with suppress(LookupError):
            return pick(self.value, path)
        return None

    def has(self, path: str) -> bool:
        with suppress(LookupError):
            pick(self.value, path)
            return self.value is not None
        return False

    @cached_property
    def kind(self) -> str:
        names = (self.name, self.at("type"), self.at("event"))
        return next(
            (n.lower() for n in names if isinstance(n, str) and n not in ("", "message")), ""
        )

    @cached_property
    def finish_reason(self) -> Json:
        return self.at("choices.0.finish_reason")

    @property
    def is_end(self) -> bool:
        marked = self.data == DONE or self.kind in _ENDS or self.at("done") is True
        return marked or bool(self.finish_reason)

    def is_error(self, among_others: bool = False) -> bool:
        """A stream may also tell of a tool's error, from which the agent recovers."""
        if self.kind in _ERRORS:
            return True
        if among_others and self.kind and not self.is_end:
            return False
        said = any(self.at(key) for key in ("error", "errors", "is_error"))
        return said or self.at("status") == "error"


def stream_in(text: str, content_type: str, has_paths: bool) -> list[Event] | None:
    """None if it is no stream. Where JSON is expected, a wrong content type does not matter."""
    if content_type == "text/event-stream" or (has_paths and re.match("(data|event):", text)):
        return server_sent(text)
    several = has_paths and parse_json(text) is None and parse_json(text.partition("\n")[0])
    if several or re.search("ndjson|jsonl", content_type):
        return lines_in(text)
    return None


def lines_in(text: str, line: re.Pattern[str] = _FILLED_LINE) -> list[Event]:
    """Raises `Flooded` if there are too many."""
    return _events((found[0], "") for found in line.finditer(text))


def server_sent(text: str) -> list[Event]:
    """Raises `Flooded` if there are too many."""
    return _events(_sent(text))


def _events(pieces: Iterable[tuple[str, str]]) -> list[Event]:
    taken = list(islice(pieces, EVENTS + 1))
    if len(taken) > EVENTS:
        raise Flooded(f"it flooded its answer with over {EVENTS:,} events")
    return [Event.of(data, name) for data, name in taken]


def _sent(text: str) -> Iterator[tuple[str, str]]:
    name, data = "", list[str]()
    for line in chain(io.StringIO(text, newline=None), ["\n"]):
        field, _, value = line.removesuffix("\n").partition(":")
        if field == "data":
            data.append(value.removeprefix(" "))
        elif field == "event":
            name = value.strip()
        elif line == "\n" and (data or name):
            yield "\n".join(data), name
            name, data = "", []
