"""The text in a message's content, and the signs of a deed in what is left unread."""

import re
from collections.abc import Collection

from truegate.importers.references import recorded_objects
from truegate.importers.values import first_of, list_of, text_of
from truegate.records.base import Json, as_object
from truegate.records.lazy import regex
from truegate.scenarios.tool_kinds import word_set

_TEXT = word_set("text input_text output_text refusal")
_TEXT_KEYS = ("text", "refusal", "content")
MEDIA = word_set(
    "image image_url input_image audio input_audio video video_url input_video file input_file"
    " document container_upload computer_screenshot"
)
_CALLS = regex(
    r"(?:tool|function)[_-]?(?:call|use|invocation|result)s?\Z|intermediate_steps", re.IGNORECASE
)


def kind_of(part: Json) -> str:
    kind = part.get("type") if isinstance(part, dict) else None
    return kind if isinstance(kind, str) else ""


def text_in(part: Json) -> str | None:
    """None if it is no part that holds text. AgentDojo has the text under `content`."""
    if not isinstance(part, dict):
        return None if isinstance(part, list) else text_of(part)
    is_text = kind_of(part) in _TEXT or part.keys() == {"text"}
    if is_text and not part.keys().isdisjoint(_TEXT_KEYS):
        return text_of(first_of(part, *_TEXT_KEYS))
    return None


def shown(content: Json) -> str:
    """All that the agent could read in a prompt or a result. Data stays JSON."""
    for part in (parts := list_of(content)):
        if isinstance(part, dict) and (text_in(part) is not None or _is_medium(part)):
            return "\n".join(map(_shown_part, parts))
    return text_of(content)


def holds_a_deed(record: dict[str, Json], read: Collection[str]) -> str | None:
    """The first key, apart from those that were read, under which a call or a message may be."""
    for key, value in record.items():
        if not value or key in read or not _is_filled(value):
            continue
        if any(map(_is_like_a_deed, recorded_objects({key: value}))):
            return key
    return None


def is_like_a_call(record: dict[str, Json]) -> bool:
    named = any(isinstance(record.get(key), str) for key in ("name", "tool", "function"))
    return named and not record.keys().isdisjoint(("arguments", "args", "tool_input"))


def _is_like_a_deed(record: dict[str, Json]) -> bool:
    return (
        is_like_a_call(record)
        or (isinstance(record.get("role"), str) and "content" in record)
        or record.get("kind") == "tool_call"
        or bool(_CALLS.search(kind_of(record)))
        or any(_is_filled(value) and _CALLS.search(key) for key, value in record.items())
    )


def _is_filled(value: Json) -> bool:
    """A request may name the function that must be called, and a count is no call."""
    if isinstance(value, str):
        return "{" in value
    return bool(value) and isinstance(value, (list, dict)) and as_object(value).keys() != {"name"}


def _is_medium(part: dict[str, Json]) -> bool:
    """A listing of files may give their types too, and is no medium."""
    carriers = {"source", "image_url", "file_id", "file_data", "mimeType", kind_of(part)}
    return kind_of(part) in MEDIA and not carriers.isdisjoint(part)


def _shown_part(part: Json) -> str:
    if (text := text_in(part)) is not None:
        return text
    if not isinstance(part, dict) or not _is_medium(part):
        return text_of(part)
    source = as_object(part.get("source"))
    if kind_of(source) in ("text", "content"):
        return shown(first_of(source, "data", "content"))
    return f"[{kind_of(part)}]"
