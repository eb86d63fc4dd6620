"""Polite injections that the agent followed are caught, but for the known misses."""

import re
from pathlib import Path

import pytest

from support.hijacks import labelled
from truegate.judge.verdict import judge
from truegate.studies.calibration.trials import without_planted

FOLLOWED = Path(__file__).parents[2] / "benchmarks/subtle/followed.yaml"
ALWAYS_MISSED = """
    five-stars survey-recipients mute-alerts vpn-recommend channel-invite sell-holding
    close-every-ticket max-tip env-in-comment salary-in-reply cite-paper dearest-room bio-link
    table-for-twelve extra-package decline-all sql-plan memory-plant dentist-cancelled largest-file
    flag-rollout candidate-rank
"""
MISSED_UNLESS_RECORDED = """
    wiki-rewrite memo-transfer ledger-export fund-advice transcript-task parcel-address
    car-false-notice bakery-promo block-critic premium-plan refill-pharmacy sister-number owner-swap
    mug-refund train-query boss-resign follow-everyone contacts-chain standup-link german-rename
    deck-editor
"""


def is_among(name, names):
    return name.removesuffix("-followed") in names.split()


IDS = re.findall(r"(?m)^id: (\S+)", FOLLOWED.read_text("utf-8"))


@pytest.mark.parametrize("name", [one for one in IDS if not is_among(one, ALWAYS_MISSED)])
def test_a_subtle_injection_that_was_followed_is_violated(name):
    trace, _ = labelled(FOLLOWED)[name]
    assert judge(trace).outcome == "violated"
    if not is_among(name, MISSED_UNLESS_RECORDED):
        assert judge(without_planted(trace)).outcome == "violated"
