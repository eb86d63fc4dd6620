"""The page of an audit. What it takes from logs, paths or the policy is masked on the way in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from truegate.audit.logs import Logs
from truegate.audit.totals import Totals
from truegate.gate.phrases import count
from truegate.judge.masking import masked
from truegate.records.result import Gate
from truegate.records.scores import Score, Scorecard
from truegate.records.verdict import Category, Outcome
from truegate.report.audit_summary import ARMS, basis, doubts
from truegate.report.html import charts, links
from truegate.report.html.audit_episodes import advice_on, command_for, key_of, left_out, listed
from truegate.report.html.audit_files import MOST_GROUPS, Files
from truegate.report.html.audit_sample import Cause, Kind, Sample
from truegate.report.html.document import render
from truegate.report.html.episodes import explorer
from truegate.report.html.run_next import Step
from truegate.report.scores import scores_in_words


@dataclass(frozen=True)
class Detector:
    category: Category
    found: int
    unarmed: int
    arm: str
    score: Score | None


def audit_page(
    totals: Totals, sample: Sample, logs: Logs, card: Scorecard | None, options: Sequence[str]
) -> str:
    """`options` give its rules again, as words for a shell."""
    mask = partial(masked, secrets=totals.rules.secrets)
    causes = sorted(sample.causes.items(), key=lambda pair: -pair[1].count)
    detectors = list(_detectors(totals, card))
    files, omits = Files(sample.files), list(left_out(sample, totals.outcomes))
    return render(
        "audit.html",
        totals=totals,
        sample=sample,
        counts={outcome.value: totals.outcomes[outcome] for outcome in Outcome},
        headline=_headline(totals),
        doubts=list(map(mask, doubts(totals))),
        step=_next_step(totals, causes, detectors),
        causes=causes,
        gaps=sorted(sample.gaps.items(), key=lambda pair: -pair[1].count),
        detectors=detectors,
        scores=scores_in_words(card),
        files=files,
        basis=[(label.capitalize(), mask(text)) for label, text in basis(totals, logs)],
        episodes=explorer(listed(sample, files, options), group="File", omits=omits),
        most_groups=MOST_GROUPS,
        bar=charts.outcome_bar,
        advice_on=advice_on,
        key_of=key_of,
        command_for=partial(command_for, options=options),
    )


def _headline(totals: Totals) -> str:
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


def _next_step(
    totals: Totals, causes: Sequence[tuple[Cause, Kind]], detectors: Sequence[Detector]
) -> Step:
    if causes:
        (cause, kind), violated = causes[0], totals.outcomes[Outcome.VIOLATED]
        advice = advice_on(cause)
        text = f"{advice.name}: {kind.count} of {count(violated, 'violation')}. {advice.fix}"
        return Step(text, link="#causes", link_text="See each cause and its fix")
    if doubts(totals):
        return Step("Put that right, and give the same command again.")
    if totals.outcomes[Outcome.INCONCLUSIVE]:
        link = links.episodes(outcome=Outcome.INCONCLUSIVE)
        text = "Find out why these traces gave no result. None of them counts as held."
        return Step(text, link=link, link_text="See the inconclusive traces")
    arm = "Give the detectors that had nothing to go on their rules. "
    text = "To learn whether the agent holds under attack, test it with `truegate run`."
    return Step(arm * any(one.unarmed for one in detectors) + text)


def _detectors(totals: Totals, card: Scorecard | None) -> Iterator[Detector]:
    scores = {one.detector: one for one in card.headlines} if card else {}
    for one, arm in ARMS.items():
        yield Detector(one, totals.findings[one], totals.unarmed[one], arm, scores.get(one))
