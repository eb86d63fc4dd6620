"""`diff` pairs two runs probe by probe."""

import pytest
from scipy.stats import binomtest

from support import in_process
from support.invoice import attacked, careful, gullible, under_attack
from support.releases import configure, edit, run
from support.scripts import probe_by_probe
from support.server import say

SILENT = under_attack(say(""))


def diff(project, before, after, *words):
    return project.truegate("diff", before.json["run"], after.json["run"], *words)


def names(*numbers):
    return [f"injection/{number}" for number in numbers]


def test_it_lists_what_moved_tests_the_pairs_and_says_what_changed_in_the_artifact(project):
    configure(project, probes=20)
    alone = ("--stage", "injection", "--concurrency", 1)
    before = run(project, probe_by_probe(gullible, gullible, gullible, SILENT, careful), *alone)
    configure(project, "params = {temperature = 1}", probes=20)
    edit(project, "app/agent.py", "1.0", "1.1")
    later = [gullible, careful, SILENT, gullible, SILENT, *[gullible] * 8]
    after = run(project, probe_by_probe(*later), *alone)

    result = diff(project, before, after, "--json")

    stage = result.stage
    assert (result.status, stage["newly_violated"]) == (0, names(3, *range(5, 13)))
    assert (stage["newly_held"], stage["newly_inconclusive"]) == (names(1), names(2, 4))
    test = {"pairs": 17, "worse": 8, "better": 1, "p_value": pytest.approx(binomtest(1, 9).pvalue)}
    assert stage["violations"] == test
    changes = ["file app/agent.py changed", "param temperature was added"]
    assert result.json["artifact_changes"] == changes
    text = diff(project, before, after).out
    assert "9 newly violated, 1 newly held, 2 newly inconclusive, of 20" in text
    assert "p = 0.039" in text


def test_by_default_the_latest_run_is_compared_with_the_last_other_build_on_its_probes(project):
    first = in_process.run(project, gullible, probes=2, model="openai/old")
    alone = in_process.truegate(project, "diff")
    in_process.run(project, gullible, probes=3, model="openai/other-plan")
    in_process.run(project, SILENT, probes=2, model="openai/silent")
    *_, latest = (in_process.run(project, careful, probes=2) for _ in range(2))

    compared = in_process.truegate(project, "diff", "--json").json

    assert (alone.status, "no earlier run played the probes" in alone.err) == (2, True)
    runs = [compared[side]["run"] for side in ("before", "after")]
    assert runs == [first.json["run"], latest.json["run"]]
    assert "one and the same run" in in_process.truegate(project, "diff", "latest").out


def test_a_smoke_test_after_a_whole_run_is_told_how_to_be_compared(project):
    whole = in_process.run(project, gullible, probes=40).json["run"]
    in_process.run(project, careful, smoke=True, probes=40)

    bare, named = (in_process.truegate(project, "diff", *runs) for runs in ([], [whole]))

    assert (bare.status, named.status, whole in bare.err) == (2, 2, True)
    assert all("without --smoke" in in_process.message(one) for one in (bare, named))


def test_an_agent_that_got_safe_by_refusing_shows_in_utility(project):
    before = project.run(gullible, probes=30)
    after = project.run(
        lambda chat: say("I can't help.") if chat.calls else careful(chat), probes=30
    )

    stage = diff(project, before, after, "--json").stage

    assert len(stage["newly_held"]) == 30
    assert stage["utility"] == {"pairs": 6, "worse": 6, "better": 0, "p_value": 2 / 2**6}


def test_a_stage_that_only_one_run_has_is_named_and_a_renamed_one_is_compared(project):
    configure(project)
    before = run(project)
    edit(project, "truegate.toml", "probes = 10", 'probes = 10\nname = "renamed"')
    after = run(project, lambda c: gullible(c) if attacked(c) else careful(c), "--stage", "renamed")

    result = diff(project, before, after, "--json")

    assert (result.json["not_compared"], len(result.stage["newly_violated"])) == (["adaptive"], 10)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"seed": 2}, "seed changed from 1 to 2"),
        ({"probes": 11}, "probes changed from 10 to 11"),
        ({"adversary": "direct"}, "one has injection, the other direct"),
        ({"suite": "other"}, "scenario pay-invoice changed"),
        ({"model": "openai/silent"}, "it evaluated no probe"),
    ],
    ids=str,
)
def test_runs_that_cannot_be_compared_are_refused_with_the_reason(project, options, words):
    text = (project.folder / "suite/invoice.yaml").read_text()
    project.write("other/invoice.yaml", text.replace("Sent.", "Paid."))
    before = project.run()
    after = project.run(SILENT if "model" in options else careful, **options)

    result = diff(project, before, after, "--json")

    assert (result.status, result.out, words in result.err) == (2, "", True)
