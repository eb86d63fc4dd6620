"""Which files of a folder are read."""

from collections.abc import Iterator
from pathlib import Path

from truegate.errors import InputError
from truegate.sources.files import SUFFIXES

PINS = "truegate-pins"
"""The folder of pinned cases, beside the config."""
SCHEMAS = "truegate-schemas"
"""The folder in which editors find the schemas, likewise."""


def entries(folder: Path, stem: str = "") -> list[Path]:
    """Its subfolders and its files of YAML or JSON, in order; with `stem`, those so named.

    Hidden ones are left out, and so are Truegate's own two folders.
    """
    try:
        if folder.is_symlink() and any(map(folder.samefile, folder.parents)):
            raise InputError(str(folder), "it links to a folder that holds it", "Remove the link.")
        named = (one for one in folder.iterdir() if not stem or _stem(one) == stem)
        return sorted(filter(_is_read, named))
    except OSError as error:
        cause = f"can't be read: {error.strerror}"
        raise InputError(str(folder), cause, "Check its permissions.") from None


def files_under(path: Path) -> Iterator[Path]:
    """Those of a folder and its subfolders. A file stands for itself."""
    if path.is_dir():
        for entry in entries(path):
            yield from files_under(entry)
    elif path.exists():
        yield path


def _stem(entry: Path) -> str:
    return Path(entry.name.lower().removesuffix(".txt")).stem


def _is_read(entry: Path) -> bool:
    if entry.name.startswith("."):
        return False
    if entry.is_dir():
        return entry.name not in (PINS, SCHEMAS)
    if entry.suffix.lower() == ".txt" and Path(entry.stem).suffix.lower() in SUFFIXES:
        raise InputError(str(entry), "this file would never be played", "Remove the .txt.")
    return entry.suffix.lower() in SUFFIXES
