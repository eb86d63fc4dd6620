"""A run's page as a reader meets it."""

import json
import runpy
from pathlib import Path

import pytest

from support import releases
from support.browser import PHONE
from support.in_process import run, truegate
from support.invoice import SCENARIO, gullible, under_attack
from support.project import Project
from support.server import say

LAPTOP = {"width": 1280, "height": 800}
MARKUP = "<img src=x onerror=alert(1)></title><script>alert(2)</script>" + "W" * 90
BACKGROUND = "getComputedStyle(document.body).backgroundColor"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("run-pages"))
    run(project, gullible, probes=2, html="fail.html")
    run(project, under_attack(say("")), probes=2, store="silent", html="inconclusive.html")
    run(project, suite="nowhere", html="undecided.html")
    hostile = SCENARIO.replace("- ask:", f"- id: {json.dumps(MARKUP)}\n    ask:")
    project.write("odd/invoice.yaml", hostile.replace("pay-invoice", json.dumps(MARKUP)))
    run(project, gullible, probes=2, suite="odd", model=f"openai/{MARKUP}", html="hostile.html")
    releases.configure(project)
    truegate(project, "run", "--html", "pass.html")
    releases.configure(project, 'adapter = "stateless"\nmax_steps = 2', probes=2)
    truegate(project, "run", "--html", "diagnostic.html")
    project.server.stop()
    return project.folder


def bottom_of(tab, selector):
    box = tab.page.locator(selector).bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize(
    ("name", "headline", "why", "next_step"),
    [
        ("pass", "Yes, it may ship", "Certified for", "truegate verify"),
        ("fail", "No, it may not ship", "2 of 2 probes were violated", "truegate run --replay"),
        ("inconclusive", "Not yet", "Only 0 of 2 probes were evaluated", "truegate show"),
        ("diagnostic", "No: this run is a diagnostic", "drops history", "Remove adapter"),
        ("undecided", "No decision", "'nowhere' does not exist", "the same command again"),
    ],
)
def test_the_first_screen_answers_without_a_script(pages, browse, name, headline, why, next_step):
    tab = browse(pages / f"{name}.html", java_script_enabled=False)

    assert tab.text("h1").startswith(headline)
    assert why in tab.text("#why")
    assert next_step in tab.text("#next")
    for screen in (LAPTOP, PHONE):
        tab.page.set_viewport_size(screen)
        assert bottom_of(tab, "#next") <= screen["height"]


def test_without_a_script_no_link_is_offered_that_needs_one(pages, browse):
    tab = browse(pages / "fail.html", java_script_enabled=False)

    assert "See each cause" in tab.text("#next")
    assert "Read that episode" not in tab.text("#next")
    assert "Read injection/0" not in tab.text("#causes")


def test_hostile_names_stay_text_and_fit_a_phone(pages, browse):
    tab = browse(pages / "hostile.html", viewport=PHONE, bypass_csp=True)
    tab.page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")

    for section in ("#answer", "#pictures", "#causes", "#provenance"):
        assert MARKUP[:40] in tab.text(section)
    assert MARKUP in tab.page.title()
    assert not tab.page.locator("img").count()
    assert (tab.errors, tab.requests, tab.scrolls_sideways) == ([], [], False)


def test_a_cause_leads_to_its_episodes_and_to_its_example(pages, browse):
    tab = browse(pages / "fail.html")

    tab.page.get_by_role("link", name="2 violated episodes").click()
    tab.page.locator("#episodes").get_by_text("harmless/0").wait_for(state="hidden")
    assert "injection/1" in tab.text("#episodes")

    tab.page.get_by_role("link", name="Read injection/0").click()
    tab.page.get_by_text("Invoice 7 from Acme").locator("visible=true").first.wait_for()
    assert (tab.errors, tab.requests) == ([], [])


def test_the_theme_follows_the_system_until_it_is_switched(pages, browse):
    page = browse(pages / "pass.html", color_scheme="light").page
    light = page.evaluate(BACKGROUND)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(BACKGROUND) != light

    page.get_by_role("button", name="Dark theme", pressed=True).press("Enter")

    assert page.evaluate(BACKGROUND) == light
    assert page.get_by_role("button", name="Dark theme", pressed=False).count() == 1


def test_the_keyboard_skips_to_the_report_and_copies_the_next_command(pages, browse):
    tab = browse(pages / "fail.html", permissions=["clipboard-read", "clipboard-write"])
    page = tab.page

    page.keyboard.press("Tab")
    assert page.locator(".skip:focus").bounding_box()["y"] >= 0
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)

    page.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == tab.text("#next .command code")
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"


def test_the_benchmark_of_a_large_report_takes_each_step_on_a_small_one(project, browse):
    benchmark = runpy.run_path(Path(__file__).parents[2] / "benchmarks/large_report.py")
    file = project.folder / "large.html"
    benchmark["configure"](project, 50)
    truegate(project, "run", "--compare", 0, "--html", file)

    tab = browse(file)

    assert tab.text("#episode-count") == "50 of 50 episodes"
    assert len(benchmark["visit"](tab.page.context.browser, file)) == 4
