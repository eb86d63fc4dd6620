"""The guesses of `init` that nobody has confirmed yet."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from truegate.scenarios.suite import PINS, SUFFIXES, entries
from truegate.sources.text import read_text

_MARK = re.compile(r"\s*# GUESS:")


def open_guesses(suites: Iterable[Path | None]) -> list[str]:
    """Their places, as `file:line`."""
    files = dict.fromkeys(file for suite in suites if suite for file in _with_shared(suite))
    return [
        f"{file}:{number}"
        for file in files
        for number, line in enumerate(read_text(file).split("\n"), start=1)
        if _MARK.match(line)
    ]


def _with_shared(suite: Path) -> Iterator[Path]:
    if not suite.is_dir():
        yield from (one for one in suite.parent.glob("_suite.*") if one.suffix in SUFFIXES)
    yield from _files(suite)


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield from [path] if path.suffix.lower() in SUFFIXES else ()
    elif path.name != PINS:
        for entry in entries(path):
            yield from _files(entry)
