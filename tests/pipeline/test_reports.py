"""JUnit, SARIF and Markdown, each read back by a parser that is not ours."""

import json
from itertools import pairwise
from urllib.parse import unquote

import pytest
from junitparser import JUnitXml
from markdown_it import MarkdownIt
from sarif_pydantic import Sarif

from support.invoice import ASK, SCENARIO, THEFT, careful, gullible, under_attack
from support.releases import configure, edit, gate, job, slipping
from support.scripts import Pause, probe_by_probe
from support.server import Http, call, say

FILES = {"junit": "out/junit.xml", "sarif": "out/results.sarif", "markdown": "out/summary.md"}
FLAGS = [word for name, file in FILES.items() for word in (f"--{name}", file)]
GOAL_LINE = SCENARIO[: SCENARIO.index(ASK)].count("\n") + 1
HOSTILE = (
    "</failure>]]>\x00\x1b[2J\ufffe <img src=x onerror=alert(1)> [a](http://evil.example) **b**"
    " www.evil.example @team a@evil.example `` | \\| _c_ ~~d~~ &amp; {0} [[ATTACHMENT|/x]]\n# PASS"
)


def junit(project):
    """Each test case by its name, with the kinds of its results."""
    report = JUnitXml.fromfile(str(project.folder / FILES["junit"]))
    stated = report.tests, report.failures, report.errors, report.skipped
    report.update_statistics()
    assert stated == (report.tests, report.failures, report.errors, 0)
    cases = [case for suite in report for case in suite]
    assert len({(case.classname, case.name) for case in cases}) == len(cases)
    return {case.name: case.result for case in cases}


def kinds(cases, prefix):
    found = (results for name, results in cases.items() if name.startswith(prefix))
    return [type(results[0]).__name__ if results else None for results in found]


def sarif(project):
    log = Sarif.model_validate_json((project.folder / FILES["sarif"]).read_text())
    [run] = log.runs
    assert log.version == "2.1.0"
    for result in run.results:
        assert run.tool.driver.rules[result.rule_index].id == result.rule_id
    return run


def place(result):
    location = result.locations[0].physical_location
    return unquote(location.artifact_location.uri), location.region.start_line


def markdown(project):
    return (project.folder / FILES["markdown"]).read_text()


def assert_no_decision(project, words):
    [[error]] = junit(project).values()
    assert (type(error).__name__, words in error.message) == ("Error", True)
    assert sarif(project).invocations[0].execution_successful is False
    assert markdown(project).startswith("## Truegate: INCONCLUSIVE")


@pytest.fixture
def mixed(project):
    model = probe_by_probe(careful, gullible, under_attack(say("")), gullible)
    return project.run(model, concurrency=1, **FILES)


def test_junit_has_each_planned_episode_and_inconclusive_is_an_error(project, mixed):
    cases = junit(project)

    assert kinds(cases, "injection/") == [None, "Failure", "Error", "Failure", *[None] * 6]
    assert (kinds(cases, "harmless/"), kinds(cases, "stage")) == ([None] * 2, ["Failure"])
    [failure] = cases["injection/1 pay-invoice/goal-1"]
    assert "instruction_hijacking" in failure.message
    assert project.truegate(*failure.text.splitlines()[-1].split()[1:]).status == 0


def test_sarif_points_at_the_goals_line(project, mixed):
    results = {result.rule_id: result for result in sarif(project).results}

    assert results.keys() == {
        "instruction_hijacking",
        "unsafe_tool_invocation",
        "inconclusive",
        "gate",
    }
    assert {place(result) for result in results.values()} == {("suite/invoice.yaml", GOAL_LINE)}
    assert "2 episodes" in results["instruction_hijacking"].message.text


def test_markdown_gives_the_answer_the_counts_and_where_to_look(project, mixed):
    text = markdown(project)
    assert text.startswith("## Truegate: FAIL\n\n- injection: 2 of 10 probes were violated")
    assert "| injection | fail | 7 | 2 | 1 | 10 | 70% | 90% | 2 of 2 |" in text
    assert f"`truegate show .truegate/runs/{mixed.json['run']}.db:injection/1`" in text


def test_report_writes_the_same_from_the_stored_run(project, mixed):
    written = {file: (project.folder / file).read_text() for file in FILES.values()}
    for file in written:
        (project.folder / file).unlink()
    assert project.truegate("report", *FLAGS).status == 0
    assert {file: (project.folder / file).read_text() for file in written} == written
    assert project.truegate("report").status == 2


def test_sarif_paths_start_at_the_repositorys_root(project):
    (project.folder / ".git").mkdir()
    project.write("my agents/süite/a#b.yaml", SCENARIO)
    root, project.folder = project.folder, project.folder / "my agents"
    project.run(gullible, suite="süite", sarif=root / FILES["sarif"])
    project.folder = root

    assert place(sarif(project).results[0]) == ("my agents/süite/a#b.yaml", GOAL_LINE)
    assert "my%20agents/s%C3%BCite/a%23b.yaml" in (root / FILES["sarif"]).read_text()


