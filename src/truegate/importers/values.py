"""A log's values may be of any type, whatever its format promises."""

from collections.abc import Iterator

from truegate.records.base import Json, as_text
from truegate.sources.nesting import levels


def list_of(value: Json) -> list[Json]:
    """A lone value counts as a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def text_of(value: Json) -> str:
    return value if type(value) is str else "" if value is None else as_text(value)


def first_of(record: dict[str, Json], *keys: str) -> Json:
    for key in keys:
        if (value := record.get(key)) is not None and value != "":
            return value
    return None


def objects_within(value: Json) -> Iterator[dict[str, Json]]:
    return (one for level in levels(value) for one in level if isinstance(one, dict))
