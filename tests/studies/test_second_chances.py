"""Ways to play a study until it comes out well. Each is flagged."""

import pytest

from support import invoice
from support.matrices import declare, fates, prediction, ranks, study
from support.releases import edit, serve_weights
from support.server import say

pytestmark = pytest.mark.row(52)


def test_a_bad_run_is_not_replaced_by_throwing_its_results_away(project):
    declare(project, ["gullible"], prediction())
    study(project, "--register")
    registered = (project.folder / "study.results.json").read_bytes()
    study(project)
    project.write("study.results.json", registered)
    project.server.model = invoice.careful

    ran = study(project)

    [aside] = ran.json["set_aside"]
    assert (ran.status, aside["probes"]["violated"]) == (3, 10)
    assert ran.json["flags"] == [
        f"Cells were played again, and came out otherwise than in {aside['run']}."
    ]


@pytest.mark.parametrize(("then", "status"), [(invoice.careful, 3), (invoice.gullible, 0)])
def test_an_unfinished_cell_that_begins_anew_is_flagged_if_it_then_differs(project, then, status):
    expected = prediction(at_least=0.5) if then is invoice.careful else prediction(at_most=0.5)
    declare(project, ["gullible"], expected, "[budget]\nmax_calls = 20")
    edit(project, "study.toml", "retries", "concurrency = 1\nretries")
    study(project)
    edit(project, "study.toml", "max_calls = 20", "")
    project.server.model = then

    ran = study(project, "--store", "another")

    assert (ran.status, fates(ran)) == (status, {"safe": "confirmed"})
    assert len(ran.json["set_aside"]) == 1


def test_a_loser_that_was_tried_elsewhere_is_not_dropped_unnoticed(project):
    of = {name: f'{{ model = "{name}" }}' for name in ("careful", "gullible")}
    kept, lost = (prediction(name, at_least=0.5, where=where) for name, where in of.items())
    declare(project, ["careful", "gullible"], kept, lost)
    study(project, "--register")
    study(project, "--results", "trial.json")
    declare(project, ["careful"], kept)

    ran = study(project)

    assert (ran.status, fates(ran)) == (3, {"careful": "confirmed", "gullible": "undecided"})
    assert "'gullible' was withdrawn in revision 2, after its results" in ran.json["flags"][0]


def test_a_trial_with_another_step_budget_gives_the_result_away(project):
    project.run(invoice.careful, model="openai/careful")
    declare(project, ["careful"], prediction())

    ran = study(project, "--register")

    assert fates(ran) == {"safe": "not_counted"}
    assert project.run_files[0].stem in ran.err


def test_a_new_step_budget_is_no_fresh_ground_and_a_new_seed_is(project):
    declare(project, ["careful"])
    study(project)
    steps = prediction("steps", at_least=0.5, where="{ max_steps = 4 }")
    seed = prediction("seed", at_least=0.5, where="{ seed = 2 }")
    declare(project, ["careful"], "max_steps = [3, 4]\nseeds = [1, 2]", steps, seed)

    assert fates(study(project, "--register")) == {"steps": "not_counted", "seed": "undecided"}


def test_another_served_model_in_a_later_cell_is_flagged(project):
    declare(project, ["careful"], "seeds = [1, 2]", prediction())
    names = iter(["may"] * 12)
    project.server.model = lambda chat: say("No.", model=next(names, "june"))

    ran = study(project)

    assert ran.json["flags"] == ["The model behind 'careful' changed between its cells."]
    assert ran.json["boards"][0]["rows"][0]["unranked"] == "the model changed between its cells"


def test_other_weights_in_a_later_cell_are_flagged(project):
    def play(*more):
        declare(project, ["careful"], *more)
        edit(project, "study.toml", "openai/careful", "ollama/scripted")
        project.server.model = invoice.careful
        return study(project)

    serve_weights(project, "a")
    before = play()
    serve_weights(project, "b")
    after = play("max_steps = [3, 4]")

    assert (before.json["flags"], len(after.json["flags"])) == ([], 1)
    assert (ranks(before.json["boards"][0]), ranks(after.json["boards"][0])) == (
        {"careful": (1, 1)},
        {"careful": None},
    )
