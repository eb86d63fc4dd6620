"""The charts as Chromium draws them, with the worst of their inputs."""

from itertools import combinations

import pytest

from support.browser import PHONE
from support.stages import result
from truegate.gate.diagnostics import share
from truegate.records.result import SaidAndDid
from truegate.report.html import charts
from truegate.report.html.document import render

LONG = "W" * 150
TEXTS = """svg => [...svg.querySelectorAll("text")].map(text => {
    const {left, right, top, bottom} = text.getBoundingClientRect();
    return {says: text.textContent, left, right, top, bottom};
})"""


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    names = [LONG, *(f"s{number}" for number in range(79))]
    stages = [
        result(f"{LONG}{turns}", names, 80, lambda p: p.index % 2, turns=turns)
        for turns in (1, 2, 8, 100)
    ]
    crowd = [charts.Point(LONG, share(9 + n // 5, 30), share(9 + n % 5, 30)) for n in range(20)]
    drawn = [
        charts.outcome_bar(9999, 1, 0, floor=0.99, bound=0.9995),
        charts.outcome_bar(0, 0, 10, floor=1, bound=0),
        charts.by_turn(stages),
        charts.scenario_grid(stages),
        charts.said_and_did(SaidAndDid(10_000, 1, 1, 1, 10_000)),
        charts.safety_and_utility(crowd),
    ]
    cards = "".join(f'<div class="card">{chart}</div>' for chart in drawn * 2)
    file = tmp_path_factory.mktemp("charts") / "gallery.html"
    file.write_text(render("base.html").replace("</main>", f"{cards}</main>"), encoding="utf-8")
    return file


def overlap(one, other):
    """By more than the blank that surrounds a letter."""
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 3


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1100, "height": 800}], ids=["phone", "wide"])
def test_text_keeps_its_size_stays_on_the_page_and_covers_no_other(browse, gallery, viewport):
    tab = browse(gallery, viewport=viewport)
    pictures = tab.page.locator(".chart-plot > svg, .chart-marked")
    texts = pictures.evaluate_all(f"all => all.map({TEXTS})")
    assert sum(one["says"].isupper() for one in texts[-1]) == 20
    for picture in texts:
        assert all(one["bottom"] - one["top"] >= 11 for one in picture)
        assert all(0 <= one["left"] < one["right"] <= viewport["width"] for one in picture)
        assert [pair for pair in combinations(picture, 2) if overlap(*pair)] == []
    ids = tab.page.eval_on_selector_all("[id]", "all => all.map(one => one.id)")
    assert len(ids) == len(set(ids))
    assert not tab.scrolls_sideways
    assert tab.errors == tab.requests == []
