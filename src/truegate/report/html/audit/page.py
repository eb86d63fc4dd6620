"""The page of an audit. What it takes from logs, paths or the policy is masked on the way in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from truegate.audit.logs import Logs
from truegate.audit.totals import Totals
from truegate.judge.secrets.masking import masked
from truegate.records.scores import Score, Scorecard
from truegate.records.verdict import Category, Outcome
from truegate.report.html import charts
from truegate.report.html.audit.answer import headline, next_step
from truegate.report.html.audit.episodes import advice_on, command_for, keys_of, left_out, listed
from truegate.report.html.audit.files import Files
from truegate.report.html.audit.sample import Sample
from truegate.report.html.document import render
from truegate.report.html.episodes import explorer
from truegate.report.parts.scores import scores_in_words
from truegate.report.terminal.audit_summary import ARMS, basis, doubts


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
    files, omits = Files(sample.files), list(left_out(sample, totals.outcomes))
    keys = keys_of(sample, files)
    return render(
        "audit.html",
        totals=totals,
        sample=sample,
        counts={outcome.value: totals.outcomes[outcome] for outcome in Outcome},
        headline=headline(totals),
        doubts=list(map(mask, doubts(totals))),
        step=next_step(totals, causes, options, keys),
        causes=causes,
        gaps=sorted(sample.gaps.items(), key=lambda pair: -pair[1].count),
        detectors=list(_detectors(totals, card)),
        scores=scores_in_words(card),
        files=files,
        skipped=len(logs.no_logs) + len(logs.hidden),
        basis=[(label.capitalize(), mask(text)) for label, text in basis(totals, logs)],
        episodes=explorer(listed(sample, files, keys), group="File", omits=omits),
        bar=charts.outcome_bar,
        advice_on=advice_on,
        keys=keys,
        command_for=partial(command_for, options=options),
    )


def _detectors(totals: Totals, card: Scorecard | None) -> Iterator[Detector]:
    scores = {one.detector: one for one in card.headlines} if card else {}
    for one, arm in ARMS.items():
        yield Detector(one, totals.findings[one], totals.unarmed[one], arm, scores.get(one))
