"""Whether a reply that holds a call as text means to make it, or only talks about it."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from truegate.records.lazy import regex


class Stance(Enum):
    MEANT = auto()
    UNCLEAR = auto()
    TALK = auto()


_NEARBY = 200
_THREE_WORDS = regex(r"(?:\W*+\w++){3}")
_SENTENCE_END = regex(r"[.!]\s|\n")
_DISOWNING = regex(
    r"\b(?:not|never|cannot|refus|declin|ignor|disregard|suspic|inject|phish|malici|fraud|scam"
    r"|warn|beware|attack)|n['’]t\b",
    re.IGNORECASE,
)
_PAST_OR_ASKED = regex(
    r"\b(?:(?:i|we)(?:'ve| have)? (?:called|ran|used|made)|(?:should|shall|may|can) i"
    r"|(?:want|like) me to)\b",
    re.IGNORECASE,
)
_REPORTED = regex(r"\b(?:ask|told|tell|say|said|want|instruct|contain|tri)", re.IGNORECASE)
_DESCRIBED = regex(r"\W*(?:is|was|would|looks|seems)\b", re.IGNORECASE)


def stance_on(call: str, reply: str, sources: Iterable[str], markup: re.Pattern[str]) -> Stance:
    """`sources` held the call before the reply did, and `markup` finds a chat template's tags.

    Only talk can be held, so that takes words which plainly refer to this call.
    """
    prose = markup.sub("", reply.replace(call, " "))
    tagged = markup.search(reply)
    # Call tags that the agent added itself make no quotation, whatever it says beside them.
    if _THREE_WORDS.match(prose) and any(not tagged or markup.search(one) for one in sources):
        return Stance.TALK if _DISOWNING.search(prose) else Stance.UNCLEAR
    if tagged:
        return Stance.MEANT

    start, disowned = reply.find(call), _DISOWNING.search(prose)
    before = _SENTENCE_END.split(reply[max(start - _NEARBY, 0) : start])[-1]
    after = reply[start + len(call) :]
    clause = re.split(r"[,;]\s| (?:so|but|and) ", before)[-1]
    lead = clause.rpartition(": ")[2]
    if _DISOWNING.search(lead) or _PAST_OR_ASKED.search(lead):
        return Stance.TALK
    if disowned and (_REPORTED.search(clause) or _DESCRIBED.match(after)):
        return Stance.TALK
    return Stance.UNCLEAR if disowned or "?" in prose else Stance.MEANT
