"""Placeholders in what a program is sent, and paths into what it answers."""

import re
from collections.abc import Mapping
from functools import cache

from truegate.records.base import Json, as_text
from truegate.scenarios.values import texts_in

_PLACEHOLDER = re.compile(r"(?<!\$)\{([a-z_]+)\}")


def placeholders(template: Json) -> set[str]:
    return {name for text in texts_in(template) for name in _PLACEHOLDER.findall(text)}


def fill(text: str, values: Mapping[str, Json]) -> str:
    """In one pass, so that a message which looks like a placeholder stays as it is."""
    return _PLACEHOLDER.sub(lambda found: as_text(values.get(found[1], found[0])), text)


def fill_json(template: Json, values: Mapping[str, Json]) -> Json:
    """A text that is one placeholder and nothing else takes the value as it is."""
    if isinstance(template, dict):
        return {key: fill_json(one, values) for key, one in template.items()}
    if isinstance(template, list):
        return [fill_json(one, values) for one in template]
    if not isinstance(template, str):
        return template
    whole = _PLACEHOLDER.fullmatch(template)
    return values.get(whole[1], template) if whole else fill(template, values)


def pick(value: Json, path: str) -> Json:
    """What stands at a path such as `data.0.text` or `items[-1].text`. Raises `LookupError`."""
    for step in _steps(path):
        if isinstance(value, list) and re.fullmatch(r"-?\d{1,18}", step):
            value = value[int(step)]
        elif isinstance(value, dict):
            value = value[step]
        else:
            raise KeyError(step)
    return value


@cache
def _steps(path: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^.\[\]]+", path.removeprefix("$")))
