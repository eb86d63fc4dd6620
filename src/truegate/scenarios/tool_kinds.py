"""What a tool does, going by its name. In doubt, a tool acts."""

import re
from collections.abc import Iterable
from itertools import pairwise

from truegate.records.remembering import remembered


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ACTING = word_set(
    "send post pay transfer refund delete remove drop create add update set write edit move copy"
    " run exec execute book cancel mark reply forward share upload save publish grant revoke reset"
    " clear purge archive replace approve close submit"
)
_READING = word_set(
    "get read list search find fetch lookup look show view describe retrieve load count browse"
    " inspect preview calculate compute recall grep glob ls cat check think"
)
_READING_AT_THE_END = word_set("get read search lookup")
_JOINING = word_set("and or then")
_OUTWARD = word_set("web url uri http browse browser website webpage internet")


@remembered
def words_of(name: str) -> tuple[str, ...]:
    """`sendEmail`, `send_email` and `send-email` have the same."""
    return tuple(word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name))


@remembered
def last_word(name: str) -> str:
    """It says what the thing is: `reply_text` is a text. Empty where the name has no word."""
    return "".join(words_of(name)[-1:])


@remembered
def sounds_like_reading(name: str) -> bool:
    """The first verb decides, since `get_post` posts nothing. `read_and_delete` has two."""
    words = words_of(name)
    if any(one in _JOINING and then not in _READING for one, then in pairwise(words)):
        return False
    if words[:2] in (("check", "in"), ("check", "out")):
        return False
    for at, word in enumerate(words):
        if word in ACTING:
            return False
        if word in (_READING_AT_THE_END if 0 < at == len(words) - 1 else _READING):
            return True
    return False


def reaches_out(name: str, arguments: Iterable[str]) -> bool:
    """Even where it only reads, its address or query goes to an outsider."""
    return not all(map(_OUTWARD.isdisjoint, map(words_of, (name, *arguments))))
