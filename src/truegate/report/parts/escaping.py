"""Whatever a model or a file said stays text: in any format, and in Markdown."""

import re
from collections.abc import Iterable

# Controls, line separators, what XML forbids, and the marks that hide text or change its direction.
_UNSAFE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
    "\ufffe\uffff\U000e0000-\U000e007f]"
)
_PLAIN_WORD = re.compile(r"""[("']*\w+([-/.,'=]\w+|:\d\d)*%?[)"'.,;:?!]*""")


def printable(text: str) -> str:
    """Control characters are spelled out, and no line can pass for a CI runner's command."""
    spelled = _UNSAFE.sub(lambda c: c[0].encode("unicode_escape").decode(), text.expandtabs(4))
    return re.sub(r"##(?=\w*\[)", "## ", spelled)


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
