"""Truegate's own pages quote conversations, and are no logs."""

import re
from pathlib import Path

_HEAD = 4096
_PAGE = re.compile(r"<!doctype html>\n.*? · Truegate</title>".encode(), re.DOTALL)


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_PAGE.match(file.read(_HEAD)))
