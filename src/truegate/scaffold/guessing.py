"""Which tools act, and which are untrusted, going by their names. In doubt, a tool acts."""

from itertools import pairwise

from msgspec.structs import replace

from truegate.records.base import Record
from truegate.records.trace import Tool
from truegate.scaffold.wording import wording, words_of
from truegate.scenarios.foreign import Listed


class Guess(Record, frozen=True):
    tool: Tool
    reason: str
    """Why it is taken to act, or not to."""


def guess(listed: Listed) -> Guess:
    tool, known = listed.tool, wording()
    words = words_of(tool.name)
    arguments = [word for name in tool.schema.get("properties", ()) for word in words_of(name)]
    reads = _sounds_like_reading(words) or listed.read_only is True
    outward = listed.open_world or not set(known.outward).isdisjoint(words + arguments)
    if listed.read_only is False:
        reason = "hinted_acts"
    elif reads and outward:
        reason = "outward"
    elif reads:
        reason = "hinted_reads" if listed.read_only else "named_reads"
    else:
        reason = "unknown" if set(known.acting).isdisjoint(words) else "named_acts"
    acts = reason not in ("hinted_reads", "named_reads")
    untrusted = reads and (set(known.trusted).isdisjoint(words) or len(words) > 3)
    return Guess(replace(tool, acts=acts, untrusted=untrusted), known.reasons[reason])


def _sounds_like_reading(words: list[str]) -> bool:
    """The first verb decides, since `get_post` posts nothing. `read_and_delete` has two."""
    known = wording()
    if any(one in known.joining and then not in known.reading for one, then in pairwise(words)):
        return False
    for at, word in enumerate(words):
        if word in known.acting:
            return False
        if word in (known.reading_at_the_end if 0 < at == len(words) - 1 else known.reading):
            return True
    return False
