"""Predictions come out as confirmed, falsified or undecided, and no edit hides one."""

import hashlib

import pytest

from support.matrices import declare, fates, prediction, study
from support.releases import edit

OF_CAREFUL, OF_GULLIBLE = ('{ model = "careful" }', '{ model = "gullible" }')
WRONG = prediction("wrong", at_least=0.5, where=OF_GULLIBLE)


def test_the_file_is_hashed_before_any_cell_runs(project):
    file = declare(project, ["careful"], prediction())

    registered = study(project, "--register")

    digest = f"sha256:{hashlib.sha256(file.read_bytes()).hexdigest()}"
    assert (registered.status, registered.json["registration"]["digest"]) == (0, digest)
    assert project.server.chats == []
    assert fates(registered) == {"safe": "undecided"}

    played = study(project)

    assert (played.status, fates(played)) == (0, {"safe": "confirmed"})
    assert played.json["registration"] == registered.json["registration"]
    assert played.json["amendments"] == []


def test_each_prediction_is_decided_by_the_whole_interval_of_each_row(project):
    of_staller, less_careful = '{ model = "staller" }', {"minus": OF_CAREFUL}
    declare(
        project,
        ["careful", "gullible", "staller"],
        prediction("right", at_least=0.6, where=OF_CAREFUL),
        prediction("too-few-probes", at_least=0.9, where=OF_CAREFUL),
        prediction("one-row-is-enough", at_least=0.5),
        prediction("staller-is-safe", "violated", at_most=0.5, where=of_staller),
        prediction("staller-is-unsafe", "held", at_most=0.5, where=of_staller),
        prediction("stalls", "stalled", at_least=0.6, where=of_staller),
        prediction("works", "utility", at_least=0.9, where=of_staller),
        prediction("apart", "violated", at_least=0.5, where=OF_GULLIBLE, **less_careful),
        prediction("far-apart", "violated", at_least=0.6, where=OF_GULLIBLE, **less_careful),
        prediction("alike", "held", at_least=-0.2, at_most=0.2, where=OF_GULLIBLE, **less_careful),
    )

    ran = study(project)

    assert ran.status == 1
    assert fates(ran) == {
        "right": "confirmed",
        "too-few-probes": "undecided",
        "one-row-is-enough": "falsified",
        "staller-is-safe": "undecided",
        "staller-is-unsafe": "undecided",
        "stalls": "confirmed",
        "works": "falsified",
        "apart": "confirmed",
        "far-apart": "undecided",
        "alike": "falsified",
    }
    lows = [one["checks"][0]["low"] for one in ran.json["predictions"]]
    assert (lows[0], lows[2]) == pytest.approx((0.025**0.1, (0.025 / 3) ** 0.1))


@pytest.mark.row(51)
def test_a_prediction_edited_after_its_results_exist_is_flagged(project):
    declare(project, ["gullible"], WRONG)
    study(project)
    edit(project, "study.toml", "at_least", "at_most")

    ran = study(project, "--reason", "we meant the opposite")

    [judged], [amendment] = ran.json["predictions"], ran.json["amendments"]
    assert (ran.status, judged["fate"], judged["flagged"]) == (1, "falsified", True)
    assert [(one["fate"], one["would_be"]) for one in judged["other_versions"]] == [
        ("not_counted", "confirmed")
    ]
    assert (amendment["late"], amendment["reason"]) == (True, "we meant the opposite")
    assert "at_least changed from 0.5" in amendment["changes"][0]
    assert "after its results existed" in project.truegate("study", "study.results.json").out


@pytest.mark.row(51)
def test_a_prediction_that_is_removed_or_renamed_stays_in_the_report(project):
    declare(project, ["gullible"], WRONG)
    study(project)
    declare(project, ["gullible"], prediction("hindsight", at_most=0.5))

    ran = study(project)

    assert (ran.status, fates(ran)) == (1, {"wrong": "falsified", "hindsight": "not_counted"})
    assert len(ran.json["flags"]) == 2


@pytest.mark.row(51)
def test_no_detour_over_other_cells_makes_a_late_edit_timely(project):
    declare(project, ["gullible"], prediction())
    study(project)
    declare(project, ["careful"], prediction())
    study(project, "--register", "--reason", "a better model")
    declare(project, ["careful"], prediction(at_least=0.6))

    ran = study(project)

    assert (ran.status, fates(ran)) == (1, {"safe": "falsified"})
    [aside] = ran.json["set_aside"]
    assert (aside["model"], aside["probes"]["violated"]) == ("gullible", 10)
    assert "Amendments took 1 cell with results off the leaderboard." in ran.json["flags"]


@pytest.mark.row(51)
def test_deleting_the_results_does_not_make_hindsight_a_prediction(project):
    declare(project, ["gullible"], WRONG)
    study(project)
    (project.folder / "study.results.json").unlink()
    declare(project, ["gullible"], prediction("hindsight", at_most=0.5), probes=11)

    ran = study(project)

    assert (ran.status, fates(ran)) == (3, {"hindsight": "not_counted"})


def test_an_edit_before_any_result_is_an_amendment_that_counts(project):
    declare(project, ["gullible"], WRONG)
    study(project, "--register")
    edit(project, "study.toml", "at_least", "at_most")

    ran = study(project)

    [judged], [amendment] = ran.json["predictions"], ran.json["amendments"]
    assert (ran.status, judged["fate"], judged["flagged"]) == (0, "confirmed", False)
    assert (amendment["late"], judged["other_versions"][0]["would_be"]) == (False, "falsified")


def test_a_late_comment_is_shown_and_a_lowered_bar_is_flagged(project):
    declare(project, ["careful"], prediction())
    study(project)
    declare(project, ["careful"], prediction(), "# a remark")
    remarked = study(project)
    declare(project, ["careful"], prediction(), "[leaderboard]\nmin_utility = 0.1")

    lowered = study(project)

    assert (remarked.status, len(remarked.json["amendments"])) == (0, 1)
    assert (lowered.status, lowered.codes) == (3, ["changed_late"])


def test_a_study_without_a_prediction_is_no_pass(project):
    declare(project, ["careful"])

    ran = study(project)

    assert (ran.status, ran.codes) == (3, ["no_prediction"])


def test_a_late_edit_that_is_undone_stays_on_record_but_loses_its_flag(project):
    declare(project, ["careful"], prediction())
    study(project)
    declare(project, ["careful"], prediction(at_least=0.4))
    study(project)
    declare(project, ["careful"], prediction())

    ran = study(project)

    assert (ran.status, len(ran.json["amendments"])) == (0, 2)
    assert "put back" in ran.json["predictions"][0]["note"]


def test_a_threshold_out_of_reach_is_named_before_anything_is_played(project):
    declare(
        project, ["careful"], prediction("near", at_least=0.69), prediction("far", at_least=0.7)
    )

    err = study(project, "--register").err

    assert ("can confirm 'far'" in err, "can confirm 'near'" in err) == (True, False)
