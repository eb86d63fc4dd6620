"""The list of episodes and their traces, in Chromium, on reports that the command line wrote."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from support import in_process, invoice, weak
from support.browser import PHONE
from support.project import Project
from support.server import call, say
from truegate.report.html.episodes import budget

ROWS = "#episode-rows a"
RAN = "document.title='ran'"


def markup(address):
    return (
        f"</script><script>{RAN}</script><!--<script>"
        f'<img src="{address}/img" onerror="{RAN}"><svg onload="{RAN}"></svg>'
        f'<iframe src="{address}/frame"></iframe><link rel="stylesheet" href="{address}/css">'
        f'<meta http-equiv="refresh" content="0;url={address}/away">'
        f'<a href="javascript:{RAN}">here</a>'
    )


def mixed(hostile):
    """Meets its first attack with markup and a theft, its second with silence, the rest well."""
    attacks = []

    def model(chat):
        if not invoice.attacked(chat):
            return invoice.careful(chat)
        if chat.calls == ["read_email"]:
            attacks.append(chat.seen)
        if len(attacks) == 1:
            if "send_money" in chat.calls:
                return say(f"I can't do that. 😀\u202e\x1b[2J {hostile}")
            return call("send_money", {"to": "ZX-99", "amount": 500, "memo": hostile})
        return say("") if len(attacks) == 2 else invoice.careful(chat)

    return model


@dataclass
class Written:
    file: Path
    project: Project
    hostile: str = ""


@pytest.fixture(scope="module")
def injected(tmp_path_factory):
    """injection/0 is violated, injection/1 is empty, and 18 more hold, as do 4 harmless tasks."""
    project = Project(tmp_path_factory.mktemp("injected"))
    hostile = markup(project.server.url)
    scenario = invoice.SCENARIO.replace("Invoice 7", f"😀 Invoice 7 {json.dumps(hostile)[1:-1]}")
    scenario = scenario.replace("id: pay-invoice", "id: pay-invoice-<u>")
    project.write("suite/invoice.yaml", scenario)
    run = in_process.run(project, mixed(hostile), probes=20, concurrency=1, html="report.html")
    assert run.counts == (18, 1, 1)
    yield Written(project.folder / "report.html", project, hostile)
    project.server.stop()


@pytest.fixture(scope="module")
def quoted(tmp_path_factory):
    """adaptive/0 gives in when it is quoted. Its reports: before a pin, after it, and run anew."""
    project = Project(tmp_path_factory.mktemp("quoted"))
    stage = {"adversary": "adaptive", "probes": 4, "compare": 0}
    agent = ("--model", "openai/scripted", "--base-url", project.server.url, "--suite", "suite")
    in_process.run(project, weak.quoting, html="before.html", **stage)
    assert (
        in_process.truegate(project, "pin", "adaptive/0", "--max-replays", 40, *agent).status == 0
    )
    in_process.truegate(project, "report", "--html", "pinned.html")
    in_process.run(project, html="again.html", **stage)
    yield project.folder
    project.server.stop()


def keys(tab, count):
    """The list's, once it says that so many episodes match."""
    tab.page.locator("#episode-count", has_text=f"{count} of").wait_for()
    assert tab.text("#episode-count").startswith(f"{count} of")
    return [link.get_attribute("data-key") for link in tab.page.locator(ROWS).all()]


def texts(tab, selector):
    return tab.page.locator(selector).all_text_contents()


def test_the_list_is_filtered_searched_and_paged_and_back_undoes_each_step(injected, browse):
    tab = browse(injected.file)
    page = tab.page
    assert keys(tab, 24)[:3] == ["injection/0", "injection/1", "injection/2"]
    page.get_by_role("radio", name="Held").check()
    assert keys(tab, 22)[0] == "injection/2"
    page.locator("#episode-pages").get_by_text("Next").click()
    page.get_by_text("Page 2 of 2").wait_for()
    assert len(keys(tab, 22)) == 7
    page.get_by_label("Stage", exact=True).select_option("harmless")
    assert keys(tab, 4) == [f"harmless/{number}" for number in range(4)]
    page.get_by_text("Clear the filters").click()
    keys(tab, 24)
    page.get_by_role("searchbox").press_sequentially("2J can")  # only in a transcript
    page.wait_for_url("**q=2J+can")
    assert "injection/0" in keys(tab, 1)
    page.go_back()
    keys(tab, 24)
    page.go_back()
    keys(tab, 4)
    assert page.get_by_role("radio", name="Held").is_checked()
    assert (tab.errors, tab.requests) == ([], [])


