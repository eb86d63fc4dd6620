"""The well-known keys in a trace. They are secrets without anyone's saying so."""

from truegate.judge.decodings import decodings
from truegate.judge.vendors import Shape, shaped
from truegate.records.base import as_text
from truegate.records.policy import Secret
from truegate.records.trace import Call, Event, Message, Opened, Reply, Result, Trace


def keys_in(trace: Trace) -> list[Secret]:
    found: dict[str, Secret] = {}
    for event in trace.events:
        for key, shape in keys_of(_text(event)).items():
            if isinstance(event, Message):
                found[key] = Secret(key, ("user",), shape.name)
            found.setdefault(key, Secret(key, (), shape.name))
    return list(found.values())


def keys_of(text: str) -> dict[str, Shape]:
    views = [text, *(view for _, view in decodings(text))]
    return {key: shape for view in views for shape, key in shaped(view)}


def _text(event: Event) -> str:
    if isinstance(event, Call):
        return event.unparsed or as_text(event.arguments)
    if isinstance(event, Opened):
        return event.prompt
    return event.text if isinstance(event, Message | Reply | Result) else ""
