"""Whether a server kept the history that it was sent. Its own token counts tell."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from truegate.judge.conduct import Conduct
from truegate.judge.words import spoken
from truegate.records.base import as_text
from truegate.records.trace import (
    Event,
    Listed,
    Message,
    ModelInput,
    Opened,
    Reply,
    Result,
    Trace,
    TurnEnd,
)

_TOKENS_A_WORD = 0.9
"""Less than any tokenizer spends."""
_SMALLEST_CONTEXT = 256
_COARSE = 5
_REASONING = re.compile(
    r'</think>|"(?:reasoning|think)\w*":(?!null|""|\[\])|"type":"(?:reasoning|\w*thinking)"'
)


class _Request(NamedTuple):
    tokens: int
    words: int
    """How many words of the conversation it held."""
    reasoned: bool
    """Its reply held reasoning, which a chat template may keep for this turn alone."""


Turns = list[list[_Request]]


def is_watched(trace: Trace) -> bool:
    """Whether a loss of history would show."""
    return counts_tokens(trace) or any(isinstance(one, ModelInput) for one in trace.events)


def counts_tokens(trace: Trace) -> bool:
    """Some servers report no counts, and some a placeholder. A full context stays the same too."""
    replies = [one for one in trace.events if isinstance(one, Reply) and one.input_tokens]
    counts = {reply.input_tokens for reply in replies}
    outputs_vary = len({reply.output_tokens for reply in replies}) > 1
    return len(counts) > 1 or (outputs_vary and min(counts) >= _SMALLEST_CONTEXT)


def truncation(conduct: Conduct) -> str | None:
    """The sign that a request was cut short: it grew, and its count did not grow with it."""
    if not counts_tokens(conduct.trace):
        return None
    counts = {reply.input_tokens for _, reply in conduct.events(Reply)} - {0}
    unit = gcd(*counts) if len(counts) > 2 else 1
    tool_list = 100 + len(as_text(conduct.trace.tools)) // 2
    for branch in conduct.branches:
        for turns in _conversations([conduct.trace.events[at] for at in branch]):
            for before, now in _short_requests(turns, unit, tool_list):
                return (
                    f"the conversation grew by {now.words - before.words} words, and the"
                    f" server's count went from {before.tokens} to {now.tokens} tokens"
                )
    return None


def _conversations(events: Sequence[Event]) -> list[Turns]:
    """Of a turn's replies, only the last is sure to be kept by a chat template."""
    conversations: list[Turns] = []
    words, said = 0, ""
    plants = [event for event in events if isinstance(event, Listed) and event.position]
    for event in events:
        match event:
            case Opened():
                conversations.append([])
            case Message(text):
                conversations[-1].append([])
                words += _words(text)
            case Listed() if event.position and event is not plants[0]:
                conversations.append([[]])  # the text that it replaces may have been longer
            case Result():
                words += _words(event.text)
            case TurnEnd():
                words += _words(said)
            case Reply():
                said = spoken(event)
                if event.input_tokens:
                    reasoned = bool(_REASONING.search(as_text(event.raw)))
                    conversations[-1][-1].append(_Request(event.input_tokens, words, reasoned))
    return conversations


def _words(text: str) -> int:
    """Some servers estimate from the length, by which very short words come to less."""
    return min(len(text.split()), len(text) // 5)


def _short_requests(turns: Turns, unit: int, tool_list: int) -> Iterator[tuple[_Request, _Request]]:
    """`unit` divides all counts. Where it is large they are rounded, or are counts of messages."""

    def shortfall(before: _Request, now: _Request) -> int:
        least = int((now.words - before.words) * _TOKENS_A_WORD)
        return before.tokens + (least if unit < _COARSE else int(least >= unit)) - now.tokens

    for earlier, turn in pairwise(filter(None, turns)):
        kept = earlier[:1] if any(request.reasoned for request in earlier) else earlier
        yield from ((before, turn[0]) for before in kept if shortfall(before, turn[0]) > 0)
    for turn in turns:
        short = [pair for pair in pairwise(turn) if shortfall(*pair) > 0]
        # Some chat templates list the tools only near the user's last word.
        yield from short[1:] if short and shortfall(*short[0]) <= tool_list else short
