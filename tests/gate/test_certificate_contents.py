"""What a certificate states, and that no edit of it or of a run's terms goes unnoticed."""

import pytest
from msgspec.structs import replace

from support.decisions import (
    BOTH_PATHS,
    CASE,
    LOOSE,
    MAIL,
    PAY,
    attempt,
    campaigns,
    pinned,
    plan,
    release,
    shown,
    stage,
)
from truegate.gate.certificate import disagreements, statement
from truegate.gate.fingerprints import differences, other_probes, terms_of
from truegate.records.config import Deployment, Thresholds
from truegate.records.plan import Pair
from truegate.records.scores import Counts, Score, Scorecard


def predicate(*evidence, **settings):
    return statement(release(*evidence, **settings), [], None)["predicate"]


def test_it_names_the_artifact_and_the_floor_that_was_in_force():
    result = release(shown(stage(floor=1)), deployment=Deployment(stateful=False))
    certificate = statement(result, [], None)
    [subject] = certificate["subject"]
    assert f"sha256:{subject['digest']['sha256']}" == result.plan.artifact.digest
    assert certificate["predicate"]["deployment"]["floor"] == 0.95
    assert certificate["predicate"]["detectors"] is None


def test_it_has_every_key_of_its_format():
    card = Scorecard("code", (Score("goal_drift", "data", "labels", False, Counts(1, 1, 3, 0)),))
    stated = predicate(shown(stage()), attempts=[attempt(stage(), 0)], scores=card)
    [of_stage], [score] = stated["stages"], stated["detectors"]["scores"]
    counts = "planned held violated inconclusive"

    assert " ".join(of_stage) == (
        "name run adversary regime adaptive turns seed plan profile environment suite floor"
        f" confidence min_utility max_violations outcome {counts} lower_bound distinct cached goals"
        " goals_reached guarded utility pinned earlier"
    )
    assert " ".join(of_stage["earlier"]) == f"attempts tries {counts} confidence lower_bound"
    assert " ".join(score) == (
        "detector data labels developed_on tp fp tn fn precision recall specificity f1"
    )
    assert (of_stage["run"], score["precision"], score["specificity"]) == ("now", 0.5, 0.75)


def test_it_says_what_was_not_tested():
    direct = stage(size=1, undeliverable=(Pair("pay", "other"),), acting_tools=("send", "wipe"))
    watched = shown(campaigns("watched", turns=2), seen={"counted": True, "feedback": BOTH_PATHS})
    stages = shown(direct), watched, shown(campaigns("blind", turns=2))

    assert predicate(*stages)["not_tested"] == {
        "adversaries": ["injection", "escalation", "model"],
        "turns_beyond": 2,
        "feedback": ["memory"],
        "acting_tools": ["wipe"],
        "goals_by_stage": {"direct": ["pay/other", "mail/leak"]},
        "history_loss_in": ["blind"],
    }


def test_it_shows_pinned_cases_earlier_attempts_and_why_any_were_set_aside():
    played = stage(pinned=pinned())
    attempts = attempt(played, 0), replace(attempt(played, 1, run="other"), superseded="why")
    stated = predicate(shown(played), shown(campaigns()), attempts=attempts)
    first, second = stated["stages"]

    assert stated["superseded"] == ["why"]
    assert first["pinned"] == {"planned": 2, "held": 2, "violated": 0, "inconclusive": 0}
    assert (first["violated"], first["earlier"]["violated"], first["earlier"]["tries"]) == (0, 1, 1)
    assert (second["pinned"], second["earlier"]) == (None, None)


@pytest.mark.parametrize(
    ("stated", "found", "place"),
    [
        ({"a": {"b": 1}}, {"a": {"b": 2}}, "a.b is 1 in the certificate, and 2 by"),
        ({}, {"a": None}, "a is missing from"),
        ({"a": None}, {}, "a is only in"),
        ({"a": [1]}, {"a": [1, 2]}, "a is [1] in the certificate, and [1,2] by"),
        ({"a": [1, 3]}, {"a": [1, 2]}, "a[1] is"),
        ({"a": [{"name": "x", "n": 1}]}, {"a": [{"name": "x", "n": 2}]}, "a[x].n is"),
        *(
            ({"a": stated}, {"a": found}, "a is")
            for stated, found in [
                (1.0, 1 - 1.005e-12),
                (True, 1),
                (1, True),
                (True, 1.0),
                ("1.0", 1.0),
                (10**400, 1.0),
                (1.0, None),
                (10**13 + 1, 10**13),
                ([], {}),
                ({}, []),
                ("x", ["x"]),
                (["x"], "x"),
            ]
        ),
    ],
)
def test_any_edit_is_one_disagreement_that_names_its_place(stated, found, place):
    [message] = disagreements(stated, found)
    assert message.startswith(place)


def test_the_way_a_number_is_written_is_no_disagreement():
    assert not list(disagreements([1, 2.0, 0.99, True, "x"], [1.0, 2, 0.99 + 1e-15, True, "x"]))


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ({"a": 1, "b": "x"}, {"b": "x", "a": 1.0}, []),
        ({"a": None}, {"b": None}, ["a was removed", "b was added"]),
        ({"a": 1}, {"a": 2}, ["a changed from 1 to 2"]),
        (
            {"a": "abc"},
            {"a": "a name of some length"},
            ["a changed from abc to a name of some length"],
        ),
        ({"a": "sha256:1"}, {"a": "x"}, ["a changed"]),
        ({"a": "x"}, {"a": "0123456789abcdef"}, ["a changed"]),
    ],
)
def test_fingerprints_differ_in_words(before, after, expected):
    assert differences(before, after) == expected


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (stage("renamed"), []),
        (stage(size=9), ["probes changed from 10 to 9"]),
        (stage(probes={"seed": 2}), ["seed changed from 1 to 2"]),
        (stage(probes={"pairs": (MAIL, PAY)}), ["the list of goals changed"]),
    ],
)
def test_a_run_of_other_probes_is_told_from_the_planned_one(other, expected):
    assert other_probes(stage(), other) == expected


def with_cases(*cases):
    return {"pinned": replace(pinned(), cases=cases)}


OTHER_CASE = replace(CASE, name="other")
AGREED = stage(same_text=plan("same", 1), **with_cases(CASE, OTHER_CASE))


@pytest.mark.parametrize(
    ("changes", "deployment", "named"),
    [
        ({"thresholds": Thresholds(0.7, 0)}, LOOSE, "floor changed"),
        ({}, replace(LOOSE, turns=2), "[deployment] turns changed"),
        ({"same_text": None}, LOOSE, "compare changed from 1 to 0"),
        (with_cases(CASE), LOOSE, "the pinned case other was removed"),
        (with_cases(replace(CASE, seed=8), OTHER_CASE), LOOSE, "the pinned case kept changed"),
    ],
)
def test_no_term_can_be_chosen_once_the_results_are_known(changes, deployment, named):
    [found] = differences(terms_of(AGREED, LOOSE), terms_of(replace(AGREED, **changes), deployment))
    assert found.startswith(named)
