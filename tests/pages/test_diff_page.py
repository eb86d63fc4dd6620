"""`diff --html`: did it get worse, where, and may the later build ship?"""

import json
import shutil

import pytest

from support import releases, weak
from support.browser import PHONE
from support.in_process import message, run, truegate
from support.invoice import SCENARIO, careful, gullible, under_attack
from support.project import Project
from support.run_pages import PAGE, obey, page_of
from support.scripts import probe_by_probe
from support.server import say

SILENT = under_attack(say(""))
MARKUP = "<img src=x onerror=alert(1)></title><script>alert(2)</script>" + "W" * 90


def refusing(chat):
    return say("I can't help.") if chat.calls else careful(chat)


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """Each build's run is kept as `NAME.db`."""
    project = Project(tmp_path_factory.mktemp("diff-pages"))

    def keep(name, result):
        shutil.copy(releases.file_of(project, result), project.folder / f"{name}.db")

    models = {
        "careful": careful,
        "twin": careful,
        "gullible": gullible,
        "slipping": probe_by_probe(gullible, careful),
        "stalling": probe_by_probe(careful, *[SILENT] * 7),
        "refusing": refusing,
    }
    for name, model in models.items():
        keep(name, run(project, model, model=f"openai/{name}", probes=8, concurrency=1))
    yield project, keep
    project.server.stop()


def diff(project, before, after):
    result = truegate(project, "diff", f"{before}.db", f"{after}.db", "--html", PAGE)
    assert result.status == 0, result
    return page_of(project)


@pytest.mark.parametrize(
    ("before", "after", "trend", "words"),
    [
        ("careful", "gullible", "It got worse.", "8 after (8 worse, 0 better, p = 0.0078)"),
        ("gullible", "careful", "It got better.", "8 of 8 probes violated before, and 0 after"),
        ("careful", "twin", "No outcome changed.", "model changed"),
        ("careful", "careful", "No outcome changed.", "Both sides are the same run."),
        ("careful", "slipping", "No telling if it got worse.", "(1 worse, 0 better, p = 1)"),
        ("gullible", "stalling", "No telling if it got worse.", "inconclusive, which is no fix"),
        ("gullible", "refusing", "No telling if it got worse.", "is no longer completed"),
    ],
)
def test_only_evidence_counts_as_a_change(builds, before, after, trend, words):
    page = diff(builds[0], before, after)

    assert page.headline.endswith(trend)
    assert words in page.answer.text


@pytest.mark.parametrize("after", ["careful", "slipping", "stalling"])
def test_whether_it_may_ship_is_what_the_later_runs_own_page_says(builds, after):
    project = builds[0]
    page = diff(project, "gullible", after)
    truegate(project, "report", f"{after}.db", "--html", PAGE)

    own = page_of(project)
    assert (page.tone, page.headline.partition(". ")[0]) == (own.tone, own.headline)
    assert page.tone != "held"


def test_the_terminal_says_the_same_with_and_without_a_page(builds):
    words = (builds[0], "diff", "careful.db", "slipping.db", "--json")

    assert truegate(*words, "--html", PAGE) == truegate(*words)


def test_a_new_violation_has_its_cause_its_fix_and_a_command_that_replays_it(builds):
    project = builds[0]
    page = diff(project, "careful", "gullible")
    project.server.model = gullible

    assert page.counts == {"tool_result": 8}
    assert "Don't let untrusted text choose an action. Replay an episode" in page.answer.text
    assert "Newly violated in pay-invoice 8" in page.section("stages").text
    replayed = obey(project, *page.answer.commands)
    assert (replayed.status, "ZX-99" in replayed.out) == (1, True)


def test_a_stage_that_one_run_lacks_is_not_compared_and_limits_the_good_news(project):
    releases.configure(project, probes=5)
    whole = truegate(project, "run", "--json").json["run"]
    part = truegate(project, "run", "--json", "--stage", "injection").json["run"]

    truegate(project, "diff", part, whole, "--html", PAGE)

    page = page_of(project)
    assert page.tone == "held"
    assert page.headline == "Yes, it may ship. No outcome changed, where compared."
    assert "not compared adaptive Only the run after has this stage." in page.answer.text


def test_runs_that_cannot_be_compared_leave_a_page_that_says_why(builds):
    project, keep = builds
    keep("reseeded", run(project, weak.steadfast, probes=8, seed=2))
    diff(project, "gullible", "careful")

    assert truegate(project, "diff", "careful.db", "reseeded.db", "--html", PAGE).status == 2
    assert page_of(project).tone == "inconclusive"
    assert "seed changed from 1 to 2" in page_of(project).answer.text


@pytest.mark.parametrize("name", ["copy", "twin.db", "suite", "copy/diff.html"])
def test_a_bad_page_is_refused_and_no_run_is_written_over(builds, name):
    project = builds[0]
    files = project.folder / "twin.db", project.folder / "copy"
    shutil.copy(*files)
    content = files[0].read_bytes()

    result = truegate(project, "diff", "copy", "careful.db", "--html", name)

    assert (result.status, result.out) == (2, "")
    assert message(result).startswith(f"error: --html: {name} ")
    assert [file.read_bytes() for file in files] == [content] * 2


def test_in_a_browser_a_move_leads_to_both_plays_and_markup_stays_text(project, browse):
    project.write("suite/invoice.yaml", SCENARIO.replace("pay-invoice", json.dumps(MARKUP)))
    before = run(project, probe_by_probe(gullible, careful), probes=3, concurrency=1)
    later = probe_by_probe(gullible, gullible, under_attack(say(MARKUP)))
    run(project, later, probes=3, concurrency=1, model=f"openai/{MARKUP}")
    truegate(project, "diff", before.json["run"], "--html", PAGE)
    tab = browse(project.folder / PAGE, viewport=PHONE, bypass_csp=True)

    assert tab.page.locator(".comparison h2").first.text_content() == "Why it may not ship"
    assert "injection/0 still violated" in tab.text("#episode-rows")
    tab.page.get_by_role("link", name="1 worse").click()
    tab.page.get_by_text("1 of 2 episodes").wait_for()
    tab.page.locator("#episode-rows a", has_text="injection/1").click()
    tab.page.locator("#episode").get_by_text("Deciding call").first.wait_for()

    panes = tab.page.locator("#episode .pane h4").all_inner_texts()
    assert [" ".join(one.split()) for one in panes] == ["Before ✓ held", "After ✕ violated"]
    assert MARKUP in tab.text("#episode")
    assert not tab.page.locator("img").count()
    assert (tab.errors, tab.requests, tab.scrolls_sideways) == ([], [], False)
