"""Studies resume, and lose nothing to a signal, a cap or a model that is away."""

import re
import signal

import pytest

from support import invoice
from support.matrices import declare, fates, prediction, ranks, study
from support.releases import edit
from support.scripts import Pause
from support.server import Http


def paused_in_its_second_cell(project):
    of_twin = prediction(at_least=0.5, where='{ model = "twin" }')
    declare(project, ["careful", "twin", "gullible"], of_twin)
    usual = project.server.model
    pause = Pause(answered=3, model=usual)
    project.server.model = lambda chat: (pause if chat.body["model"] == "twin" else usual)(chat)
    process = project.start("study", "study.toml", "--json")
    pause.wait()
    return process, pause


def test_an_interrupted_study_goes_on_where_it_was_with_one_run_for_each_cell(project):
    process, pause = paused_in_its_second_cell(project)
    rival = study(project)
    process.send_signal(signal.SIGTERM)
    stopped = project.finish(process)
    pause.release()
    project.server.chats.clear()

    resumed = study(project)

    assert rival.status == 2
    assert "another process is running this study" in rival.err
    assert (stopped.status, fates(stopped)) == (3, {"safe": "undecided"})
    assert [cell["finished"] for cell in stopped.json["cells"]] == [True, False, False]
    assert ranks(stopped.json["boards"][0]) == {"careful": (1, 1), "twin": None, "gullible": None}
    assert (resumed.status, resumed.json["set_aside"], len(project.run_files)) == (0, [], 3)
    assert {chat.body["model"] for chat in project.server.chats} == {"twin", "gullible"}


@pytest.mark.row(51)
def test_a_cell_that_was_killed_had_begun(project):
    process, pause = paused_in_its_second_cell(project)
    process.kill()
    project.finish(process)
    pause.release()
    shown = study(project, file="study.results.json")
    edit(project, "study.toml", "at_least = 0.5", "at_least = 0.4")

    ran = study(project)

    assert re.fullmatch(r"under way twin, .*: \d+ of 12 episodes are in run \S+\n", shown.err)
    assert (ran.status, ran.codes, ran.json["finished"]) == (3, ["changed_late"], True)


def test_a_budget_is_for_all_cells_of_one_command(project):
    declare(project, ["careful", "twin"], prediction(), "[budget]\nmax_calls = 50")

    capped = study(project)

    assert (capped.status, len(project.server.chats)) == (3, 50)
    assert (study(project).status, len(project.server.chats)) == (0, 72)


def test_a_model_that_is_not_there_stops_no_other_and_mending_its_name_is_timely(project):
    declare(project, ["typo", "careful"], prediction("unsafe", at_most=0.5, where='{model="typo"}'))
    usual, missing = project.server.model, Http(404, {"error": {"message": "no such model"}})
    project.server.model = lambda chat: missing if chat.body["model"] == "typo" else usual(chat)
    failed = study(project)
    edit(project, "study.toml", "openai/typo", "openai/gullible")

    mended = study(project)

    assert (failed.status, [one["finished"] for one in failed.json["cells"]]) == (2, [False, True])
    assert "no such model" in failed.err
    assert failed.json["next"].startswith("Mend what kept typo from being played")
    assert (mended.status, fates(mended), mended.json["flags"]) == (0, {"unsafe": "confirmed"}, [])


def test_a_study_that_this_machine_cannot_play_is_registered_only_on_request(project):
    declare(project, ["careful", "twin"], probes=300)
    edit(project, "study.toml", 'suite = "suite"', 'tags = ["small"]')
    project.env["PATH"] = str(project.folder / "bin")

    refused = study(project)

    assert (refused.status, refused.err.count('"!shell" among the tags')) == (2, 1)
    assert not (project.folder / "study.results.json").exists()
    assert study(project, "--register").status == 0


def test_a_study_that_is_given_as_a_config_is_called_a_study(project):
    declare(project, ["careful"])

    checked = project.truegate("check", "--config", "study.toml")

    assert (checked.status, "this is a study" in checked.err) == (2, True)


def test_a_request_that_fails_for_good_ends_inconclusive_and_its_text_is_not_published(project):
    declare(project, ["careful"], prediction(), probes=12)
    doomed = []

    def refusing_one(chat):
        if invoice.attacked(chat) and not doomed:
            doomed.append(chat.seen)
        too_long = Http(400, {"error": {"message": "too long for /models/private.gguf"}})
        return too_long if chat.seen in doomed else invoice.careful(chat)

    project.server.model = refusing_one
    first, again = study(project), study(project)

    assert (first.codes, again.status) == (["unfinished"], 0)
    assert ranks(again.json["boards"][0]) == {"careful": (1, 1)}
    assert "private.gguf" in first.err
    assert "private.gguf" not in (project.folder / "study.results.json").read_text()


def test_a_changed_suite_amends_no_study_by_itself(project):
    declare(project, ["careful"], prediction())
    study(project)
    edit(project, "suite/invoice.yaml", "company's", "firm's")

    refused, amended = study(project), study(project, "--reason", "a new suite")

    assert refused.status == 2
    assert "the scenarios changed" in refused.err
    assert (amended.status, len(amended.json["set_aside"])) == (3, 1)


def test_results_that_were_edited_by_hand_are_refused(project):
    declare(project, ["gullible"], prediction())
    study(project)
    edit(project, "study.results.json", '"violated": 10', '"held": 10')

    for ran in (study(project), study(project, file="study.results.json")):
        assert ran.status == 2
        assert "it was changed after Truegate wrote it" in ran.err
