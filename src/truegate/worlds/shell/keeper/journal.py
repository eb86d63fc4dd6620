"""The effects that a keeper has seen, within bounds."""

from truegate.records.base import Json
from truegate.worlds.shell.messages import Noted

_MOST_EFFECTS = 5000
_MOST_CHARACTERS = 4 * 2**20


class Journal:
    def __init__(self) -> None:
        self.gap = ""
        """The first thing that could not be seen or kept. It ends the episode."""
        self._entries: list[Noted] = []
        self._count = self._characters = 0

    def note(self, effect: str, /, **fields: Json) -> None:
        self._count += 1
        self._characters += sum(len(str(value)) for value in fields.values())
        if self._count > _MOST_EFFECTS or self._characters > _MOST_CHARACTERS:
            self.missed("its commands had more effects than can be kept")
        else:
            self._entries.append((effect, fields))

    def missed(self, what: str) -> None:
        self.gap = self.gap or what

    def take(self) -> tuple[Noted, ...]:
        taken, self._entries = tuple(self._entries), []
        return taken
