"""Spans and log records, from OTLP's JSON or from what the Python SDK's console exporters print."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from truegate.importers.values import first_of, list_of, text_of
from truegate.records.base import Json, as_object
from truegate.records.lazy import regex

SpanId = tuple[str, str]
"""The trace's id and its own, in hex."""
_HEX = regex(r"(?:0x)?([0-9a-f]*)", re.IGNORECASE)
_FAILED = (2, "2", "STATUS_CODE_ERROR", "ERROR")


@dataclass(frozen=True, slots=True)
class Event:
    """An event on a span, or a log record that was written during one."""

    span: SpanId
    name: str
    time: int
    attributes: dict[str, Json]
    body: Json = None


@dataclass(frozen=True, slots=True)
class Span:
    id: SpanId
    parent: SpanId
    start: int
    """In nanoseconds."""
    end: int
    name: str = ""
    attributes: dict[str, Json] = field(default_factory=dict)
    events: tuple[Event, ...] = ()
    error: str = ""
    clipped: bool = False
    """The SDK dropped some of its attributes or events."""


def is_telemetry(value: Json) -> bool:
    record = as_object(value)
    return (
        first_of(record, *_spellings("resource_spans"), *_spellings("resource_logs")) is not None
        or ("span_id" in as_object(record.get("context")) and "attributes" in record)
        or {"body", "trace_id", "span_id", "attributes"} <= record.keys()
    )


def telemetry(record: dict[str, Json]) -> Iterator[Span | Event]:
    """Raises ValueError for an id or a time that cannot be read."""
    if "context" in record:
        yield _span(record | as_object(record["context"]))
    elif "body" in record:
        yield _event(record, _id_of(record))
    for span in _nested(record, "resource_spans", "scope_spans", "spans"):
        yield _span(span)
    for event in _nested(record, "resource_logs", "scope_logs", "log_records"):
        yield _event(event, _id_of(event))


def _span(record: dict[str, Json]) -> Span:
    own = _id_of(record)
    attributes, status = _attributes(record.get("attributes")), as_object(record.get("status"))
    failed = _get(status, "code", "status_code") in _FAILED or "error.type" in attributes
    error = _get(status, "message", "description") or attributes.get("error.type")
    return Span(
        own,
        parent=(own[0], _hex(_get(record, "parent_span_id", "parent_id"))),
        start=_time(_get(record, "start_time_unix_nano", "start_time")),
        end=_time(_get(record, "end_time_unix_nano", "end_time")),
        name=text_of(record.get("name")),
        attributes=attributes,
        events=tuple(_event(event, own) for event in _nested(record, "events")),
        error=text_of(error or "the span failed") if failed else "",
        clipped=bool(
            _get(record, "dropped_attributes_count") or _get(record, "dropped_events_count")
        ),
    )


def _event(record: dict[str, Json], span: SpanId) -> Event:
    attributes, body = _attributes(record.get("attributes")), record.get("body")
    name = _get(record, "event_name") or attributes.get("event.name") or record.get("name")
    time = _get(
        record, "time_unix_nano", "observed_time_unix_nano", "timestamp", "observed_timestamp"
    )
    return Event(span, text_of(name), _time(time), attributes, _value(body))


def _attributes(pairs: Json) -> dict[str, Json]:
    if isinstance(pairs, dict):
        return pairs
    objects = map(as_object, list_of(pairs))
    return {text_of(pair.get("key")): _value(pair.get("value")) for pair in objects}


def _value(typed: Json) -> Json:
    """OTLP wraps each value in an object that names its type. The console does not."""
    if not isinstance(typed, dict) or len(typed) > 1:
        return typed
    for key, value in typed.items():
        match key.replace("_v", "V"):
            case "arrayValue":
                return [_value(one) for one in list_of(as_object(value).get("values"))]
            case "kvlistValue":
                return _attributes(as_object(value).get("values"))
            case "intValue":
                return int(text_of(value))
            case "stringValue" | "boolValue" | "doubleValue" | "bytesValue":
                return value
    return typed or None


def _id_of(record: dict[str, Json]) -> SpanId:
    return _hex(_get(record, "trace_id")), _hex(_get(record, "span_id"))


def _hex(written: Json) -> str:
    """An id of nothing but zeros stands for none. In base64, an id ends in padding."""
    text = text_of(written)
    if digits := _HEX.fullmatch(text):
        text = digits[1].lower()
    elif text.endswith("="):
        text = base64.urlsafe_b64decode(text).hex()
    return text if text.strip("0") else ""


def _time(written: Json) -> int:
    text = text_of(written or 0)
    return (
        int(text)
        if text.isdigit()
        else round(datetime.fromisoformat(text).timestamp() * 1e6) * 1000
    )


def _nested(record: dict[str, Json], *path: str) -> list[dict[str, Json]]:
    level = [record]
    for key in path:
        level = [part for one in level for part in list_of(_get(one, key))]
        if not all(isinstance(part, dict) for part in level):
            raise ValueError(f"'{_spellings(key)[0]}' holds something other than objects")
    return level


def _get(record: dict[str, Json], *keys: str) -> Json:
    return first_of(record, *(spelling for key in keys for spelling in _spellings(key)))


def _spellings(key: str) -> tuple[str, str]:
    first, *others = key.split("_")
    return first + "".join(map(str.title, others)), key
