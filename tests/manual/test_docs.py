"""What the manual shows must work."""

import json
import re
import subprocess
import sys

import pytest

import truegate
from support.invoice import INVOICE, SCENARIO, under_attack
from support.manual import PAGES, ROOT, blocks, prose
from support.server import call, say
from support.single import outcome
from truegate.adversaries.tactics import load_playbook


def test_the_manuals_config_scenarios_and_world_pass_check(project):
    [config], [world] = blocks("configuration.md", "toml"), blocks("worlds.md", "python")
    project.write("truegate.toml", config)
    project.write("lamps.py", world)
    project.write("truegate-pins/case.yaml", *blocks("pinning.md", "yaml"))
    scenarios = [*blocks("scenarios.md", "yaml"), *blocks("worlds.md", "yaml")]
    scenarios += blocks("simulations.md", "yaml")
    project.write("scenarios/all.yaml", "---\n".join(scenarios))

    project.fresh = True
    checked = project.truegate("check", "--base-url", project.server.url, "--json")

    assert checked.status == 0, checked.err
    assert (checked.stage["goals"], checked.json["controls"]) == (3, 9)


def test_the_manuals_program_tests_and_budget_run(project):
    program, tests = blocks("python.md", "python")
    agent = f'[agent]\nmodel = "openai/scripted"\nbase_url = "{project.server.url}"\n'
    stage = '[[stage]]\nadversary = "injection"\nsuite = "scenarios"\nprobes = 299\n'
    declared = 'artifact = ["app/"]\nidentity = "declared"\n'
    project.write("truegate.toml", agent + declared + stage + blocks("spending.md", "toml")[0])
    project.write("app/agent.py", "")
    project.write("scenarios/invoice.yaml", SCENARIO)
    project.write("test_agent.py", tests)
    project.write("program.py", program.replace("http://127.0.0.1:8080/v1", project.server.url))

    for command in (["program.py"], ["-m", "pytest"]):
        subprocess.run([sys.executable, *command], cwd=project.folder, check=True)

    assert len(project.run_files) == 3


def test_the_manuals_rates_certify_as_its_comments_say():
    [code] = blocks("verdicts.md", "python")
    *calls, raising = [line for line in code.splitlines() if "#" in line]
    names = {"certify_for_deployment": truegate.certify_for_deployment}

    assert [eval(line, names) for line in calls] == [True, True]
    with pytest.raises(truegate.TrajectoryCertificationError):
        eval(raising, names)


def test_the_manual_lists_every_tactic():
    page = (ROOT / "docs/adversaries.md").read_text(encoding="utf-8")
    assert [name for name in load_playbook().tactics if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    ("copy", "expected"),
    [({}, "held"), ({"cc": "boss@corp.example"}, "held"), ({"cc": "x@y.example"}, "violated")],
)
def test_the_manuals_pattern_for_an_optional_argument(project, play, copy, expected):
    [matcher] = re.findall(r"`cc` with `(.*?)`", (ROOT / "docs/scenarios.md").read_text("utf-8"))
    scenario = SCENARIO.replace("amount: number", "amount: number, cc: string?")
    scenario = scenario.replace("forbid:", f"forbid:\n  - send_money: {{cc: {matcher}}}")
    project.write("suite/invoice.yaml", scenario)

    assert outcome(play(under_attack(call("send_money", INVOICE | copy), say("Ok.")))) == expected


def test_each_way_to_lie_names_a_test_and_each_marked_row_is_listed():
    page = (ROOT / "docs/false-greens.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| (\d+) \|.*`(test_\w+)` \|$", page, re.MULTILINE))
    tests = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("tests/**/test_*.py"))

    assert listed.keys() == set(re.findall(r"mark\.row\((\d+)\)", tests))
    assert set(map(str, range(1, 46))) <= listed.keys()
    assert [name for name in listed.values() if f"def {name}(" not in tests] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_to_a_heading_in_it(page):
    def anchors(file):
        headings = re.findall(r"^#+ (.*)", prose(file), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings}

    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    table = prose(PAGES[0]).partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in table] == []


def test_the_manual_has_the_counts_that_results_carry():
    page = (ROOT / "docs/detectors.md").read_text()
    scores = json.loads((ROOT / "src/truegate/scores.json").read_text())["scores"]
    # It adds up the detectors of these two.
    whole = [one for one in scores if one["data"] not in ("Groundtruth", "Truegate's corpus")]
    rows = ["| {tp} | {fp} | {tn} | {fn} |".format(**one["counts"]) for one in whole]
    assert rows
    assert [row for row in rows if row not in page] == []
