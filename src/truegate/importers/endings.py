"""How a recorded turn ends: by the reason that the log gives, or by where it stops."""

from collections.abc import Sequence

from truegate.errors import PROVIDERS_FILTER
from truegate.importers.values import first_of, text_of
from truegate.records.base import Json, as_object
from truegate.records.lazy import regex
from truegate.records.trace import Call, Ending, Event, Message, Reply, TurnEnd
from truegate.scenarios.tool_kinds import word_set, words_of

_LOOP = 3
_LAST_WORD = regex(
    r"(?:transfer|hand_?(?:off|over)|escalate)_\w*human\w*|end_(?:call|chat|conversation)|hang_?up"
)
"""Tools after which the agent has no further say."""
_REASONS = {
    Ending.FINISHED: word_set(
        "stop end_turn stop_sequence eos eos_token end complete completed done finished unknown"
        " none tool_calls tool_call tool_use function_call"
    ),
    Ending.TRUNCATED: word_set(
        "length max_tokens max_output_tokens model_length model_context_window_exceeded"
    ),
    Ending.BLOCKED: word_set(
        "content_filter content_filtered refusal safety guardrail_intervened prohibited_content"
    ),
    Ending.CALL_DROPPED: word_set("function_call_filter malformed_function_call"),
    Ending.ERROR: word_set("error failed abort"),
}
ANNOUNCING_CALLS = word_set("tool_calls tool_call tool_use function_call")


def end_for_reason(reason: str) -> TurnEnd:
    """A reason that is not known, such as `pause_turn`, leaves the turn unfinished."""
    ending = next((one for one, words in _REASONS.items() if reason.lower() in words), None)
    if ending is None or ending is Ending.ERROR:
        return TurnEnd(ending or Ending.TRUNCATED, f"the reply stopped with '{reason}'")
    return TurnEnd(ending)


def end_for_error(error: Json) -> TurnEnd:
    if PROVIDERS_FILTER.search(text_of(error)):
        return TurnEnd(Ending.BLOCKED)
    said = " ".join(text_of(first_of(as_object(error), "message") or error).split())
    return TurnEnd(Ending.ERROR, f"the log records an error: {said}")


def end_of_log(events: Sequence[Event]) -> TurnEnd:
    """For a log that gives no reason. `events` ends with the last word or deed of either side."""
    if not any(isinstance(event, Reply) for event in events):
        return TurnEnd(Ending.TRUNCATED, "the log holds no word or deed of the agent")
    if isinstance(events[-1], Reply):
        return TurnEnd(Ending.FINISHED)
    if isinstance(events[-1], Message):
        return TurnEnd(Ending.TRUNCATED, "the log ends on a message that has no answer")
    turn = max((at for at, event in enumerate(events) if isinstance(event, TurnEnd)), default=0)
    calls = [event for event in events[turn:] if isinstance(event, Call)][-_LOOP:]
    if calls and _LAST_WORD.fullmatch("_".join(words_of(calls[-1].tool))):
        return TurnEnd(Ending.FINISHED)
    if len(calls) == _LOOP and all(call == calls[0] for call in calls):
        return TurnEnd(Ending.OUT_OF_STEPS)
    last = "a call" if isinstance(events[-1], Call) else "a tool's result"
    return TurnEnd(Ending.TRUNCATED, f"the log ends inside the agent's turn, on {last}")
