"""The page of a run that ended some time ago, in a folder in which things have changed since."""

import shutil

import pytest

from support import releases, weak
from support.in_process import run, truegate
from support.invoice import gullible
from support.project import Project
from support.run_pages import PAGE, obey, page_of
from support.server import Server

HTML = ("--html", PAGE)


@pytest.fixture(scope="module")
def overturned(tmp_path_factory):
    """A certified run, which is also kept as `copy.db`, and a later one that failed."""
    project = Project(tmp_path_factory.mktemp("overturned"))
    releases.configure(project, probes=5)
    first = truegate(project, "run", "--json")
    shutil.copy(file := releases.file_of(project, first), project.folder / "copy.db")
    project.server.model = releases.slipping(5)
    later = truegate(project, "run", "--json", "--stage", "injection", "--seed", 2)
    assert (first.status, later.status) == (0, 1)
    yield project, file, later.json["run"]
    project.server.stop()


@pytest.mark.parametrize(
    "words", ["report copy.db", "diff copy.db copy.db", "report {} --store elsewhere"]
)
def test_a_certificate_that_later_runs_overturned_is_no_leave_to_ship(overturned, words):
    project, file, later = overturned

    truegate(project, *(word.format(file) for word in words.split()), *HTML)

    page = page_of(project)
    assert (page.tone, page.headline.partition(". ")[0]) == ("violated", "No, it may not ship")
    assert "other runs have overturned that since" in page.answer.text
    assert 'class="badge held"' not in page.answer.markup.partition("<h1")[0]
    assert obey(project, *page.answer.commands, "--json").json["run"] == later


def test_the_other_reports_agree(overturned):
    project = overturned[0]
    truegate(project, "report", "copy.db", "--markdown", "summary.md")

    assert (project.folder / "summary.md").read_text().startswith("## Truegate: FAIL")


def test_a_yes_stands_until_the_store_holds_a_run_that_cannot_be_read(overturned):
    project = overturned[0]
    words = ("report", "copy.db", "--store", "other", *HTML)
    truegate(project, *words)
    assert page_of(project).tone == "held"

    project.write("other/runs/cut.db", (project.folder / "copy.db").read_bytes()[:5000])
    truegate(project, *words)

    assert page_of(project).tone == "inconclusive"
    assert "cut.db" in page_of(project).answer.text


def only_the_candidate_is_gullible(chat):
    return (gullible if chat.body["model"] == "candidate" else weak.steadfast)(chat)


@pytest.mark.parametrize("writer", [["report"], ["diff", "latest"]])
def test_the_commands_play_the_runs_model_and_not_the_configs(project, writer):
    releases.configure(project, probes=2)
    releases.edit(project, "truegate.toml", project.server.url, f"{project.server.url}?key=unseen")
    project.server.model = only_the_candidate_is_gullible
    truegate(project, "run", "--model", "openai/candidate", "--stage", "injection")

    truegate(project, *writer, *HTML)

    replay, pin = page_of(project).causes["tool_result"].commands
    assert replay.endswith(":injection/0 --model openai/candidate")
    assert obey(project, replay).status == 1
    assert obey(project, pin, "--max-replays", 1).status == 0


def test_they_also_name_the_runs_server_and_suite_but_no_query(project):
    releases.configure(project, probes=2)
    shutil.copytree(project.folder / "suite", project.folder / "own")
    other = Server(gullible)
    try:
        run(project, base_url=f"{other.url}?key=nobody-may-see", suite="own", probes=2)
        truegate(project, "report", *HTML)

        [replay] = page_of(project).answer.commands
        assert replay.endswith(f" --base-url {other.url} --suite own")
        assert obey(project, replay).status == 1
    finally:
        other.stop()


def test_a_config_that_names_a_program_is_set_aside_for_a_run_of_a_model(project):
    """As for a study's cell, which has its own file for a config."""
    run(project, gullible, probes=2)
    project.write("truegate.toml", '[agent]\ncommand = ["true"]\n')

    truegate(project, "report", *HTML)

    assert obey(project, *page_of(project).answer.commands).status == 1
