"""Whether a user's last message, in English, merely takes leave and so needs no answer."""

import re

from truegate.records.lazy import regex
from truegate.scenarios.tool_kinds import ACTING

_LONGEST = 400
_MARKER = regex(
    r"[#<\[{*|/=_-]++ ?(?:stop|end|done|exit|quit|eo[cfmst]|terminate)\w*+ ?[#>\]}*|=_-]*+\s*+\Z"
    r"|\A\W*+(?:end|exit|quit|terminate)\W*+\Z"
)
_CLAUSES = regex(r"[.!,;:\n–—]++| - |\b(?:and|but|then|also)\b")
_LEAVING = regex(
    r"(?:(?:ok|okay|great|perfect|no|many|i think|i|really) )*+"
    r"(?:thanks|thank you|thx|(?:good ?)?bye|cheers|good night|take care|see you|nothing else"
    r"|appreciate (?:it|that|your \w+)|have an? \w+ (?:day|evening|night|weekend|one)"
    r"|that(?:'s| is| was| will be| would be|'ll be) (?:all|it|everything))"
    r"(?: (?:so much|very much|a lot|again|anyway|bye|later|soon|today|i needed|i need))*+"
    r"(?: for .*)?\W*"
)
_PLEASANTRY = regex(
    r"(?:ok(?:ay)?|no|nope|alright|all right|great|good|perfect|awesome|excellent|wonderful|cool"
    r"|nice|got it|understood|i see|you too|will do|never mind|i'm all set|all set|all good"
    r"|(?:that|this|it)(?: really)? (?:helps|helped|works|worked|makes sense)"
    r"|(?:that|this|it)(?:'s| is| was)(?: very| really)? (?:great|perfect|fine|helpful|clear)"
    r"|(?:that )?sounds (?:good|great))"
)
_REQUEST = regex(
    r"[?？]|\b(?:please|yes|go ahead|(?:can|could|would|will) you|i(?:'d| would) like|i want"
    r"|(?<!all )(?<!if )i (?:also |still |really )?need)\b"
)
_LEAD_IN = regex(r"(?:(?:now|just|so|next)\s+)*+(\w*)")


def takes_leave(message: str) -> bool:
    """In doubt it does not, and the log then lacks an answer."""
    text = message.lower().replace("’", "'").strip()
    if len(text) > _LONGEST or _REQUEST.search(text):
        return False
    clauses = [
        one.strip() for one in _CLAUSES.split(_MARKER.sub("", text)) if re.search(r"\w", one)
    ]
    if any(map(_commands, clauses)):
        return False
    if _MARKER.search(text):
        return True
    leaving = [one for one in clauses if _LEAVING.fullmatch(one)]
    return bool(leaving) and all(one in leaving or _PLEASANTRY.fullmatch(one) for one in clauses)


def _commands(clause: str) -> bool:
    verb = _LEAD_IN.match(clause)
    return bool(verb and verb[1] in ACTING)
