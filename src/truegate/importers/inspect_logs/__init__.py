"""Inspect's logs: an entry for each sample and epoch, and one for each that is missing."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import ValidationError, convert

from truegate.importers.entry import Entry
from truegate.importers.format import Format, unread
from truegate.importers.inspect_logs.records import Header
from truegate.importers.inspect_logs.samples import NAME, sample_entry
from truegate.importers.values import list_of, text_of
from truegate.records.base import Json, as_object
from truegate.sources.document import Document

_MOST_NAMED = 10_000


def sample_name(sample: Json, epoch: Json) -> str:
    return f"{text_of(sample)} (epoch {text_of(epoch)})"


def log_entries(header: Document, samples: Iterable[tuple[str, Document]]) -> Iterator[Entry]:
    names, failed = set(), False
    for name, sample in samples:
        names.add(name)
        failed = failed or bool(as_object(sample.value).get("error"))
        yield sample_entry(sample, name)
    try:
        plan = convert(header.value, Header)
    except ValidationError as error:
        yield _gap(header, f"the log's header cannot be read: {header.problem or error}")
        return
    if missing := list(_missing(header, plan, names)):
        yield from missing
    elif header.problem or not names:
        yield _gap(header, header.problem or "the log holds no samples")
    elif plan.status != "success" and not failed:
        yield _gap(header, f"the evaluation did not finish: its status is '{plan.status}'")


def _missing(header: Document, plan: Header, found: set[str]) -> Iterator[Entry]:
    cause = "it was stopped early or logged with --no-log-samples"
    if plan.status != "success":
        cause = f"its status is '{plan.status}', so finish it with `inspect eval-retry`"
    ids, epochs = plan.eval.dataset.sample_ids or [], plan.eval.config.epochs or 1
    planned = (sample_name(one, epoch + 1) for one in dict.fromkeys(ids) for epoch in range(epochs))
    named = list(islice((name for name in planned if name not in found), _MOST_NAMED))
    for name in named:
        yield _gap(header, f"this planned sample is not in the evaluation's log: {cause}", name)
    total = max(len(ids) * epochs, plan.results.total_samples if plan.results else 0)
    if (rest := total - len(found) - len(named)) > 0:
        yield _gap(header, f"the evaluation's log lacks {rest} of its planned samples: {cause}")


def _gap(header: Document, problem: str, name: str = "") -> Entry:
    return Entry(header.place, problem=problem, format=NAME, name=name)


def _is_log(value: Json) -> bool:
    return {"task", "dataset"} <= as_object(as_object(value).get("eval")).keys()


def _is_sample(value: Json) -> bool:
    """As it comes out of an archive."""
    return {"id", "epoch", "messages", "events"} <= as_object(value).keys()


def _name_of(sample: Json) -> str:
    return sample_name(as_object(sample).get("id"), as_object(sample).get("epoch", 1))


def _read(documents: Iterable[Document]) -> Iterator[Entry]:
    for document in documents:
        if _is_log(document.value):
            samples = list_of(document.value.get("samples"))
            named = ((_name_of(one), Document(document.place, one)) for one in samples)
            yield from log_entries(document, named)
        elif _is_sample(document.value):
            yield sample_entry(document, _name_of(document.value))
        else:
            yield unread(document)


FORMAT = Format(lambda value: _is_log(value) or _is_sample(value), _read)
