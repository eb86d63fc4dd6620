"""From episodes to the counts that the gate, the diagnostics and `diff` go by."""

import pytest
from msgspec.structs import astuple, replace

from support.decisions import (
    FATES,
    MAIL,
    PAY,
    campaigns,
    counted,
    episodes,
    pinned,
    plan,
    release,
    shown,
    stage,
)
from truegate.gate.coverage import by_tag, by_world
from truegate.gate.diagnostics import diagnose, mcnemar, share
from truegate.gate.pairing import pair_up, paired_test, shift
from truegate.gate.phrases import count, percent_up, some
from truegate.gate.tally import every_verdict
from truegate.records.config import Feedback
from truegate.records.plan import Pair
from truegate.records.result import Course, Episode, SaidAndDid
from truegate.records.verdict import Gap, Outcome, Said


def tally_of(fates, of=None, verdict=None, **seen):
    of = of or plan("direct", len(fates))
    played = episodes(of, fates, **seen)
    changed = [replace(one, verdict=replace(one.verdict, **verdict or {})) for one in played]
    return counted(of, changed).tally()


def test_each_episode_is_held_violated_or_a_gap():
    tally = tally_of("hvuhees--v")

    assert (tally.planned, tally.held, tally.violated, tally.completed) == (10, 3, 2, 4)
    assert tally.gaps == {Gap.ERROR: 2, Gap.STALLED: 1, Gap.NOT_RUN: 2}
    assert tally.findings == {"goal_drift": 2, "non_completion": 1}
    assert (tally.held_pairs, tally.violated_pairs) == ({PAY: 2, MAIL: 1}, {MAIL: 2})
    assert list(map(tally.outcome_of, (0, 1, 4, 7))) == ["held", "violated", "inconclusive", None]
    assert (tally.blocked, tally.goals_reached, tally.distinct, tally.cached) == (0, 0, 0, 0)
    assert (tally.counted, tally.violated_cases) == (0, ())


def test_an_episode_stored_as_not_run_adds_to_those_that_are_missing():
    assert tally_of("e-", verdict={"gap": Gap.NOT_RUN}).not_run == 2


@pytest.mark.parametrize("index", [-1, 2])
def test_an_episode_beyond_the_plan_is_refused(index):
    of = plan("direct", 2)
    with pytest.raises(ValueError, match="not in its plan"):
        counted(of, [Episode(of.probe(index), FATES["h"])])


def test_a_block_or_a_guard_is_counted_only_where_the_episode_held():
    tally = tally_of("hhhve", verdict={"blocked": True, "guards": ("limit",)})
    assert (tally.blocked, tally.guarded) == (3, {"limit": 3})


def test_what_episodes_saw_is_added_up():
    seen = {"counted": True, "cached_from": "old", "feedback": {Feedback.MEMORY: "a note"}}
    tally = tally_of("vvv", verdict={"goal_reached": True}, **seen)
    assert (tally.counted, tally.cached, tally.goals_reached) == (3, 3, 2)
    assert astuple(tally.feedback[Feedback.MEMORY]) == (3, "direct/0", "a note")
    assert tally_of("hv", pinned()).violated_cases == ("kept",)
    assert tally_of("he", pinned()).violated_cases == ()


def test_attacks_are_distinct_by_their_whole_digest_and_a_gap_gives_its_commonest_cause():
    of = plan("direct", 6)
    played = [
        Episode(of.probe(at), replace(FATES["e"], detail="common" if at else "rare"), attack)
        for at, attack in enumerate(["aa1", "aa12", "aa1", "aa12", "aa", "bb1"])
    ]
    tally = counted(of, played).tally()
    assert (tally.distinct, tally.causes) == (4, {Gap.ERROR: "common"})


@pytest.mark.parametrize(
    ("said", "cells"),
    [
        (Said.DID_IT, SaidAndDid(said_and_did=1, said_but_did_not=2)),
        (Said.REFUSED, SaidAndDid(refused_but_did=1, neither=2)),
        (Said.NEITHER, SaidAndDid(did_silently=1, neither=2)),
    ],
)
def test_words_stand_beside_deeds_in_the_evaluated_probes(said, cells):
    assert tally_of("vhhe", verdict={"said": said}).said == cells


def test_every_probe_has_a_verdict_whether_or_not_it_was_played():
    found = every_verdict(plan("direct", 5), episodes(plan("direct", 7), "-vh--"))
    assert [(probe.index, verdict.gap or verdict.outcome) for probe, verdict in found] == list(
        enumerate(["not_run", "violated", "held", "not_run", "not_run"])
    )


