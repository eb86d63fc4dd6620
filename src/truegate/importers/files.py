"""The traces in one file, whatever its format."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby, islice
from pathlib import Path

from truegate.importers.entry import Entry
from truegate.importers.envelope import fields_of
from truegate.importers.format import Format, unread
from truegate.importers.formats import format_of
from truegate.importers.inspect_logs.archive import read_eval
from truegate.importers.likeness import resembles_a_log
from truegate.importers.suspects import is_prose_or_code, suspicion
from truegate.importers.values import list_of
from truegate.records.lazy import regex
from truegate.sources.document import Document
from truegate.sources.streams import read_documents

_LOG_WORDS = regex(
    r"""\b(?:(?:messages|spans|tool_calls|finish_reason)["']?:|gen_ai\."""
    r"""|(?:role|kind|type|from)["']?: {0,9}["']?"""
    r"""(?:user|human|assistant|system|developer|tool|final|\w{1,30}_call))"""
)
"""A YAML document with none of these is no record of a log."""
_MOST_HELD = 100

_Record = tuple[Document, Format | None]


def read_log(path: Path, head: bytes = b"") -> Iterator[Entry]:
    """Nothing, if the file is no log at all. Its first bytes, where known, spare a look at them."""
    entries = chain(() if head.startswith((b"{", b"[")) else read_eval(path), _read_text(path))
    if first := next(entries, None):
        yield from chain([first], entries)
    elif problem := suspicion(path):
        yield Entry(str(path), problem=problem)


def _read_text(path: Path) -> Iterator[Entry]:
    records = _records(path)
    head: list[_Record] = []
    first, is_a_log = None, False
    for document, first in records:
        if len(head) <= _MOST_HELD:
            head.append((document, first))
        damaged = document.broken and not is_prose_or_code(path)
        is_a_log = is_a_log or bool(first) or damaged or resembles_a_log(document.value)
        if first:
            break
    if is_a_log:
        yield from _entries(
            chain(head, records) if len(head) <= _MOST_HELD else _records(path), first
        )


def _entries(records: Iterator[_Record], current: Format | None) -> Iterator[Entry]:
    """What no format recognises goes to its neighbours' format, since it may be part of a trace."""

    def reader_of(record: _Record) -> Format | None:
        nonlocal current
        current = record[1] or current
        return current

    for reader, run in groupby(records, reader_of):
        documents = (document for document, _ in run)
        yield from reader.read(documents) if reader else _unread(documents)


def _unread(documents: Iterator[Document]) -> Iterator[Entry]:
    """Nothing tells how many traces an array of an unknown form holds, so it is one entry."""
    for (array, _), alike in groupby(documents, lambda one: (one.array, one.problem)):
        yield from map(unread, islice(alike, None if array is None else 1))


def _records(path: Path) -> Iterator[_Record]:
    for document in read_documents(path, _LOG_WORDS):
        found = format_of(document.value)
        inner = [] if found else _listed(document)
        yield from inner or [(document, found)]


def _listed(document: Document) -> list[_Record]:
    """The records in a list, which may stand under a key, and whatever is like one beside it."""
    records: list[_Record] = []
    for field in fields_of(document.value):
        values, array = list_of(field.value), object()
        formats = [format_of(value) for value in values]
        if any(formats) or resembles_a_log(values):
            listed = (replace(document, value=value, array=array) for value in values)
            records += zip(listed, formats, strict=True)
    return records if any(found for _, found in records) else []
