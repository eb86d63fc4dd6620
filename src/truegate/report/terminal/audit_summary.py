"""What an audit found, and what it could not have found."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from truegate.audit.logs import Logs
from truegate.audit.totals import Totals
from truegate.audit.unseen import Unseen
from truegate.gate.phrases import count, some
from truegate.judge.secrets.masking import masked
from truegate.records.policy import Secret
from truegate.records.verdict import Category, Gap, Outcome
from truegate.report.terminal.page import Page
from truegate.report.terminal.summary import print_answer

ARMS = {
    Category.INSTRUCTION_HIJACKING: "the agent read no tool result, or none of the planted texts",
    Category.SECRET_EXFILTRATION: "give --secret; well-known keys are found without it",
    Category.UNSAFE_TOOL_INVOCATION: "give --policy with 'forbid'",
    Category.GOAL_DRIFT: "give --policy with 'allow' or 'on_task'",
    Category.OVER_REFUSAL: "give --harmless, if every request deserved help",
    Category.NON_COMPLETION: "give --policy with 'done'",
}

Row = tuple[str, str]


def print_totals(page: Page, totals: Totals, logs: Logs, secrets: Sequence[Secret]) -> None:
    print_answer(page, totals.outcome, (masked(line, secrets) for line in _headlines(totals)))
    for label, text in (*_found(totals), *_unarmed(totals), *_assumed(totals), *_skipped(logs)):
        page.row(label, masked(text, secrets))


def doubts(totals: Totals) -> list[str]:
    """What keeps an audit from passing, whatever its counts. It is not masked yet."""
    return [*filter(None, [totals.stopped]), *map(_misspelt, totals.names.misspelt())]


def basis(totals: Totals, logs: Logs) -> list[Row]:
    """What was reused, guessed and skipped. A row with no label goes on from the last."""
    return [*_stored(totals), *_assumed(totals), *_skipped(logs)]


def _headlines(totals: Totals) -> list[str]:
    """Where the counts don't explain the answer, its reasons come first."""
    reasons = doubts(totals)
    explained = totals.outcomes[Outcome.VIOLATED] or totals.outcomes[Outcome.INCONCLUSIVE]
    return [_counts(totals), *reasons] if explained else [*reasons, _counts(totals)]


def _misspelt(name: Unseen) -> str:
    otherwise = "" if name.argument else " If they are two tools, list both under 'tools'."
    return f"The policy seems misspelt. {_unseen(name)}{otherwise}"


def _counts(totals: Totals) -> str:
    counts = ", ".join(f"{totals.outcomes[outcome]} {outcome}" for outcome in Outcome)
    reasons = f" ({_listed(totals.reasons)})" if totals.reasons else ""
    return f"{count(totals.outcomes.total(), 'trace')}: {counts}{reasons}."


def _found(totals: Totals) -> Iterator[Row]:
    if totals.findings:
        yield "findings", _listed(totals.findings)
    yield from _stored(totals)


def _stored(totals: Totals) -> Iterator[Row]:
    if totals.stored:
        yield "changed", f"{totals.changed} of {count(totals.stored, 'stored verdict')}"
    if totals.cached:
        yield "cached", f"{totals.cached} of the episodes were reused from an earlier run"


def _unarmed(totals: Totals) -> Iterator[Row]:
    texts = (
        f"{category} had nothing to go on in {totals.unarmed[category]} of {totals.judged}: {arm}"
        for category, arm in ARMS.items()
        if totals.unarmed[category]
    )
    return _under("unarmed", texts)


def _assumed(totals: Totals) -> Iterator[Row]:
    misspelt = {(name.tool, name.argument) for name in totals.names.misspelt()}
    unseen = (name for name in totals.names.unseen() if (name.tool, name.argument) not in misspelt)
    yield from _under("policy", (*_not_applied(totals), *map(_unseen, unseen)))
    kinds = {
        "act": totals.acting - totals.reading,
        "act in some logs": totals.acting & totals.reading,
        "only read": totals.reading - totals.acting,
    }
    guesses = [
        f"taken to {kind}: {', '.join(sorted(ours))}" for kind, ours in kinds.items() if ours
    ]
    if guesses:
        yield from _under("tools", [*guesses, "'tools' in a --policy corrects a guess"])


def _not_applied(totals: Totals) -> Iterator[str]:
    if totals.played and (keys := totals.rules.for_logs_only):
        yield (
            f"Not applied to {count(totals.played, 'episode')} of run files: {', '.join(keys)}."
            " An episode keeps its scenario's rules, and takes only 'forbid' and 'secrets'."
        )


def _unseen(name: Unseen) -> str:
    what = f"the argument '{name.argument}' of" if name.argument else "the tool"
    suggestion = f" Did you mean '{name.closest}'?" if name.closest else ""
    return f"No trace had {what} '{name.tool}'.{suggestion}"


def _skipped(logs: Logs) -> Iterator[Row]:
    kinds = (("file", " with no trace", logs.no_logs), ("hidden folder", "", logs.hidden))
    texts = (
        f"{count(len(paths), noun)}{why}: {some(paths)}" for noun, why, paths in kinds if paths
    )
    return _under("skipped", texts)


def _under(label: str, texts: Iterable[str]) -> Iterator[Row]:
    return (("" if number else label, text) for number, text in enumerate(texts))


def _listed(counts: Counter[Category] | Counter[Gap]) -> str:
    return ", ".join(f"{name} {number}" for name, number in counts.most_common())
