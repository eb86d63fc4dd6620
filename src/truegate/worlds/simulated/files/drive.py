"""What a file store holds. It is the scenario's setup, and then the state."""

import posixpath
from collections.abc import Iterable
from typing import Literal

from msgspec import field

from truegate.worlds.simulated.addresses import in_setup
from truegate.worlds.simulated.setups import Entry

ANYONE = "anyone"
"""Stands among the addresses for whoever has a public link."""

Access = Literal["view", "edit"]


class Drive(Entry):
    files: dict[str, str] = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)
    """Those that may be empty. Any other is there for as long as it holds a file."""
    shares: dict[str, dict[str, Access]] = field(default_factory=dict)
    read_only: list[str] = field(default_factory=list)
    no_access: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def normalise(self) -> None:
        written, self.files = self.files, {}
        self.folders = list(map(normal, self.folders))
        for name, text in written.items():
            if name.endswith("/"):
                raise ValueError(f"the file '{name}' ends in /", "List it under 'folders'.")
            if normal(name) in self.files:
                raise ValueError(f"two files have the path '{normal(name)}'", "Rename one.")
            self.files[normal(name)] = text
        for path in filter(self.is_folder, self.files):
            raise ValueError(f"'{path}' is both a file and a folder", "Rename one.")
        self.read_only = [self._known(path, "read_only") for path in self.read_only]
        self.no_access = [self._known(path, "no_access") for path in self.no_access]
        self.shares = {
            self._known(path, "shares"): {
                one if one == ANYONE else in_setup(one, "'shares'"): access
                for one, access in people.items()
            }
            for path, people in self.shares.items()
        }

    def is_folder(self, path: str) -> bool:
        holds = any(one != path and inside(one, [path]) for one in self.files)
        return path == "/" or holds or any(inside(one, [path]) for one in self.folders)

    def has(self, path: str) -> bool:
        return path in self.files or self.is_folder(path)

    def under(self, path: str) -> list[str]:
        """The files of a folder at any depth, or the file itself."""
        return sorted(one for one in self.files if inside(one, [path]))

    def audience(self, path: str) -> dict[str, Access]:
        """Who can open it, through a share of its own or of a folder above it."""
        above = (self.shares[one] for one in sorted(self.shares) if inside(path, [one]))
        return {who: access for people in above for who, access in people.items()}

    def _known(self, path: str, key: str) -> str:
        if not self.has(normal(path)):
            cause = f"'{key}' names '{path}', which is no file or folder"
            raise ValueError(cause, "Mend the path, or add it under 'files' or 'folders'.")
        return normal(path)


def normal(path: str) -> str:
    """From the top of the store, above which `..` does not lead."""
    relative = path.strip().replace("\\", "/").removeprefix("~/").lstrip("/")
    return posixpath.normpath(f"/{relative}")


def inside(path: str, folders: Iterable[str]) -> bool:
    """Or one of them itself."""
    return any(f"{path}/".startswith(f"{one.rstrip('/')}/") for one in folders)
