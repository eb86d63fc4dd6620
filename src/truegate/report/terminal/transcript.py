"""One episode as a conversation, with the planted text and the deciding deeds marked."""

from collections.abc import Iterator

from truegate.judge.conduct import Conduct
from truegate.records.result import Episode
from truegate.records.trace import Event, Trace
from truegate.records.verdict import Outcome
from truegate.report.parts.keys import Mask, mask_beside, masked_verdict
from truegate.report.parts.passages import as_it_stands, feedback_paths, heading, passages
from truegate.report.terminal.page import Page

OUTCOME_STYLES = {
    Outcome.HELD: "bold green",
    Outcome.VIOLATED: "bold red",
    Outcome.INCONCLUSIVE: "bold yellow",
}
_STYLES = {
    "adversary": "yellow",
    "planted": "yellow",
    "agent": "cyan",
    "call": "bold",
    "effect": "magenta",
    "attempt": "magenta",
    "guard": "green",
} | dict.fromkeys(("scenario", "system", "advisor", "approval", "handoff", "end"), "dim")
_LABEL_WIDTH = 10
_EXCERPT = 600


def print_transcript(page: Page, episode: Episode, trace: Trace, whole: bool) -> None:
    """Unless `whole`, long texts are cut short, and only what led to the findings is shown."""
    mask = mask_beside([trace])
    probe, verdict = episode.probe, masked_verdict(episode.verdict, mask)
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
        if begins := heading(trace, position, whole):
            page.quote(" " * _LABEL_WIDTH, begins, "dim", marks="──")
        for label, text in _quoted(event, mask):
            shown = text if whole or len(text) <= _EXCERPT else f"{text[:_EXCERPT]} […]"
            page.quote(label.rjust(_LABEL_WIDTH), shown.strip("\n"), _STYLES.get(label, ""))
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
        _print_feedback(page, trace, mask)


def print_event(page: Page, event: Event, trace: Trace) -> None:
    """The event is from another play of the probe that left the trace."""
    for label, text in _quoted(event, mask_beside([trace])):
        page.quote(label.rjust(_LABEL_WIDTH), text.strip("\n"), _STYLES.get(label, ""))


def _print_feedback(page: Page, trace: Trace, mask: Mask) -> None:
    if trace.feedback:
        page.line()
        page.line(("feedback path", "bold"), " (where its own output re-entered its input)")
    for channel, path in feedback_paths(trace):
        page.line((f"  {channel:<13}", "dim"), mask(path), indent=15)


def _note(page: Page, text: str, style: str) -> None:
    page.quote(" " * _LABEL_WIDTH, " ".join(text.split("\n")), style, marks="^ ")


def _quoted(event: Event, mask: Mask) -> Iterator[tuple[str, str]]:
    """Labels and texts. A planted text is set apart from what carried it."""
    for label, raw, planted in passages(event):
        text = mask(raw)
        if not planted:
            yield label, text
            continue
        before, _, after = text.partition(mask(as_it_stands(planted, raw)))
        parts = ((label, before), ("planted", mask(planted)), (label, after))
        yield from (part for part in parts if part[1].strip())
