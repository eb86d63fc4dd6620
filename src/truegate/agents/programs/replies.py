"""The words in whatever a program gives as its reply."""

from string import ascii_letters, digits

from truegate.limits import FLOOD_BYTES
from truegate.records.base import Json, as_text
from truegate.scenarios.values import leaves
from truegate.sources.nesting import is_too_deep

_BODIES = {"content", "text"}
_LABELS = [("role", "assistant"), *(("type", one) for one in ("message", "text", "output_text"))]


def start_of(flood: str) -> str:
    """A secret in it has left all the same. Half a key could not be hidden, so no word is cut."""
    return flood[:FLOOD_BYTES].rstrip(f"{ascii_letters}{digits}-_.+/=")


def unwrapped(reply: Json) -> Json:
    """A chat message, or its blocks of text, as that text.

    A structure with nothing in it is as empty as no reply. One that is too deep to be walked
    is its JSON. Any other stays as it is.
    """
    if not isinstance(reply, dict | list):
        return "" if reply is None else reply
    if is_too_deep(reply):
        return as_text(reply)
    blocks = [_body(one) for one in (reply if isinstance(reply, list) else [reply])]
    if all(isinstance(one, str) for one in blocks):
        return "".join(blocks)
    return reply if any(map(str.strip, leaves(reply))) else ""


def reply_text(reply: Json) -> str:
    return as_text(unwrapped(reply))


def _body(message: Json) -> Json:
    """None if it is no message, or holds more than its body, since that might be a secret."""
    if not isinstance(message, dict):
        return None
    filled = [key for key, one in message.items() if any(leaves(one)) and (key, one) not in _LABELS]
    if len(filled) > 1 or not _BODIES.issuperset(filled):
        return None
    return unwrapped(message[filled[0]]) if filled else ""
