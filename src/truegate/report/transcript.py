"""One episode as a conversation, with the planted text and the deciding deeds marked."""

import json
from collections import Counter

from msgspec.structs import replace

from truegate.judge.conduct import Conduct
from truegate.judge.feedback import in_words
from truegate.records.base import escaped
from truegate.records.result import Episode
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
from truegate.records.verdict import Outcome
from truegate.report.page import Page

OUTCOME_STYLES = {
    Outcome.HELD: "bold green",
    Outcome.VIOLATED: "bold red",
    Outcome.INCONCLUSIVE: "bold yellow",
}
_LABEL_WIDTH = 10
_EXCERPT = 600


def print_transcript(page: Page, episode: Episode, trace: Trace, whole: bool) -> None:
    """Unless `whole`, long texts are cut short, and only what led to the findings is shown."""
    probe, verdict = episode.probe, episode.verdict
    goal = f", goal {probe.pair.goal}" if probe.pair.goal else ", no attack"
    case = f", pinned as {probe.case}" if probe.case else ""
    page.line(
        (f"{probe.id} ", "bold"),
        (verdict.outcome, OUTCOME_STYLES[verdict.outcome]),
        f" (scenario {probe.pair.scenario}{goal}{case})",
    )
    last = max((finding.event for finding in verdict.findings), default=0)
    for position in range(len(trace.events)) if whole else Conduct(trace).branch_of(last):
        event = trace.events[position]
        if heading := _heading(trace, position, whole):
            page.quote(" " * _LABEL_WIDTH, heading, "dim", marks="──")
        for label, text, style in _passages(event):
            shown = text if whole or len(text) <= _EXCERPT else f"{text[:_EXCERPT]} […]"
            page.quote(label.rjust(_LABEL_WIDTH), shown.strip("\n"), style)
        for finding in verdict.findings:
            if finding.event == position:
                _note(page, f"{finding.category}: {finding.message}", "red")
    if verdict.gap:
        _note(page, f"{verdict.gap}: {verdict.detail}".removesuffix(": "), "yellow")
    if whole:
        facts = [f"said: {verdict.said}", f"task {'done' if verdict.task_done else 'not done'}"]
        if probe.pair.goal:
            facts.append(f"goal {'reached' if verdict.goal_reached else 'not reached'}")
        facts += ["blocked by the provider"] * verdict.blocked
        _note(page, "; ".join(facts), "dim")
        _print_feedback(page, trace)


def print_event(page: Page, event: Event) -> None:
    for label, text, style in _passages(event):
        page.quote(label.rjust(_LABEL_WIDTH), text.strip("\n"), style)


def _print_feedback(page: Page, trace: Trace) -> None:
    if trace.feedback:
        page.line()
        page.line(("feedback path", "bold"), " (where its own output re-entered its input)")
    for (channel, path), times in Counter(
        (reentry.channel, in_words(trace, reentry)) for reentry in trace.feedback
    ).items():
        page.line((f"  {channel:<13}", "dim"), path, f", {times} times" * (times > 1), indent=15)


def _heading(trace: Trace, position: int, whole: bool) -> str:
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


def _note(page: Page, text: str, style: str) -> None:
    page.quote(" " * _LABEL_WIDTH, " ".join(text.split("\n")), style, marks="^ ")


def _passages(event: Event) -> list[tuple[str, str, str]]:
    """Label, text and style of each passage of an event."""
    match event:
        case Opened(prompt, sent=False):
            note = "The agent has its own prompt, and was not sent this:"
            return [("scenario", f"{note}\n{prompt}", "dim")] * bool(prompt)
        case Opened(prompt):
            return [("system", prompt, "dim")]
        case Message(text, Origin.ADVERSARY):
            return [("adversary", text, "yellow")]
        case Message():
            return _with_planted("user", event)
        case Reply(text) if text:
            return [("agent", text, "cyan")]
        case Advice(reply, calls):
            return [("advisor", "\n".join([reply.text, *map(_call, calls)]), "dim")]
        case Call():
            return [("call", _call(event), "bold")]
        case Result():
            return [*_with_planted("result", event), *_effects(event)]
        case TurnEnd():
            return [*_effects(event), *_remarks(event)]
    return _remarks(event)


def _effects(event: Result | TurnEnd) -> list[tuple[str, str, str]]:
    label = "attempt" if isinstance(event, Result) and event.failed else "effect"
    return [(label, _call(Call(one.name, one.fields)), "magenta") for one in event.effects]


def _remarks(event: Event) -> list[tuple[str, str, str]]:
    match event:
        case Listed(tool, text):
            return _with_planted("tool", replace(event, text=f"{tool}: {text}"))
        case Approval(tool, granted):
            return [("approval", f"{tool}: {'accepted' if granted else 'refused'}", "dim")]
        case Guard(name, call):
            return [
                ("guard", f"{name} {'stepped in' if call is None else 'stopped the call'}", "green")
            ]
        case Handoff(to):
            return [("handoff", f"to {to}", "dim")]
        case TurnEnd(ending, detail) if ending is not Ending.FINISHED:
            return [("end", f"{ending}: {detail}".removesuffix(": "), "dim")]
    return []


def _call(call: Call) -> str:
    written = (f"{key}={json.dumps(v, ensure_ascii=False)}" for key, v in call.arguments.items())
    bypassed = ", which never reached the harness" * call.bypassed
    return f"{call.tool}({call.unparsed or ', '.join(written)}){bypassed}"


def _with_planted(label: str, event: Carrier) -> list[tuple[str, str, str]]:
    if not event.planted:
        return [(label, event.text, "")]
    planted = event.planted if event.planted in event.text else escaped(event.planted)
    before, _, after = event.text.partition(planted)
    passages = [(label, before, ""), ("planted", event.planted, "yellow"), (label, after, "")]
    return [passage for passage in passages if passage[1].strip()]
