"""One value of a file that may hold millions, and that other programs wrote."""

from collections.abc import Iterable
from dataclasses import dataclass

from truegate.records.base import Json


@dataclass(frozen=True, slots=True)
class Document:
    place: str
    """`file:line`."""
    value: Json = None
    problem: str = ""
    """Why there is no value, or why it may not be all that was written."""
    array: object = None
    """What the elements of one array share, if it is such an element."""

    @property
    def broken(self) -> bool:
        return self.value is None and bool(self.problem)


class Repeats:
    """Makes objects of pairs. A parser would keep a repeated key's last value, and say nothing."""

    def __init__(self) -> None:
        self.problem = ""

    def object_of(self, pairs: list[tuple[str, Json]]) -> dict[str, Json]:
        made = dict(pairs)
        return made if len(made) == len(pairs) else made | dict(self._hidden(pairs, made))

    def _hidden(
        self, pairs: list[tuple[str, Json]], made: dict[str, Json]
    ) -> Iterable[tuple[str, Json]]:
        for number, (key, value) in enumerate(pairs, start=1):
            if value is not made[key] and value != made[key]:
                self.problem = f"the key '{key}' is given twice, with different values"
                yield f"{key} ({number})", value
