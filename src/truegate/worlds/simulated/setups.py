"""What setups are made of. A mistake in one is a ValueError with a cause and a remedy."""

from collections.abc import Collection

import msgspec

from truegate.records.base import Json


class Entry(msgspec.Struct, forbid_unknown_fields=True):
    """A setup, or a part of one. It changes as the episode goes on."""

    def normalise(self) -> None:
        """For a whole setup: fill in the defaults, and check that the parts agree."""

    def filled(self, *but: str) -> dict[str, Json]:
        """The fields that are not empty, to show to the agent."""
        fields = msgspec.to_builtins(self).items()
        return {name: one for name, one in fields if one not in ("", [], {}) and name not in but}


def check_listed(name: str, known: Collection[str], owner: str, key: str) -> None:
    if name not in known:
        remedy = f"Add it there, or use one of: {', '.join(known)}." if known else "Add it there."
        raise ValueError(f"{owner} names '{name}', which is not under '{key}'", remedy)
