"""The guesses of `init` that nobody has confirmed yet."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from truegate.scenarios.folders import entries, files_under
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
    if suite.is_file():
        yield from entries(suite.parent, "_suite")
    yield from files_under(suite)
