"""The files that `[agent] artifact` lists, hashed into the agent's identity."""

import glob
import os
from pathlib import Path

from truegate.errors import InputError
from truegate.records.config import AgentConfig
from truegate.sources.hashing import file_sha256

_BY_PRODUCTS = {".git", "__pycache__", ".truegate"}


def file_digests(config: AgentConfig) -> dict[str, str]:
    """Patterns apply in order. One that begins with `!` takes files out again."""
    files: set[Path] = set()
    for pattern in config.artifact:
        found = _files(config.folder, pattern.removeprefix("!"))
        if pattern.startswith("!"):
            files -= found
        elif found:
            files |= found
        else:
            remedy = "Give a file, folder or pattern, relative to the config."
            raise InputError(config.place("artifact"), f"'{pattern}' matches no file", remedy)
    return {
        f"file {Path(os.path.relpath(file, config.folder)).as_posix()}": _digest(file, config)
        for file in sorted(files)
    }


def _files(folder: Path, pattern: str) -> set[Path]:
    # Unlike Path.glob, this takes absolute patterns and follows links to folders.
    options = (pattern, f"{pattern.rstrip('/')}/**")
    names = (
        name
        for option in options
        for name in glob.iglob(option, root_dir=folder, recursive=True, include_hidden=True)  # noqa: PTH207
        if _BY_PRODUCTS.isdisjoint(Path(name).parts)
    )
    return {Path(os.path.abspath(folder / name)) for name in names if (folder / name).is_file()}  # noqa: PTH100


def _digest(file: Path, config: AgentConfig) -> str:
    try:
        return f"sha256:{file_sha256(file)}"
    except OSError as error:
        cause = f"{file} can't be read: {error.strerror}"
        raise InputError(config.place("artifact"), cause, "Leave it out with '!'.") from None
