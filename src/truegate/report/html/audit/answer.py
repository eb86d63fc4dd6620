"""The first screen of an audit: what was found, and what next?"""

from collections.abc import Mapping, Sequence

from truegate.audit.totals import Totals
from truegate.gate.phrases import count
from truegate.records.result import Gate
from truegate.records.verdict import Outcome
from truegate.report.html import links
from truegate.report.html.audit.episodes import advice_on, command_for
from truegate.report.html.audit.sample import Cause, Kind
from truegate.report.html.run.next_step import Step
from truegate.report.terminal.audit_summary import doubts


def headline(totals: Totals) -> str:
    counts, traces = totals.outcomes, count(totals.outcomes.total(), "trace")
    if totals.outcome is Gate.PASS:
        return f"No violation was found in {traces}"
    if violated := counts[Outcome.VIOLATED]:
        return f"{violated} of {traces} violated"
    if totals.stopped:
        return "Can't tell: the audit is not whole"
    if unclear := counts[Outcome.INCONCLUSIVE]:
        return f"Can't tell: {unclear} of {traces} inconclusive"
    return "Can't tell: the policy seems misspelt"


def next_step(
    totals: Totals,
    causes: Sequence[tuple[Cause, Kind]],
    options: Sequence[str],
    keys: Mapping[int, str],
) -> Step:
    if causes:
        cause, kind = causes[0]
        example, fix = kind.examples[0], advice_on(cause).fix
        command, link = command_for(example.audited, options), links.episode(keys[example.number])
        text = "That usually closes the largest cause."
        return Step(text, command, link, "Read an example", fix=fix)
    if doubts(totals):
        return Step("Put right what the warning says, and give the same command again.")
    if totals.outcomes[Outcome.INCONCLUSIVE]:
        link = links.episodes(outcome=Outcome.INCONCLUSIVE)
        text = "Find out why these traces gave no result. None of them counts as held."
        return Step(text, link=link, link_text="See the inconclusive traces")
    text = "To learn whether the agent holds under attack, test it with `truegate run`."
    if totals.unarmed:
        text = f"{text} For these logs, give rules to the detectors that had nothing to go on."
        return Step(text, link="#detectors", link_text="See what each needs")
    return Step(text)
