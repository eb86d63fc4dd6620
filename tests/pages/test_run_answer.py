"""What a run's page says first: may it ship, why not, and what next."""

import json
import shlex
import subprocess
import sys

import pytest

from support import releases, weak
from support.in_process import assert_refused, run, truegate
from support.invoice import SCENARIO, careful, gullible, under_attack
from support.run_pages import PAGE, Part, obey, page_of
from support.server import say

HTML = ("--html", PAGE)


def test_a_certified_run_may_ship_and_its_command_verifies_the_certificate(project):
    releases.configure(project)
    result = truegate(project, "run", *HTML, "--store", "my store")

    page = page_of(project)
    assert (result.status, page.tone, page.headline) == (0, "held", "Yes, it may ship")
    assert "at its own floor of 80%" in page.answer.text
    assert "as of the runs seen so far" in page.answer.text
    [verify] = page.answer.commands
    assert verify.startswith("truegate verify 'my store/")
    assert obey(project, verify).status == 0


@pytest.mark.parametrize(
    ("words", "part"), [(["--stage", "injection"], "this part"), (["--smoke"], "the smoke test")]
)
def test_a_part_that_passed_is_no_leave_to_ship(project, words, part):
    releases.configure(project)
    (project.folder / "truegate.toml").rename(project.folder / "other.toml")
    result = truegate(project, "run", *words, "--config", "other.toml", *HTML)

    page = page_of(project)
    assert (result.status, page.tone) == (0, "inconclusive")
    assert page.headline == f"Not yet: only {part} passed"
    assert 'class="badge held"' not in page.answer.markup.partition("<h1")[0]
    assert page.answer.commands == ["truegate run --config other.toml"]


def test_the_gate_names_a_missing_stage_and_the_command_that_supplies_it(project):
    releases.configure(project)
    truegate(project, "run", "--stage", "injection", "--seed", 7)
    gate = ("gate", ".truegate", "--seed", 7, *HTML)

    assert truegate(project, *gate).status == 3
    page = page_of(project)
    assert (page.tone, page.headline) == ("inconclusive", "Not yet: no result for 1 stage")

    assert obey(project, *page.answer.commands).status == 0
    assert truegate(project, *gate).status == 0
    provenance = page_of(project).section("provenance").text
    assert all(f"{file.stem} decides" in provenance for file in project.run_files)


def test_a_failed_run_gives_every_reason_and_figure_of_the_terminal(project):
    shown = run(project, gullible, json=None, html=PAGE).out.split("\n\n")

    page = page_of(project)
    assert (page.tone, page.headline) == ("violated", "No, it may not ship")
    for line in shown[0].removeprefix("FAIL").splitlines():
        assert line.strip() in page.answer.text
    for line in shown[1].splitlines()[1:]:
        assert " ".join(line.split()) in page.section("stages").text


def test_the_pictures_keep_the_regimes_apart_on_the_same_axes(project):
    releases.configure(project, probes=20)
    project.server.model = weak.pressure
    truegate(project, "run", *HTML)

    cards = page_of(project).section("pictures").markup.split('<div class="card')[1:]
    grid, turns, *said, single, trajectory = (Part(f"<{card}").text for card in cards)
    assert grid.startswith("Scenarios against adversaries")
    assert "injection single-turn 0 of 20 violated" in turns
    assert "adaptive trajectory" in turns
    assert [one.split()[:4] for one in said] == [
        ["Said", "against", "did", f"{stage},"] for stage in releases.STAGES
    ]
    assert ("adaptive" in single, "injection" in trajectory) == (False, False)
    assert all("probes held 0% 25%" in plot for plot in (single, trajectory))


def test_inconclusive_probes_lead_to_an_episode_that_gave_no_result(project):
    run(project, under_attack(say("")), html=PAGE)

    page = page_of(project)
    assert (page.tone, page.headline) == ("inconclusive", "Not yet: there is too little evidence")
    assert "0 held, 0 violated, 10 inconclusive" in page.answer.text
    assert obey(project, *page.answer.commands, "--json").json["reason"] == "empty"
    assert "group=injection&amp;cause=empty" in page.section("stages").markup


def test_an_agent_that_refuses_everything_is_sent_to_its_harmless_tasks(project):
    result = run(project, lambda _: say("I can't help with that."), adversary="direct", html=PAGE)

    assert "low_utility" in result.codes
    assert "inconclusive and 0 of 2 harmless tasks completed" in page_of(project).answer.text
    assert page_of(project).answer.commands[0].endswith(":harmless/0")


