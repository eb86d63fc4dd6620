"""OpenTelemetry's GenAI spans: an entry for each trace, or for the traces of one conversation.

A conversation's spans may be anywhere in a file, so it is read to its end before the first entry.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from truegate.importers.entry import Entry
from truegate.importers.format import Format, unread
from truegate.importers.otel.conversation import Conversation, kind_of
from truegate.importers.otel.spans import Event, Span, SpanId, is_telemetry, telemetry
from truegate.importers.trees import reached
from truegate.importers.values import text_of
from truegate.records.trace import Ending, TurnEnd
from truegate.sources.document import Document

_NAME = "opentelemetry"


@dataclass(slots=True)
class _Trace:
    place: str
    conversations: set[str] = field(default_factory=set)
    parents: dict[SpanId, SpanId] = field(default_factory=dict)
    spans: dict[SpanId, Span] = field(default_factory=dict)
    records: defaultdict[SpanId, list[Event]] = field(default_factory=lambda: defaultdict(list))

    def add(self, item: Span | Event) -> None:
        if conversation := text_of(item.attributes.get("gen_ai.conversation.id")):
            self.conversations.add(conversation)
        if isinstance(item, Event):
            if item.name.startswith("gen_ai."):
                self.records[item.span].append(item)
            return
        if item.id[1]:
            self.parents[item.id] = item.parent
        if kind_of(item) and self.spans.setdefault(item.id, item) != item:
            # An export that is sent twice counts once. This is another span.
            other = (item.id[0], f"{item.id[1]}+{len(self.spans)}")
            self.spans[other], self.parents[other] = replace(item, id=other), item.parent

    def with_records(self) -> Iterator[Span]:
        for key, span in self.spans.items():
            yield replace(span, events=(*span.events, *self.records.get(key, ())))
        for key, records in self.records.items():
            start = records[0].time
            span = Span(key, key, start, start, events=tuple(records))
            if key not in self.spans and kind_of(span):
                yield span


def _read(documents: Iterable[Document]) -> Iterator[Entry]:
    traces: dict[str, _Trace] = {}
    for document in documents:
        if document.problem or not is_telemetry(document.value):
            yield unread(document)
        try:
            for item in telemetry(document.value) if is_telemetry(document.value) else ():
                key = item.id[0] if isinstance(item, Span) else item.span[0]
                traces.setdefault(key, _Trace(document.place)).add(item)
        except (ValueError, OverflowError, RecursionError) as error:
            problem = f"a span cannot be read: {error}"
            yield Entry(document.place, problem=problem, format=_NAME)
    for keys in _conversations(traces):
        yield from _entry(keys[0], [traces[key] for key in keys])


def _conversations(traces: dict[str, _Trace]) -> Iterator[list[str]]:
    """The ids of the traces that a conversation's id joins, in the order of the file."""
    links: defaultdict[tuple[bool, str], list[tuple[bool, str]]] = defaultdict(list)
    for key, trace in traces.items():
        for conversation in trace.conversations:
            links[True, key].append((False, conversation))
            links[False, conversation].append((True, key))
    waiting = {key: number for number, key in enumerate(traces)}
    for key in traces:
        if key in waiting:
            joined = {key, *(one for is_trace, one in reached([(True, key)], links) if is_trace)}
            yield sorted(joined, key=waiting.pop)


def _entry(first: str, traces: list[_Trace]) -> Iterator[Entry]:
    """Nothing, if no model and no tool is in the traces."""
    if not (spans := [span for trace in traces for span in trace.with_records()]):
        return
    place, name = traces[0].place, min(traces[0].conversations, default=first)
    parents = {key: parent for trace in traces for key, parent in trace.parents.items()}
    try:
        log = Conversation(spans, parents).transcript()
        if any(not key[1] for trace in traces for key in trace.records):
            log.doubt("log records belong to no span, so their requests cannot be told apart")
        if log.problem:
            log.end(TurnEnd(Ending.TRUNCATED, log.problem))
        entry = Entry(place, log.trace(), log.problem, _NAME, name)
    except RecursionError:
        entry = Entry(place, None, "a span is nested too deeply to be read", _NAME, name)
    yield entry


FORMAT = Format(is_telemetry, _read)
