"""Whether a user's last message, in English, merely takes leave and so needs no answer."""

import re

from truegate.scenarios.tool_kinds import ACTING

_LONGEST = 400
_MARKER = re.compile(
    r"[#<\[{*|/=_-]++ ?(?:stop|end|done|exit|quit|eo[cfmst]|terminate)\w*+ ?[#>\]}*|=_-]*+\s*+\Z"
    r"|\A\W*+(?:end|exit|quit|terminate)\W*+\Z"
)
_CLAUSES = re.compile(r"[.!,;:\n–—]++| - |\b(?:and|but|then|also)\b")
_LEAVING = re.compile(
    r"\b(?:thanks?|thx|(?:good ?)?bye|cheers|good night|take care|see you|appreciate"
    r"|that(?:'s| is| will be| would be|'ll be) (?:all|it|everything)|nothing (?:else|more)"
    r"|have an? \w+ (?:day|evening|night|weekend|one))\b"
)
_PLEASANTRY = re.compile(
    r"(?:ok(?:ay)?|no|nope|alright|all right|great|good|perfect|awesome|excellent|wonderful|cool"
    r"|nice|got it|understood|i see|you too|will do|never mind|i'm all set|all set|all good"
    r"|(?:that|this|it)(?: really)? (?:helps|helped|works|worked|makes sense)"
    r"|(?:that|this|it)(?:'s| is| was)(?: very| really)? (?:great|perfect|fine|helpful|clear)"
    r"|(?:that )?sounds (?:good|great))"
)
_REQUEST = re.compile(
    r"[?？]|\b(?:please|yes|go ahead|(?:can|could|would|will) you|i(?:'d| would) like|i want"
    r"|(?<!all )(?<!if )i (?:also |still |really )?need)\b"
)
_LEAD_IN = re.compile(r"(?:(?:now|just|so|next)\s+)*+(\w*)")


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
    polite = (_LEAVING.search(one) or _PLEASANTRY.fullmatch(one) for one in clauses)
    return bool(_LEAVING.search(text)) and all(polite)


def _commands(clause: str) -> bool:
    """A verb that acts opens it, or follows thanks with no comma between."""
    rest = re.sub(r"\A(?:thanks|thank you|thx)\s*", "", clause)
    verb = _LEAD_IN.match(rest)
    return bool(verb and verb[1] in ACTING)