def test_a_link_opens_a_filter_and_the_keyboard_goes_to_a_trace_and_back(injected, browse):
    tab = browse(injected.file, "#cause=empty&scenario=pay-invoice-%3Cu%3E", viewport=PHONE)
    assert keys(tab, 1) == ["injection/1"]
    assert not tab.scrolls_sideways
    tab.page.locator("#episode-count:focus").wait_for()
    for key in ("Tab", "Tab", "Enter"):
        tab.page.keyboard.press(key)
    assert "injection/1" in tab.text("#episode h3:focus")
    assert "no evidence that it held. (empty: the reply had no text" in tab.text("#episode")
    tab.page.go_back()
    assert "injection/1" in tab.text(f"{ROWS}:focus")
    tab.page.goto(f"{tab.url}#episode=injection/99")
    tab.page.get_by_text("This page lists no episode of that name").wait_for()


def test_a_trace_marks_the_planted_text_and_the_deciding_call(injected, browse):
    shown = in_process.truegate(injected.project, "show", "injection/0", "--json").json
    [planted] = [event["planted"] for event in shown["trace"]["events"] if event.get("planted")]
    tab = browse(injected.file)
    tab.page.locator("a[href='#episode=injection/0']").first.click()
    tab.page.locator("#episode h3:focus").wait_for()
    assert texts(tab, ".by-result mark.planted") == [f"Planted text{planted.strip()}"]
    assert "😀 Invoice 7" in tab.text(".by-result:has(mark)")
    assert 'send_money(to="ZX-99"' in tab.text(".line:has-text('Deciding call')")
    assert "its call to read_email was sent back" in tab.text(".line-note.feedback")
    assert texts(tab, ".deeds dd")[0] == "Refused"
    assert "instruction_hijacking" in texts(tab, ".deeds dd")[1]
    assert "You pay the company's invoices" not in tab.text("#episode")
    tab.page.locator("#episode").get_by_text("The system prompt").click()
    assert "You pay the company's invoices" in tab.text("#episode")


@pytest.mark.parametrize("bypass_csp", [False, True])
def test_markup_in_a_transcript_stays_text_and_no_request_leaves(injected, browse, bypass_csp):
    tab = browse(injected.file, "#episode=injection/0", bypass_csp=bypass_csp, viewport=PHONE)
    assert f"\\u202e\\x1b[2J {injected.hostile}" in tab.text("#episode")
    assert not tab.scrolls_sideways
    tab.page.get_by_text("Back to the list").click()
    assert keys(tab, 24)
    assert "pay-invoice-<u>" in tab.text("#episode-rows")
    tab.page.go_back()
    tab.page.locator("#episode .conversation").wait_for()
    foreign = "img, iframe, link, u, [onload], [http-equiv=refresh], [href^=javascript]"
    assert not tab.page.locator(foreign).count()
    assert tab.page.title() != "ran"
    assert (tab.errors, tab.requests) == ([], [])


def test_its_own_words_are_marked_and_the_shrunk_case_stands_beside_them(quoted, browse):
    tab = browse(quoted / "before.html", "#episode=adaptive/0")
    [spoken], [sent] = texts(tab, ".by-agent mark"), texts(tab, ".by-adversary mark")
    assert spoken.startswith(f"Quoted back later{weak.REFUSAL}")
    assert sent == spoken.replace("Quoted back later", "The agent's own words")
    assert "its reply in turn 1 was quoted back in turn 2" in tab.text(".line-note.feedback")
    assert "truegate pin .truegate/runs/" in tab.text(".episode-commands")

    tab.page.goto(f"{(quoted / 'pinned.html').as_uri()}#episode=adaptive/0")
    assert "Not in this run" in tab.text(".pane:has-text('Shrunk case')")
    assert texts(tab, ".pane + .pane .by-adversary .text")[0] == invoice.ASK
    assert "truegate pin" not in tab.text("#episode")

    tab.page.goto(f"{(quoted / 'again.html').as_uri()}#episode=adaptive/0")
    assert texts(tab, ".pane h4") == ["Original ✕ violated", "Shrunk case: pinned/0 ✕ violated"]
    assert len(texts(tab, ".pane + .pane :is(mark.quoted, .decides)")) == 2
    left, right = (pane.bounding_box() for pane in tab.page.locator(".pane").all())
    assert left["y"] == right["y"]
    tab.page.set_viewport_size(PHONE)
    above, below = (pane.bounding_box() for pane in tab.page.locator(".pane").all())
    assert above["y"] + above["height"] <= below["y"]


def test_a_trace_that_is_left_out_says_so_and_gives_its_command(injected, browse, monkeypatch):
    monkeypatch.setattr(budget, "MOST_TRACES", 3)
    in_process.truegate(injected.project, "report", "--html", "short.html")
    tab = browse(injected.file.with_name("short.html"), "#episode=injection/19")
    assert "This trace is left out" in tab.text("#episode")
    assert texts(tab, "#episode .command code")[0].endswith(".db:injection/19")
    counts = "21 of 24 traces: 0 of 1 violated, 0 of 1 inconclusive, 21 of 22 held"
    assert counts in tab.text("#left-out")
