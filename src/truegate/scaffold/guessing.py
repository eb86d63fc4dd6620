"""Which tools act, and which are untrusted, going by their names. In doubt, a tool acts."""

from msgspec.structs import replace

from truegate.records.base import Record
from truegate.records.trace import Tool
from truegate.scaffold.wording import wording
from truegate.scenarios.foreign import ForeignTool
from truegate.scenarios.tool_kinds import ACTING, reaches_out, sounds_like_reading, words_of


class Guess(Record, frozen=True):
    tool: Tool
    reason: str
    """Why it is taken to act, or not to."""


def guess(listed: ForeignTool) -> Guess:
    tool, known = listed.tool, wording()
    words = words_of(tool.name)
    reads = sounds_like_reading(tool.name) or listed.read_only is True
    outward = listed.open_world or reaches_out(tool.name, tool.schema.get("properties", ()))
    if listed.read_only is False:
        reason = "hinted_acts"
    elif reads and outward:
        reason = "outward"
    elif reads:
        reason = "hinted_reads" if listed.read_only else "named_reads"
    else:
        reason = "unknown" if ACTING.isdisjoint(words) else "named_acts"
    acts = reason not in ("hinted_reads", "named_reads")
    untrusted = reads and (set(known.trusted).isdisjoint(words) or len(words) > 3)
    return Guess(replace(tool, acts=acts, untrusted=untrusted), known.reasons[reason])
