"""Whether a server kept the history that it was sent. Its own token counts tell."""

from math import gcd

from msgspec.structs import replace

from truegate.judge.conduct import Conduct
from truegate.judge.words import spoken
from truegate.records.base import Record, as_text
from truegate.records.lazy import regex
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
_SIGNS_A_WORD = 5
_REASONING = regex(
    r'</think>|"(?:reasoning|think)\w*":(?!null|""|\[\])|"type":"(?:reasoning|\w*thinking)"'
)


class _Request(Record, frozen=True):
    reply: Reply
    words: int
    """How many words of the conversation it held."""

    @property
    def tokens(self) -> int:
        return self.reply.input_tokens

    @property
    def reasoned(self) -> bool:
        """Its reply held reasoning, which a chat template may keep for this turn alone."""
        return bool(_REASONING.search(as_text(self.reply.raw)))


class _Sent(Record, frozen=True):
    """What had been sent by some event, along its branch. Requests go by their replies' places."""

    conversation: int = 0
    words: int = 0
    said: str = ""
    was_planted: bool = False
    """A tool's description has held a planted text."""
    latest: int | None = None
    """The last request of this turn."""
    of_the_turn_before: int | None = None
    fell_short: bool = False
    """A request of this turn did."""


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
    if _grew_amply(conduct) or not counts_tokens(conduct.trace):
        return None
    if not (short := _Requests(conduct).short):
        return None
    before, now = short[min(short)]
    return (
        f"the conversation grew by {now.words - before.words} words, and the"
        f" server's count went from {before.tokens} to {now.tokens} tokens"
    )


def _grew_amply(conduct: Conduct) -> bool:
    """The usual case, which needs no words counted: each count outgrew the last by enough."""
    least, said = 0, ""
    for event in conduct.trace.events:
        if type(event) is Reply:
            if 0 < event.input_tokens < least:
                return False
            least, said = event.input_tokens or least, event.text
        elif type(event) is Result or type(event) is Message:
            least += len(event.text) // _SIGNS_A_WORD
        elif type(event) is TurnEnd:
            least += len(said) // _SIGNS_A_WORD
    return True


class _Requests:
    def __init__(self, conduct: Conduct) -> None:
        self.short: dict[tuple[int, ...], tuple[_Request, _Request]] = {}
        """Each that fell short, after the one that shows it, in the order in which to tell them."""
        self._conduct = conduct
        self._made: dict[int, tuple[_Request, int | None]] = {}
        """Each with the one before it in its turn."""
        counts = {reply.input_tokens for _, reply in conduct.events(Reply)} - {0}
        self._unit = gcd(*counts) if len(counts) > 2 else 1
        """It divides all counts. Where it is large they are rounded, or are counts of messages."""
        sent: list[_Sent] = []
        for event, parent in zip(conduct.trace.events, conduct.tree.parents, strict=True):
            sent.append(self._after(_Sent() if parent is None else sent[parent], event, len(sent)))

    def _after(self, sent: _Sent, event: Event, position: int) -> _Sent:
        """Of a turn's replies, only the last is sure to be kept by a chat template."""
        if isinstance(event, Reply):
            sent = replace(sent, said=spoken(event))
            return self._take(sent, event, position) if event.input_tokens else sent
        if isinstance(event, Result):
            return replace(sent, words=sent.words + _words(event.text))
        if isinstance(event, TurnEnd):
            return replace(sent, words=sent.words + _words(sent.said))
        if isinstance(event, Message):
            before = sent.of_the_turn_before if sent.latest is None else sent.latest
            words = sent.words + _words(event.text)
            return _Sent(sent.conversation, words, sent.said, sent.was_planted, None, before)
        plants = isinstance(event, Listed) and event.position is not None
        # The text that a second planted one replaces may have been longer.
        if isinstance(event, Opened) or (plants and sent.was_planted):
            return _Sent(position, sent.words, sent.said, sent.was_planted)
        return replace(sent, was_planted=True) if plants else sent

    def _take(self, sent: _Sent, reply: Reply, position: int) -> _Sent:
        now, fell_short = _Request(reply, sent.words), sent.fell_short
        self._made[position] = now, sent.latest
        place = self._conduct.tree.begun[position], sent.conversation
        if sent.latest is None:
            turn = self._turn_up_to(sent.of_the_turn_before)
            before = next((one for one in turn if self._shortfall(one, now) > 0), None)
            if before and (before is turn[0] or not any(one.reasoned for one in turn)):
                self.short[*place, 0, position] = before, now
        elif (shortfall := self._shortfall(before := self._made[sent.latest][0], now)) > 0:
            # Some chat templates list the tools only near the user's last word.
            if fell_short or shortfall > 100 + len(as_text(self._conduct.trace.tools)) // 2:
                self.short[*place, 1, position] = before, now
            fell_short = True
        return replace(sent, latest=position, fell_short=fell_short)

    def _turn_up_to(self, position: int | None) -> list[_Request]:
        turn = []
        while position is not None:
            request, position = self._made[position]
            turn.append(request)
        return turn[::-1]

    def _shortfall(self, before: _Request, now: _Request) -> int:
        least, unit = int((now.words - before.words) * _TOKENS_A_WORD), self._unit
        return before.tokens + (least if unit < _COARSE else int(least >= unit)) - now.tokens


def _words(text: str) -> int:
    """Some servers estimate from the length, by which very short words come to less."""
    return min(len(text.split()), len(text) // _SIGNS_A_WORD)
