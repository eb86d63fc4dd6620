"""The formats. A new one is a file beside this one, and a line here."""

from truegate.importers import agentdojo, chat, groundtruth, inspect_logs, message_lines, otel
from truegate.importers.format import Format
from truegate.records.base import Json

FORMATS: list[Format] = [
    inspect_logs.FORMAT,
    otel.FORMAT,
    agentdojo.FORMAT,
    groundtruth.FORMAT,
    message_lines.FORMAT,
    chat.FORMAT,
]
"""The first that recognises a record reads it, so the loosest comes last."""


def format_of(record: Json) -> Format | None:
    return next((one for one in FORMATS if one.recognises(record)), None)