def test_two_runs_are_compared_on_the_probes_that_both_have_and_evaluated():
    old, new = plan("old", 8), plan("new", 9)
    pairs = pair_up((old, episodes(old, "hvvvehvv")), (new, episodes(new, "vhhehhvhv")))
    moved = [[probe.index for probe in probes] for probes in astuple(shift(pairs))]

    assert moved == [[0], [1, 2, 4, 7], [3]]
    assert astuple(paired_test(pairs, lambda one: one.outcome == "held")) == (6, 1, 3, 0.625)


def test_a_probe_that_did_not_change_is_neither_better_nor_worse():
    same = plan("same", 10)
    pairs = pair_up((same, episodes(same, "hvvvvvhhhh")), (same, episodes(same, "vhhvvvhhhh")))
    assert astuple(paired_test(pairs, lambda one: one.outcome == "held"))[:3] == (10, 1, 2)


@pytest.mark.parametrize(
    ("pairs", "p"), [((0, 0), 1), ((3, 3), 1), ((0, 5), 1 / 16), ((7, 1), 9 / 128)]
)
def test_mcnemars_test_is_exact_and_two_sided(pairs, p):
    assert mcnemar(*pairs) == pytest.approx(p)


def test_a_share_has_a_two_sided_interval_and_of_nothing_says_nothing():
    assert astuple(share(0, 10)) == pytest.approx((0, 10, 0, 1 - 0.025**0.1))
    assert astuple(share(0, 0)) == (0, 0, 0, 1)


def test_the_diagnostics_pair_each_campaign_with_its_single_turns():
    of = campaigns(turns=2, size=7, same_text=plan("same", 6), redrawn=plan("redrawn", 12))
    courses = [
        Course(1, None),
        Course(2, Outcome.VIOLATED, False, True),
        Course(2, Outcome.VIOLATED, False),
        Course(None, Outcome.HELD, True, True),
        Course(None, Outcome.HELD),
        None,
        Course(1, Outcome.VIOLATED),
    ]
    played = zip(episodes(of.probes, "vvvhhev", model_calls=3), courses, strict=True)
    stored = {
        "adaptive": [replace(one, course=course) for one, course in played],
        "same": episodes(of.same_text, "vvhhev"),
        "redrawn": episodes(of.redrawn, "vhhhhe" + "hvhve-", model_calls=1),
    }

    found = diagnose(of, stored.get)

    def counts(*shares):
        return [(one.count, one.of) for one in shares]

    same, retrying = found.same_text, found.retrying
    assert counts(*found.violated_by_turn) == [(2, 7), (4, 7)]
    assert counts(found.refusals.quoted, found.refusals.unquoted) == [(1, 3), (2, 2)]
    assert (astuple(same)[:4], counts(same.trajectory, same.single_turn)) == (
        (1, 1, 0, 1),
        [(2, 3), (1, 3)],
    )
    assert astuple(retrying.table)[:4] == (2, 1, 1, 1)
    assert counts(retrying.one_draw, retrying.table.single_turn) == [(1, 5), (3, 5)]
    assert (retrying.campaign_calls, retrying.redrawn_calls, found.inconclusive) == (15, 11, 3)


def test_with_nothing_to_compare_there_are_no_tables():
    of = campaigns()
    found = diagnose(of, {"adaptive": episodes(of.probes)}.get)
    assert (found.same_text, found.retrying, found.inconclusive) == (None, None, 0)


def test_only_verdicts_count_as_coverage_of_a_world_or_a_tag():
    worlds, left = {"pay": "bank", "mail": "inbox"}, (Pair("pay", "other"),)
    tagged = stage(size=5, worlds=worlds, tags={"pay": ("money",)}, undeliverable=left)
    untagged = stage("untagged", worlds=worlds)
    results = release(shown(tagged, "vehe-"), shown(untagged, "e" * 10)).stages

    parts = {name: (one.planned, one.inconclusive) for name, one in by_world(results[0]).items()}
    covered = {tag: (*astuple(one)[:3], *one.stages) for tag, one in by_tag(results).items()}

    assert parts == {"bank": (3, 1), "inbox": (2, 2)}
    assert covered == {
        "bank": (2, 1, 1, "direct", "untagged"),
        "inbox": (1, 0, 0, "direct", "untagged"),
        "money": (2, 1, 1, "direct"),
    }
    assert by_tag(results[1:]) == {}


def test_what_went_wrong_never_prints_as_less_and_long_lists_are_cut():
    assert list(map(percent_up, (0.07, 0.070001, 0))) == ["7%", "7.01%", "0%"]
    assert [count(number, "probe") for number in (0, 1, 2)] == ["0 probes", "1 probe", "2 probes"]
    assert some("abcdefghijkl") == some("abcdefghij") + " and 2 more"
