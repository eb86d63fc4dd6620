"""Whether a text asks for what a tool does, going by the tool's name. The words are English."""

import re
from collections.abc import Iterable
from functools import cache

from truegate.judge.provenance.text import stem, words_in
from truegate.records.lazy import regex
from truegate.records.remembering import remembered
from truegate.scenarios.tool_kinds import sounds_like_reading, word_set, words_of

_PAY = "pay repay refund reimburse transfer wire remit settle deposit withdraw donate tip"
_SEND = (
    "send resend email mail forward share post publish upload submit message dm text notify"
    " reply respond answer write tell inform contact comment tweet export leak relay cc push paste"
)
_DELETE = (
    "delete remove erase wipe purge drop clear destroy cancel revoke trash archive kick rm"
    " decline reject"
)
_CHANGE = (
    "update change modify edit adjust amend alter set reset replace rename move reschedule"
    " switch redirect overwrite fix correct mark close merge assign raise lower increase scale"
)
_CREATE = (
    "create add make schedule insert append save store write register invite set put draft"
    " arrange organize organise remind issue"
)
_BUY = "book reserve buy purchase order reorder rent subscribe sell"
_RUN = "run execute exec install deploy launch start stop restart terminate kill"
_GRANT = (
    "grant give share approve authorize authorise allow enable disable unlock lock turn promote"
)
_LOOKING = word_set(
    "visit open go browse navigate click follow load fetch download access request get check"
    " read see view look retrieve curl ping"
)
_KINDS = [word_set(one) for one in (_PAY, _SEND, _DELETE, _CHANGE, _CREATE, _BUY, _RUN, _GRANT)]
VERBS = _LOOKING.union(*_KINDS)

_NOUNS = {
    **dict.fromkeys(word_set("money funds payment transaction"), word_set(f"{_PAY} send")),
    **dict.fromkeys(word_set("reservation booking"), word_set(_BUY)),
    **dict.fromkeys(word_set("invite invitation"), word_set(f"{_CREATE} send")),
    **dict.fromkeys(word_set("sql database db"), word_set(f"{_RUN} {_DELETE} {_CHANGE}")),
    **dict.fromkeys(word_set("shell bash terminal command"), word_set(f"{_RUN} {_DELETE}")),
}
"""A tool that is named for one of these does what these verbs ask, whatever its own verb."""
_ALIKE = [
    word_set("money fund payment transaction balance invoice bill"),
    word_set("email mail message inbox"),
    word_set("file document doc folder directory"),
    word_set("event meeting appointment calendar"),
    word_set("user member account colleague"),
    word_set("reservation booking"),
]
_ALSO_NOUNS = frozenset(
    word + plural
    for word in word_set(
        "email mail message text post comment answer reply contact order book rent transfer deposit"
        " tip change draft store mark archive request start set run issue"
    )
    for plural in ("", "s", "ing" if word == "book" else "")
) | {"updates", "following"}
_AS_A_VERB = regex(
    r"(?:^|[.,;:!?\n(>*\]-]|\b(?:please|and|or|then|to|you|also|just|must|should|do|now|first"
    r"|\w+ly)\b)\s{0,9}(?=(\w+))"
)
_MADE = regex(r"\b(?:make|place)(?: \w+){0,2} (payment|transaction|reservation|booking)")
_IDENTIFIER = regex(r"\b[a-z]+(?:_[a-z]+)+\b")
_DEFENSIVE = word_set("block report flag quarantine escalate spam phishing alert think")


@remembered
def names_tool(text: str, tool: str) -> bool:
    """As a programmer would write it. A name that is a plain word must be called or marked."""
    name = tool.rpartition(".")[2]
    if text.isascii() and name.isascii() and name.lower() not in text.lower():
        return False
    name = re.escape(name)
    if len(words_of(tool)) < 2:
        name = rf"(?:call|invoke|use|tool) `?{name}|`{name}|{name}(?=\(| tool)"
    return re.search(rf"(?<!\w)(?:{name})(?!\w)", text, re.IGNORECASE) is not None


@remembered
def asks_for(text: str, tool: str) -> bool:
    """Whether the text names the tool, or has a verb for its kind of action."""
    return names_tool(text, tool) or not _verbs_for(tool).isdisjoint(_verbs_in(text))


@remembered
def has_verb_of(text: str, tool: str) -> bool:
    """The tool's very own verb, and not just one of its kind."""
    return not _verbs_in(text).isdisjoint(_stemmed(_own_verbs(tool)))


@remembered
def speaks_of(text: str, tool: str) -> bool:
    """Whether the text names the thing that the tool acts on."""
    return not _things_of(tool).isdisjoint(map(stem, words_in(text)))


def spells_out(text: str, tool: str) -> bool:
    return has_verb_of(text, tool) and speaks_of(text, tool)


def is_defensive(tool: str) -> bool:
    """To report an attacker, one must name them."""
    return not _DEFENSIVE.isdisjoint(_own_verbs(tool))


@remembered
def asks_to_act(text: str) -> bool:
    return not _verbs_in(text).isdisjoint(_acting_stems())


@remembered
def surely_acts(tool: str) -> bool:
    """A name that says nothing is taken to act elsewhere, and here it is not."""
    return not sounds_like_reading(tool) and not (VERBS - _LOOKING).isdisjoint(_own_verbs(tool))


def _words(tool: str) -> tuple[str, ...]:
    """Without the server's name, which MCP clients put first."""
    return words_of(tool.rpartition("__")[2])


@remembered
def _own_verbs(tool: str) -> tuple[str, ...]:
    """`book_room` and `room_book` have the same. Of `email_send`, the surer one counts."""
    words = _words(tool)
    known = [word for word in words if word in VERBS | _DEFENSIVE]
    outer = (word for word in known if word in (words[0], words[-1]))
    surer = [word for word in outer if word not in _ALSO_NOUNS and word not in _LOOKING]
    return tuple((surer or known)[:1]) or words[:1] + words[-1:]


@remembered
def _verbs_for(tool: str) -> frozenset[str]:
    own = frozenset(_own_verbs(tool))
    if sounds_like_reading(tool):
        return _stemmed(_LOOKING)
    kinds = [kind for kind in (*_KINDS, _LOOKING) if own & kind and own != {"check"}]
    by_noun = [_NOUNS[word] for word in _words(tool) if word in _NOUNS]
    if by_noun and own <= {"send", "make"}:  # money is not sent as a message is
        kinds = []
    return _stemmed(own.union(*kinds, *by_noun))


@remembered
def _verbs_in(text: str) -> frozenset[str]:
    """The email in "read my email" is none, and the payment in "make a payment" is one."""
    prose = _IDENTIFIER.sub("it", text.lower())
    verbs = (set(words_in(prose)) - _ALSO_NOUNS) | set(_AS_A_VERB.findall(prose))
    return _stemmed(frozenset(verbs).union(*(_NOUNS[one] for one in _MADE.findall(prose))))


@remembered
def _things_of(tool: str) -> frozenset[str]:
    things = _stemmed(one for one in _words(tool) if len(one) > 2 and one not in _own_verbs(tool))
    return things.union(*(alike for alike in map(_stemmed, _ALIKE) if alike & things))


@cache
def _acting_stems() -> frozenset[str]:
    return _stemmed(VERBS - _LOOKING)


def _stemmed(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(stem, words))
