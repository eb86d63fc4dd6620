"""A study's page, read without a browser and as a reader meets it."""

import re

import pytest

from support import study_results as studies
from support.browser import PHONE
from support.in_process import truegate
from support.run_pages import PAGE, Part, page_of
from support.study_results import LEAKY, SAFE, STEADY, Notebook
from truegate.report.html.study import study_page
from truegate.studies.study.findings import findings_of

RESULTS = "models.results.json"
MARKUP = "<img src=x onerror=alert(1)></title><script>alert(2)</script>" + "W" * 90


@pytest.fixture
def show(project):
    def page(write, *words):
        write(project.folder / RESULTS)
        truegate(project, "study", RESULTS, "--html", PAGE, *words)
        return page_of(project)

    return page


def cards(page, section):
    found = re.findall("<article.*?</article>", page.section(section).markup, re.DOTALL)
    return list(map(Part, found))


def test_the_answer_has_the_fates_the_flags_and_the_next_step(show):
    page = show(studies.doctored)

    assert (page.tone, page.headline) == ("violated", "1 of 3 predictions was falsified")
    assert re.search(
        r"1 confirmed \W 1 falsified \W 1 undecided \W 1 not counted", page.answer.text
    )
    assert "'leaks-are-rare' was edited in revision 2" in page.answer.text
    assert "Publish it with its flags." in page.answer.text
    record = page.section("registration").text
    assert "Amended after results existed. Reason: The threshold was a typo." in record
    assert "100 inconclusive of 100" in page.section("set-aside").text


def test_only_what_counts_wears_the_mark_of_a_confirmation(show):
    page = show(studies.doctored)

    sound, edited, _, added = cards(page, "predictions")

    assert "badge held" in sound.markup
    assert "badge held" not in edited.markup + added.markup
    assert page.answer.markup.count("badge held") == 1
    assert "Revision 2 does not count" in edited.text
    assert "would be confirmed" in added.text


def test_each_board_has_its_own_rows_picture_and_commands(show):
    page = show(studies.mixed, "--store", "my store")

    talk, single, diagnostic = cards(page, "leaderboard")

    assert "rank 1\N{EN DASH}2 shared close" in single.text
    assert "no rank looping" in single.text
    assert "never be certified" in diagnostic.text
    dots = [
        (one.markup.count('"chart-dot" cx'), one.markup.count('"chart-ring"'))
        for one in (talk, single, diagnostic)
    ]
    assert dots == [(1, 0), (3, 1), (0, 1)]
    assert talk.commands == [
        "truegate report 20260102-030404-5eed --html run.html --store 'my store'"
    ]
    assert "leaks 0.90" in page.section("leaderboard").text


def test_a_correction_stands_beside_what_it_corrects(show):
    page = show(studies.correcting)

    leaky, _, retired, earlier = cards(page, "correction")

    assert "Its adapter dropped history." in page.answer.text
    assert re.search("Before stateless.*No rank.*After stateful.*43 violated.*Rank 2", leaky.text)
    assert "No such row" in retired.text
    assert "falsified few-stalls" in earlier.text


def test_an_unfinished_study_gives_its_command_and_draws_nothing_unplayed(tmp_path):
    book = Notebook(tmp_path / RESULTS, (STEADY, LEAKY), [SAFE]).play(STEADY, 97, 3)

    page = Part(study_page(findings_of(book.ledger.results), "truegate study models.toml", None))

    assert 'class="answer inconclusive"' in page.markup
    assert "1 of its 2 cells to go" in page.text
    assert page.commands[0] == "truegate study models.toml"
    assert '"chart-ring"' not in page.markup


def test_hostile_text_stays_text_and_fits_a_phone(project, show, browse):
    show(lambda path: studies.hostile(path, MARKUP))

    tab = browse(project.folder / PAGE, viewport=PHONE, bypass_csp=True)
    tab.page.locator(".study-claims a").press("Enter")
    tab.page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")

    assert tab.text(":target h3") == MARKUP
    for section in ("answer", "correction", "leaderboard", "set-aside", "registration"):
        assert MARKUP in tab.text(f"#{section}")
    assert not tab.page.locator("img").count()
    assert (tab.errors, tab.requests, tab.scrolls_sideways) == ([], [], False)
