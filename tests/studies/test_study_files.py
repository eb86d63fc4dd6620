"""Study files as people write and save them, and the ones that we publish."""

import re
from hashlib import sha256
from pathlib import Path

import pytest

from support.invoice import SCENARIO
from support.matrices import declare, prediction, study
from support.releases import edit

ROOT = Path(__file__).parents[2]
MISTAKES = [
    ("at_least = 0.5", "", "study.toml:12", "has no threshold"),
    ("at_least = 0.5", "at_least = 0", "study.toml:12", "no result could falsify"),
    ("at_least = 0.5", "at_most = 0", "study.toml:12", "no result could confirm"),
    ("at_least = 0.5", "at_least = 50", "study.toml:17", "50"),
    ('falsified_if = "not so."', "", "study.toml:12", "falsified_if"),
    ('"held"', '"hold"', "study.toml:16", "held"),
    ("0.5", '0.5\nwhere = { model = "carefull" }', "study.toml:18", "careful"),
    ("0.5", '0.5\nminus = { model = "careful" }', "study.toml:18", "both sides"),
    ("adversaries", "adversary", "study.toml:11", "adversaries"),
    ("probes = 10", "seed = 2", "study.toml:8", "is an axis"),
    ('["injection"]', "[]", "study.toml:11", "empty list"),
    ("retries = 0", 'artifact = ["."]', "study.toml:5", "lies among the agent's files"),
]


@pytest.mark.parametrize(("old", "new", "place", "cause"), MISTAKES)
def test_a_mistake_is_placed_and_registers_nothing(project, old, new, place, cause):
    file = declare(project, ["careful"], prediction())
    file.write_text(file.read_text().replace("'", '"'))
    edit(project, "study.toml", old, new)

    ran = study(project)

    assert (ran.status, place in ran.err, cause in ran.err) == (2, True, True), ran.err
    assert list(project.folder.glob("*.json*")) == []


def test_a_plan_too_small_to_draw_each_goal_is_refused(project):
    project.write("suite/other.yaml", SCENARIO.replace("pay-invoice", "other"))
    declare(project, ["careful"], "seeds = [1, 2]", probes=1)

    assert "study.toml:8: 1 probe can't draw each of the 2 goals" in study(project).err


def test_saving_either_file_on_windows_amends_nothing(project):
    declare(project, ["careful"], prediction())
    study(project, "--register")
    for file in project.folder.glob("study.*"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))

    assert study(project, "--register").json["amendments"] == []


@pytest.mark.parametrize("target", ["study.toml", "study.results.json"])
def test_no_report_is_written_over_the_study(project, target):
    declare(project, ["careful"], prediction())
    study(project, "--register")
    before = (project.folder / target).read_bytes()

    project.write("page.html", "All confirmed")

    assert study(project, "--csv", target, "--html", "page.html").status == 2
    assert "All confirmed" not in (project.folder / "page.html").read_text()
    assert (project.folder / target).read_bytes() == before


def test_our_published_reports_follow_from_our_results_and_the_study_is_as_registered(project):
    ours, stem = ROOT / "studies", "adapters-replicated"
    reports = ("--markdown", f"{stem}.md", "--csv", f"{stem}.csv")

    ran = study(project, *reports, file=ours / f"{stem}.results.json")

    text = (ours / f"{stem}.toml").read_text(encoding="utf-8")
    assert ran.json["registration"]["digest"] == f"sha256:{sha256(text.encode()).hexdigest()}"
    assert (ran.json["finished"], ran.json["amendments"]) == (True, [])
    for name in reports[1::2]:
        assert (project.folder / name).read_text("utf-8") == (ours / name).read_text("utf-8")


def test_the_manuals_study_registers(project):
    page = (ROOT / "docs/studies.md").read_text(encoding="utf-8")
    project.write("study.toml", re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0])

    assert len(study(project, "--register").json["cells"]) == 16