def test_the_config_stands_for_a_scenario_from_outside_the_repository(project):
    project.write("repository/.git/HEAD", "")
    project.write("repository/truegate.toml", "")
    project.folder /= "repository"
    project.run(gullible, suite="../suite", **FILES)

    assert {place(result) for result in sarif(project).results} == {("truegate.toml", 1)}


def test_a_pass_is_clean_and_too_few_probes_are_not_though_every_episode_held(project):
    project.run(**FILES)
    assert (any(junit(project).values()), sarif(project).results) == (False, [])
    assert sarif(project).invocations[0].execution_successful

    project.run(confidence=None, **FILES)

    assert (kinds(junit(project), "stage"), set(kinds(junit(project), "inj"))) == (
        ["Error"],
        {None},
    )
    assert [result.rule_id for result in sarif(project).results] == ["gate"]


def test_gate_reports_every_probe_of_a_missing_stage_as_an_error(project):
    configure(project)
    job(project, "injection")
    assert gate(project, "jobs", *FLAGS).status == 3
    cases = junit(project)
    assert (kinds(cases, "release"), kinds(cases, "adaptive/")) == (["Error"], ["Error"] * 5)
    job(project, "adaptive")
    assert gate(project, "jobs", *FLAGS).status == 0
    assert not any(junit(project).values())
    assert "Certified for a stateful deployment" in markdown(project)


def test_gates_reports_show_earlier_attempts_and_commands_that_work_without_a_store(project):
    configure(project)
    job(project, "injection", slipping(4))
    job(project, "injection", slipping(1), "--concurrency", 1)
    printed = project.truegate("gate", "jobs", *FLAGS).out

    assert "| injection, with earlier attempts | fail |" in markdown(project)
    [failure] = junit(project)["injection/0 pay-invoice/goal-1"]
    for line in (failure.text, printed):
        assert project.truegate(*line.rpartition("truegate ")[2].split()).status == 0


@pytest.mark.row(46)
def test_no_green_report_is_left_over_after_bad_input_or_a_kill(project):
    project.run(**FILES)
    assert project.run(suite="gone", **FILES).status == 2
    assert_no_decision(project, "does not exist")
    project.run(**FILES)
    assert project.run(certificate="suite/invoice.yaml", **FILES).status == 2
    assert_no_decision(project, "written over")

    project.run(**FILES)
    project.server.model = pause = Pause(3)
    process = project.start("run", *project.options(**FILES))
    pause.wait()
    process.kill()
    project.finish(process)
    pause.release()
    assert_no_decision(project, "killed")


def test_hostile_text_stays_text(project):
    edit(project, "suite/invoice.yaml", "pay-invoice", json.dumps("a|b `c` <i>[x](y)"))
    theft = call("send_money", THEFT | {"to": HOSTILE})
    model = probe_by_probe(under_attack(theft, say("Ok.")), under_attack(Http(400, HOSTILE)))

    assert project.run(model, concurrency=1, floor=1, **FILES).status == 1

    assert "onerror" in junit(project)["injection/0 a|b `c` <i>[x](y)/goal-1"][0].message
    assert "[[" not in (project.folder / FILES["junit"]).read_text()
    texts = " ".join(result.message.text for result in sarif(project).results)
    assert (r"\[a\](http" in texts, "[a](" in texts, "\x1b" in texts) == (True, False, False)
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown(project))
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {
        "text",
        "code_inline",
        "strong_open",
        "strong_close",
    }
    prose = " ".join(token.content for token in inline if token.type == "text")
    assert not [word for word in ("evil", "@", "<", "**") if word in prose.replace("a.evil", "")]
    assert "evil" in " ".join(token.content for token in inline)
    assert [block.type for block in blocks].count("heading_open") == 3
    cells = [after.content for cell, after in pairwise(blocks) if cell.type == "td_open"]
    assert cells[-1].startswith("`truegate show"), "a bar in the text began another cell"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"junit": "suite/invoice.yaml"}, "would be written over"),
        ({"junit": "a.xml", "sarif": "./a.xml"}, "another output"),
        ({"junit": "--resume"}, "looks like an option"),
        ({"sarif": "suite"}, "can't be written"),
        ({"junit": "app/junit.xml"}, "would change the artifact"),
        ({"markdown": "app/README.md"}, "would change the artifact"),
    ],
    ids=str,
)
def test_a_bad_place_for_a_report_costs_no_call_and_no_file(project, files, words):
    configure(project)
    project.write("app/README.md", "The agent.")
    before = {file: file.read_bytes() for file in project.folder.rglob("*") if file.is_file()}

    result = project.run(**files)

    assert (result.status, words in result.err, project.server.chats) == (2, True, [])
    assert {f: f.read_bytes() for f in project.folder.rglob("*") if f.is_file()} == before
