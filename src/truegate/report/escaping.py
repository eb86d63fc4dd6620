"""Markdown in which whatever a model or a file said stays text."""

import re
from collections.abc import Iterable

from truegate.report.terminal.page import printable

_PLAIN_WORD = re.compile(r"""[("']*\w+([-/.,'=]\w+|:\d\d)*%?[)"'.,;:?!]*""")


def as_table(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    head = list(columns)
    cells = ([str(cell).replace("|", "\\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *cells))


def as_words(text: str) -> str:
    """Any word that could be markup, a link or a mention is set as code, where it is none."""
    words = printable(text).split()
    return " ".join(word if _is_plain(word) else as_code(word) for word in words)


def _is_plain(word: str) -> bool:
    return bool(_PLAIN_WORD.fullmatch(word)) and not re.search(r"\b_|_\b|www\.", word.lower())


def as_code(text: str) -> str:
    """A backslash before a bar would undo the escape that keeps it inside a table's cell."""
    line = " ".join(printable(text).split()).replace("\\|", "\\ |")
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"
