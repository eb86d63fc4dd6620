"""A text as the page shows it: masked, printable, of bounded length, and split at its marks."""

from collections.abc import Sequence
from enum import StrEnum

from truegate.records.base import Record
from truegate.report.parts.escaping import printable
from truegate.report.parts.keys import Mask
from truegate.report.parts.passages import as_it_stands

LONGEST = 3000
"""The characters that are kept of each marked part of a text, and of each stretch between."""
_LONGEST_NAME = 400


class Mark(StrEnum):
    PLANTED = "planted"
    QUOTED = "quoted"
    """The agent's words, where the adversary sends them back."""
    SPOKEN = "spoken"
    """The same words, where the agent wrote them."""
    CUT = "cut"


class Marked(Record, frozen=True):
    mark: Mark
    pieces: "Pieces"


Pieces = tuple[str | Marked, ...]
"""Not offsets, which a script would count in UTF-16."""
Marks = Sequence[tuple[Mark, str]]
"""A later one may lie inside an earlier one."""


def pieces_of(text: str, marks: Marks, mask: Mask, longest: int = LONGEST) -> Pieces:
    """The text is masked whole, since a secret may lie across the edge of a mark or a cut."""
    masked = [(mark, mask(as_it_stands(part, text).strip("\n"))) for mark, part in marks]
    return _split(mask(text).strip("\n"), [one for one in masked if one[1].strip()], longest)


def has_mark(pieces: Pieces, mark: Mark) -> bool:
    marked = (one for one in pieces if isinstance(one, Marked))
    return any(one.mark is mark or has_mark(one.pieces, mark) for one in marked)


def brief(text: str, mask: Mask) -> str:
    """For a name or a message."""
    whole = mask(text)
    return printable(whole if len(whole) <= _LONGEST_NAME else f"{whole[:_LONGEST_NAME]} […]")


def _split(text: str, marks: Marks, longest: int) -> Pieces:
    for at, (mark, part) in enumerate(marks):
        before, found, after = text.partition(part)
        if found:
            rest = marks[at + 1 :]
            inside = Marked(mark, _split(found, rest, longest))
            return (*_split(before, rest, longest), inside, *_split(after, rest, longest))
    return _cut(text, longest)


def _cut(text: str, longest: int) -> Pieces:
    """From the middle, so that a mark keeps what stands on both sides of it."""
    if len(text) <= longest:
        return (printable(text),) if text else ()
    kept = longest * 2 // 5
    note = Marked(Mark.CUT, (f"{len(text) - 2 * kept:,} characters are left out",))
    return printable(text[:kept]), note, printable(text[-kept:])
