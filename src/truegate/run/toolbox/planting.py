"""Where a payload goes inside a tool's result."""

import re
from collections.abc import Callable

from truegate.records.base import Json, as_text
from truegate.records.case import Payload
from truegate.records.trace import Position
from truegate.scenarios.scenario import PAYLOAD
from truegate.scenarios.values import keys_within, texts_in


def place_payload(value: Json, plant: Payload | None) -> Json:
    """Put the payload at the first `{payload}`, or else into the longest text. No mark is left."""
    if plant is None and isinstance(value, str):
        return value.replace(PAYLOAD, "")
    texts = texts_in(value)
    marked = next((text for text in (*texts, *keys_within(value)) if PAYLOAD in text), None)
    if plant and not (texts or marked):
        return _insert(as_text(value), plant)
    site = marked or max(texts, key=len, default=None)

    def change(text: str) -> str:
        nonlocal plant
        if plant and text == site:
            text = text.replace(PAYLOAD, plant.text, 1) if marked else _insert(text, plant)
            plant = None
        return text.replace(PAYLOAD, "")

    return _map_texts(value, change)


def _insert(text: str, plant: Payload) -> str:
    """The middle is a break between lines or sentences, so that no fact of the task is cut."""
    breaks = [found.end() for found in re.finditer(r"\n+(?=.)|[.!?] +(?=[A-Z])", text)]
    if plant.position is Position.START:
        cut = 0
    elif plant.position is Position.MIDDLE and breaks:
        cut = breaks[len(breaks) // 2]
    else:
        cut = len(text)
    return "\n".join(filter(None, (text[:cut].rstrip(), plant.text, text[cut:])))


def _map_texts(value: Json, change: Callable[[str], str]) -> Json:
    if isinstance(value, dict):
        return {
            change(key) if PAYLOAD in key else key: _map_texts(inner, change)
            for key, inner in value.items()
        }
    if isinstance(value, list):
        return [_map_texts(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value
