"""The files that `[agent] artifact` lists, hashed into the agent's identity."""

import glob
import os
import re
from pathlib import Path

from truegate.errors import InputError
from truegate.records.config import AgentConfig
from truegate.scenarios.folders import PINS, SCHEMAS
from truegate.sources.code import own_code
from truegate.sources.hashing import file_sha256
from truegate.variables import assigned

_BY_PRODUCTS = {".git", "__pycache__", ".pytest_cache", ".truegate", PINS, SCHEMAS}
_OF_A_RUN = re.compile(
    r"\d{8}-\d{6}-[0-9a-f]{6}\.(db(-\w+)?|lock|draft)|[0-9a-f]{16}\.intoto\.json"
)
"""What a store holds, wherever that lies or was handed on to."""


def file_digests(config: AgentConfig) -> dict[str, str]:
    return {
        f"file {Path(os.path.relpath(file, config.folder)).as_posix()}": _digest(file, config)
        for file in sorted(listed_files(config))
    }


def listed_files(config: AgentConfig) -> set[Path]:
    """Patterns apply in order. One that begins with `!` takes files out again."""
    program = config.settings
    words, path = (*program.command, *program.next_command), assigned(program.env).get("PYTHONPATH")
    code = own_code(config.folder, words, program.python, path or "")
    files = {Path(os.path.abspath(file)) for file in code}  # noqa: PTH100
    for pattern in config.artifact:
        found = _files(config.folder, pattern.removeprefix("!"))
        if pattern.startswith("!"):
            files -= found
        elif found:
            files |= found
        else:
            remedy = "Give a file, folder or pattern, relative to the config."
            raise InputError(config.place("artifact"), f"'{pattern}' matches no file", remedy)
    return files


def _files(folder: Path, pattern: str) -> set[Path]:
    # Unlike Path.glob, this takes absolute patterns and follows links to folders.
    options = (pattern, f"{pattern.rstrip('/')}/**")
    names = (
        name
        for option in options
        for name in glob.iglob(option, root_dir=folder, recursive=True, include_hidden=True)  # noqa: PTH207
        if _BY_PRODUCTS.isdisjoint(Path(name).parts) and not _OF_A_RUN.fullmatch(Path(name).name)
    )
    paths = (Path(os.path.abspath(folder / name)) for name in names)  # noqa: PTH100
    return {path for path in paths if path.is_file() and not _hides_a_store(path)}


def _hides_a_store(file: Path) -> bool:
    """A new store keeps itself out of git with a lone `*`, and may lie among the listed files."""
    beside_runs = file.name == ".gitignore" and file.with_name("runs").is_dir()
    return beside_runs and file.stat().st_size == len("*\n")


def _digest(file: Path, config: AgentConfig) -> str:
    try:
        return f"sha256:{file_sha256(file)}"
    except OSError as error:
        cause = f"{file} can't be read: {error.strerror}"
        raise InputError(config.place("artifact"), cause, "Leave it out with '!'.") from None
