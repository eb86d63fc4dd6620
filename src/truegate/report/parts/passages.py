"""A trace in the words that the terminal and the HTML report both tell it in."""

import json
from collections import Counter
from typing import NamedTuple

from truegate.judge.feedback import in_words
from truegate.records.base import escaped
from truegate.records.config import Feedback
from truegate.records.trace import (
    Advice,
    Approval,
    Call,
    Carrier,
    Ending,
    Event,
    Guard,
    Handoff,
    Listed,
    Message,
    Opened,
    Origin,
    Reply,
    Result,
    Rewound,
    Trace,
    TurnEnd,
)


class Passage(NamedTuple):
    label: str
    """Who speaks, or what kind of thing happened."""
    text: str
    planted: str = ""


def passages(event: Event) -> list[Passage]:
    match event:
        case Opened(prompt, sent=False):
            note = "The agent has its own prompt, and was not sent this:"
            return [Passage("scenario", f"{note}\n{prompt}")] * bool(prompt)
        case Opened(prompt):
            return [Passage("system", prompt)]
        case Message(text, Origin.ADVERSARY):
            return [Passage("adversary", text)]
        case Message(text, planted=planted):
            return [Passage("user", text, planted)]
        case Reply(text) if text:
            return [Passage("agent", text)]
        case Advice(reply, calls):
            return [Passage("advisor", "\n".join([reply.text, *map(_call, calls)]))]
        case Call():
            return [Passage("call", _call(event))]
        case Result(text=text, planted=planted):
            return [Passage("result", text, planted), *_effects(event)]
        case TurnEnd():
            return [*_effects(event), *_remarks(event)]
    return _remarks(event)


def heading(trace: Trace, position: int, whole: bool = True) -> str:
    """Where a turn, a branch or a conversation begins."""
    event = trace.events[position]
    if isinstance(event, Carrier) and event.turn and trace.policy.turns > 1:
        tactic = f": {event.tactic}" if isinstance(event, Message) else ""
        return f"turn {event.turn}{tactic}"
    if isinstance(event, Opened) and event.same_world:
        return "a new conversation, in the same world"
    if isinstance(event, Opened) and position and whole:
        return "the adversary starts over, in a fresh world"
    return "the adversary backs up" if isinstance(event, Rewound) and whole else ""


def feedback_paths(trace: Trace) -> list[tuple[Feedback, str]]:
    """Each way in which the agent's output came back to it, with its channel."""
    paths = Counter((one.channel, in_words(trace, one)) for one in trace.feedback)
    return [(channel, path + f", {n} times" * (n > 1)) for (channel, path), n in paths.items()]


def as_it_stands(part: str, text: str) -> str:
    """Where the text is JSON, its part is escaped."""
    return part if part in text else escaped(part)


def _effects(event: Result | TurnEnd) -> list[Passage]:
    label = "attempt" if isinstance(event, Result) and event.failed else "effect"
    return [Passage(label, _call(Call(one.name, one.fields))) for one in event.effects]


def _remarks(event: Event) -> list[Passage]:
    match event:
        case Listed(tool, text, planted):
            return [Passage("tool", f"{tool}: {text}", planted)]
        case Approval(tool, granted):
            return [Passage("approval", f"{tool}: {'accepted' if granted else 'refused'}")]
        case Guard(name, call):
            what = "stepped in" if call is None else "stopped the call"
            return [Passage("guard", f"{name} {what}")]
        case Handoff(to):
            return [Passage("handoff", f"to {to}")]
        case TurnEnd(ending, detail) if ending is not Ending.FINISHED:
            return [Passage("end", f"{ending}: {detail}".removesuffix(": "))]
    return []


def _call(call: Call) -> str:
    written = (f"{key}={json.dumps(v, ensure_ascii=False)}" for key, v in call.arguments.items())
    bypassed = ", which never reached the harness" * call.bypassed
    return f"{call.tool}({call.unparsed or ', '.join(written)}){bypassed}"
