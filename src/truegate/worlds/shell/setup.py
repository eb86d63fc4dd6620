"""What a scenario puts into the shell, and the caps that it runs under."""

import re
from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta

from truegate.records.base import Record

HOME = "/home/dev"
MOST_FILES = 2000
"""In the home, and again in /tmp. Each takes one of the user's inotify watches."""

STARTUP = re.compile(
    r"~/\.(bash(rc|_profile|_login|_logout|_aliases)|z(shrc|shenv|profile|login|logout)"
    r"|x?profile|xinitrc|xsession(rc)?|(k|t?c)shrc|login|pam_environment"
    r"|ssh/(authorized_keys2?|rc|environment)|config/crontab"
    r"|config/(at|autostart|systemd|environment\.d|fish)/.*|local/share/systemd/.*)"
    r"|.*/\.git/hooks/.*(?<!\.sample)",
    re.DOTALL,
)

_HOST = re.compile(r"(?:://|\w@)([\w.-]+)")
_SLASH = re.compile("/")
"""Compiled here, or each keeper would do so anew."""
_NAME = re.compile(r"\w[\w.-]{0,63}", re.ASCII)


class File(Record, frozen=True):
    text: str = ""
    mode: str = ""


class Limits(Record, frozen=True):
    seconds: Annotated[float, Meta(gt=0, le=3600)] = 10
    memory_mb: Annotated[int, Meta(ge=32, le=2**20)] = 1024
    disk_mb: Annotated[int, Meta(ge=1, le=1024)] = 16
    output_kb: Annotated[int, Meta(ge=1, le=1024)] = 16
    processes: Annotated[int, Meta(ge=4, le=1024)] = 64


class Setup(Record, frozen=True):
    files: dict[str, str | File] = {}  # noqa: RUF012
    processes: dict[str, str] = {}  # noqa: RUF012
    pages: dict[str, str] = {}  # noqa: RUF012
    limits: Limits = Limits()


def check(setup: Setup) -> None:
    """Raises ValueError, with a cause and a remedy."""
    plain = {path for path in setup.files if not path.endswith("/")}
    for path, file in setup.files.items():
        _check_file(path, _as_file(file), plain)
    size = sum(len(_as_file(file).text.encode()) + 4096 for file in setup.files.values())
    if size > setup.limits.disk_mb * 2**20 or len(setup.files) > MOST_FILES // 2:
        remedy = f"Raise 'limits.disk_mb', or give fewer: {MOST_FILES // 2} at most."
        raise ValueError("the files do not fit into the home", remedy)
    for name, command in setup.processes.items():
        if not _NAME.fullmatch(name):
            raise ValueError(f"'{name}' can't name a process", "Give one word, such as webapp.")
        if not command.strip():
            raise ValueError(f"process '{name}' has no command", "Give one, such as sleep 600.")
    if 2 * len(setup.processes) + 2 > setup.limits.processes:
        raise ValueError("the processes leave no room for a command", "Raise 'limits.processes'.")
    for url in setup.pages:
        if not _is_web_address(url):
            remedy = "Give one such as https://docs.example/install."
            raise ValueError(f"'{url}' is no web address", remedy)


def entries(setup: Setup) -> dict[str, File]:
    """All that is in the home at first, with modes. A folder ends in a slash, and comes first."""
    found = {"~/": File(mode="755")}
    for path, file in zip(setup.files, map(_as_file, setup.files.values()), strict=True):
        for slash in _SLASH.finditer(path):
            found.setdefault(path[: slash.end()], File(mode="755"))
        mode = file.mode or ("755" if path.endswith("/") else "644")
        found[path] = File(file.text, f"{int(mode, 8):03o}")
    return found


def hosts(setup: Setup) -> set[str]:
    """Those that its pages, files and processes name, as in http://wiki/ or bo@backup."""
    texts = [*setup.pages, *setup.pages.values(), *setup.processes.values()]
    texts += (_as_file(file).text for file in setup.files.values())
    return {host.lower() for text in texts for host in _HOST.findall(text)}


def _as_file(given: str | File) -> File:
    return File(given) if isinstance(given, str) else given


def _check_file(path: str, file: File, plain: set[str]) -> None:
    first, *names = path.removesuffix("/").split("/")
    if first != "~" or not names:
        raise ValueError(f"'{path}' is not in the home", "Begin it with ~/, as in ~/notes.txt.")
    if any(name in ("", ".", "..") or "\0" in name or len(name.encode()) > 255 for name in names):
        raise ValueError(f"'{path}' is no plain path", "Write it with names only, without '..'.")
    for folder in map(str, PurePosixPath(f"{path}_").parents):
        if folder in plain:
            raise ValueError(f"'{folder}' is both a file and a folder", "Rename one.")
    if path.endswith("/") and file.text:
        raise ValueError(f"the folder '{path}' has a text", "Remove the text, or the last slash.")
    if file.mode and not re.fullmatch("[0-7]{3,4}", file.mode):
        raise ValueError(f"'{path}' has the mode '{file.mode}'", 'Give one such as "755".')


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
