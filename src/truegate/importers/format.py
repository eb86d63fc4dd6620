"""What a log format is. Most hold one trace in each record, and are built with `each`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from truegate.importers.entry import Entry
from truegate.importers.transcript import NO_RULES, Transcript
from truegate.importers.values import first_of
from truegate.records.base import Json, as_object
from truegate.records.policy import Policy
from truegate.sources.document import Document

NAMES = ("id", "conversation_id", "session_id", "thread_id", "trace_id", "custom_id", "case_id")
_MORE_NAMES = ("run_id", "request_id", "task_id", "uuid", "name")


@dataclass(frozen=True, slots=True)
class Format:
    recognises: Callable[[Json], bool]
    read: Callable[[Iterable[Document]], Iterator[Entry]]
    """Gets a run of a file's documents, among them those that are broken or of no format."""


@dataclass(frozen=True, slots=True)
class Imported:
    """What a format made of one record."""

    format: str
    log: Transcript
    policy: Policy = NO_RULES
    name: str = ""
    """Where the record has no `id` or the like."""


def each(recognises: Callable[[Json], bool], read: Callable[[Json], Imported]) -> Format:
    def entries(documents: Iterable[Document]) -> Iterator[Entry]:
        for document in documents:
            yield entry_of(document, read) if recognises(document.value) else unread(document)

    return Format(recognises, entries)


def entry_of(document: Document, read: Callable[[Json], Imported]) -> Entry:
    try:
        imported = read(document.value)
        trace = imported.log.trace(imported.policy)
    except RecursionError:
        return Entry(document.place, problem="the record is nested too deeply to be read")
    name = first_of(as_object(document.value), *NAMES, *_MORE_NAMES)
    return Entry(
        document.place,
        trace,
        problem=document.problem or imported.log.problem,
        format=imported.format,
        name=str(name) if isinstance(name, str | int) else imported.name,
        document=document.value,
    )


def unread(document: Document) -> Entry:
    problem = document.problem or "this is no conversation in a format that Truegate reads"
    return Entry(document.place, problem=problem, document=document.value)