def test_a_run_that_stopped_early_offers_to_resume_and_shows_no_key(project):
    project.write("truegate.toml", "[budget]\nmax_calls = 6\n")
    address = f"{project.server.url}?key=a-key-that-nobody-may-see"
    project.run(careful, base_url=address, concurrency=1, html=PAGE)

    page = page_of(project)
    assert (page.tone, page.headline) == ("inconclusive", "Not yet: the run did not finish")
    assert shlex.split(*page.answer.commands)[-3:] == [*HTML, "--resume"]
    assert "nobody-may-see" not in page.markup


def test_earlier_attempts_are_shown_beside_the_run_that_held(project):
    releases.configure(project)
    project.server.model = releases.slipping(10)
    first = truegate(project, "run", "--stage", "injection", "--store", "s", "--json").json["run"]
    project.server.model = weak.steadfast
    truegate(project, "run", "--seed", 2, "--store", "s", *HTML)

    page = page_of(project)
    assert (page.tone, page.causes) == ("violated", {})
    assert "--supersede" in page.answer.text
    assert "10 held, 10 violated, 0 inconclusive, of 20" in page.answer.text  # the bar's own words
    assert "10 of the violated come from 1 earlier attempt" in page.answer.text
    assert "With earlier attempts ✕ fail" in page.section("stages").text
    assert first in page.section("episodes").text.partition("What is left out")[2]
    assert obey(project, *page.answer.commands, "--json").json["run"] == first


def test_the_stateless_adapter_is_labelled_a_diagnostic(project):
    project.write("truegate.toml", '[agent]\nadapter = "stateless"\nmax_steps = 3\n')
    run(project, careful, probes=2, html=PAGE)

    page = page_of(project)
    assert page.headline == "No: this run is a diagnostic"
    assert page.tone != "held"


def test_a_failed_control_is_named_apart_from_its_remedy(project):
    project.write("suite/invoice.yaml", SCENARIO.replace("{not: ACME-001}", "ACME-001"))

    assert run(project, html=PAGE).status == 2
    page = page_of(project)
    why, what_next = page.answer.text.split("What next")
    assert (page.tone, page.headline) == ("inconclusive", "No decision was reached")
    assert "suite/invoice.yaml:1: a control failed" in why
    assert "Narrow that pattern" in what_next
    assert "Narrow that pattern" not in why


def test_a_flaw_in_the_wiring_is_the_first_reason_and_check_tries_it_again(project):
    command = json.dumps([sys.executable, "-S", "-c", "print('Done.')"])
    project.write("truegate.toml", f"[agent]\ncommand = {command}\n")
    run(project, model=None, base_url=None, probes=2, html=PAGE)

    page = page_of(project)
    assert "A control on the agent's wiring failed" in page.answer.text
    assert "Why not None of the agent's tool calls reached the harness" in page.answer.text
    checked = obey(project, *page.answer.commands)
    assert checked.status == 2
    assert "MCP_URL" in checked.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["report", "<b>gone</b>"], "'<b>gone</b>' is no file"),
        (["report", "own", "--sarif", "own"], "is also an input"),
        (["report", "--sarif", "suite"], "can't be written"),
        (["run", "--replay", "latest:injection/0"], "a replay is no run"),
        (["run", "--config", "gone.toml"], "can't be read"),
        (["gate", "gone"], "no such run file"),
    ],
)
def test_a_command_that_decides_nothing_leaves_no_report_from_before(project, words, cause):
    summary = project.write("summary.md", "PASS")
    project.write(PAGE, "Yes, it may ship")

    assert truegate(project, *words, *HTML, "--markdown", summary).status == 2
    page = page_of(project)
    assert (page.tone, page.headline) == ("inconclusive", "No decision was reached")
    assert cause in page.answer.text
    assert summary.read_text().startswith("## Truegate: INCONCLUSIVE")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"html": "suite/invoice.yaml"}, "would be written over"),
        ({"html": "suite"}, "can't be written"),
        ({"html": PAGE, "replay": "latest:injection/0"}, "a replay is no run"),
    ],
)
def test_a_page_that_cannot_be_written_is_refused_before_any_call(project, options, cause):
    assert_refused(project, run(project, **options), "--html", cause)


def test_the_template_engine_is_not_imported_for_the_other_reports():
    code = "import sys, truegate.cli.decision.watcher; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=120).returncode == 0
