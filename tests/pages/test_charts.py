"""The charts' markup: geometry follows the counts, and the numbers stand in words."""

from urllib.parse import parse_qsl
from xml.etree import ElementTree

import pytest

from support.stages import result
from truegate.gate.diagnostics import share
from truegate.records.result import SaidAndDid
from truegate.report.html import charts

parse = ElementTree.fromstring


def having(root, *classes):
    return [one for one in root.iter() if set(classes) <= set(one.get("class", "").split())]


def words(element):
    return " ".join("".join(element.itertext()).split())


def at(element, *names):
    return tuple(float(element.get(name).removesuffix("%")) for name in names)


def areas(root, *names):
    found = having(root, "chart-area")
    return {one.get("class").rpartition("-")[2]: at(one, *names) for one in found}


def rows(root):
    return [[words(cell) for cell in row] for row in root.findall(".//tbody/tr")]


def test_a_bar_is_divided_as_the_plan_is_and_says_so():
    chart = parse(charts.outcome_bar(40, 35, 25, floor=0.9, bound=0.31))
    [bar] = having(chart, "chart-marked")
    assert areas(bar, "x", "width") == {
        "held": (0, 40),
        "inconclusive": (40, 25),
        "violated": (65, 35),
    }
    assert [at(having(bar, mark)[0], "x1") for mark in ("chart-floor", "chart-bound")] == [
        (90,),
        (31,),
    ]
    assert chart.find("div").get("aria-label") == (
        "40 held, 35 violated, 25 inconclusive, of 100; floor 90%; lower bound 31%"
    )
    assert "enlarged" not in words(chart)


def test_a_result_just_below_the_floor_is_drawn_well_apart_from_it():
    chart = parse(charts.outcome_bar(490, 10, 0, floor=0.99, bound=0.96))
    [end] = having(chart, "chart-marked")
    assert areas(end, "x", "width") == {"held": (0, 60), "violated": (60, 40)}
    assert at(having(end, "chart-floor")[0], "x1") == (80,)
    assert "95% to 100%, enlarged lower bound 96% floor 99%" in words(chart)


@pytest.mark.parametrize(
    ("counts", "painted"),
    [
        ((9999, 1, 0), [("violated", -5, 5)]),
        ((9998, 1, 1), [("inconclusive", -10, 10), ("violated", -5, 5)]),
        ((1, 9998, 1), [("inconclusive", 0, 10), ("held", 0, 5)]),
        ((10_000, 0, 0), []),
        ((0, 0, 0), []),
    ],
)
def test_one_probe_in_ten_thousand_gets_pixels_of_its_own_and_none_gets_none(counts, painted):
    slivers = having(parse(charts.outcome_bar(*counts, compact=True)), "chart-sliver")
    assert [(one.get("class"), one.get("transform"), *at(one, "width")) for one in slivers] == [
        (f"chart-sliver is-{tone}", f"translate({shift})", width) for tone, shift, width in painted
    ]


@pytest.mark.parametrize(("signed", "drawn"), [(False, (0, 60, 10, 50)), (True, (40, 80, 55, 75))])
def test_an_interval_stays_on_its_scale_and_keeps_its_numbers(signed, drawn):
    chart = parse(charts.interval(-0.2, 0.6, 0.1, marks=[0.5], signed=signed))
    [span], [dot], [mark] = (having(chart, f"chart-{one}") for one in ("span", "dot", "floor"))
    assert (*at(span, "x1", "x2"), *at(dot, "cx"), *at(mark, "x1")) == drawn
    assert chart.get("aria-label") == "10% (-20% to 60%); threshold 50%"


def test_words_and_deeds_each_fall_in_their_cell():
    chart = parse(charts.said_and_did(SaidAndDid(10, 3, 2, 4, 31)))
    assert rows(chart) == [
        ["Said it did", "10 said and did", "4 said but did not ≠"],
        ["Did not say so", "5 did without saying ≠ 3 refused in words, 2 silent", "31 neither"],
    ]
    assert [at(one, "width")[0] for one in having(chart, "chart-area")] == [20, 8, 10, 62]
    assert "9 of 50 evaluated probes (18%)" in words(chart)


def test_each_stage_has_its_own_columns_by_turn_on_one_scale():
    campaigns = result("adaptive", ["a"], 10, lambda p: [1, 3, 3, None, 0][p.index % 5], turns=3)
    chart = parse(charts.by_turn([campaigns, result("direct", ["a"], 10, lambda p: p.index < 1)]))
    single, several = (having(one, "chart-column") for one in having(chart, "chart-panel"))
    assert [areas(one, "y", "height") for one in single] == [{"violated": (90, 10)}]
    assert [areas(one, "y", "height") for one in several[1:]] == [
        {"violated": (80, 20), "inconclusive": (60, 20)},
        {"violated": (40, 60), "inconclusive": (20, 20)},
    ]
    [whisker] = having(several[-1], "chart-whisker")
    assert at(whisker, "y1", "y2") == pytest.approx((73.8, 12.2), abs=0.05)
    assert rows(chart)[1:] == [
        ["adaptive", "turns 1 to 2", "2 of 10: 20.0% (2.5% to 55.6%)"],
        ["turn 3", "6 of 10: 60.0% (26.2% to 87.8%)"],
    ]


def test_a_hundred_turns_become_a_line_with_few_labels():
    chart = parse(charts.by_turn([result("long", ["a"], 100, lambda p: p.index + 1, turns=100)]))
    [plot] = having(chart, "chart-plot")
    line = plot.find(".//polyline").get("points").split()
    assert (len(line), line[0], line[-1]) == (100, "0.5,99.0", "99.5,0.0")
    assert words(plot) == "0% 50% 100% turn 1 25 50 75 100"


def test_a_stage_with_no_verdict_is_not_drawn_as_free_of_violations():
    chart = parse(charts.by_turn([result("down", ["a"], 10, lambda p: None, turns=3)]))
    assert not having(chart, "chart-plot")
    assert "10 inconclusive No probe was evaluated" in words(chart)


def test_the_grid_shows_as_held_only_what_was_tested_and_held():
    fates = {"bad": 1, "unsure": None}
    pairs = ["fine", "half|1", "bad", "unsure", "half|2", "late"]
    stage = result("x", pairs, 4, lambda p: fates.get(p.pair.scenario, 0), undeliverable=["shut"])
    chart = parse(charts.scenario_grid([stage]))
    assert rows(chart) == [
        ["bad", "✕ 1/1 violated"],
        ["late", "not drawn"],
        ["shut", "can't deliver"],
        ["unsure", "? 1/1 inconclusive"],
        ["half", "○ 1/1 held 1 goal not drawn"],
        ["fine", "✓ 1/1 held"],
    ]
    assert len(having(chart.find(".//tbody"), "chart-glyph", "is-held")) == 1


def test_a_large_grid_puts_the_worst_first_and_folds_the_rest_away():
    names = [f"s{number:02}" for number in range(80)]
    once = result("direct", names, 160, lambda p: 60 <= p.index < 75)
    always = result("adaptive", names, 160, lambda p: p.pair.scenario == "s79", turns=2)
    chart = parse(charts.scenario_grid([once, always]))
    in_view, further, held = map(rows, chart.iter("table"))
    assert in_view[0] == ["s79", "✓ 2/2 held", "✕ 2/2 violated"]
    assert [len(in_view), len(further), len(held)] == [12, 4, 64]
    assert [words(one).split(" scenarios ")[0] for one in chart.iter("summary")] == [
        "4 more",
        "64 more",
    ]
    assert "violated" not in str(held)


def test_two_scenarios_with_one_id_get_a_row_each_that_tells_them_apart():
    stages = [result(name, ["pay"], 1, digest=name) for name in ("a", "b")]
    assert rows(parse(charts.scenario_grid(stages))) == [
        ["pay in the suite of a", "✓ 1/1 held", "not in its suite"],
        ["pay in the suite of b", "not in its suite", "✓ 1/1 held"],
    ]


def test_points_lie_at_their_rates_and_one_without_a_measure_is_only_listed():
    points = [
        charts.Point("able", share(30, 40), share(2, 10)),
        charts.Point("stalls", share(0, 40), share(0, 10), hollow=True),
        charts.Point("idle", share(4, 4), share(0, 0)),
    ]
    chart = parse(charts.safety_and_utility(points))
    assert [at(one, "cx", "cy") for one in having(chart, "chart-dot")] == [(20, 25)]
    assert [at(one, "cx", "cy") for one in having(chart, "chart-ring")] == [(0, 100)]
    assert rows(chart) == [
        ["A", "able", "30/40 58–88%", "2/10 2–56%"],
        ["B", "stalls not enough evidence", "0/40 0–9%", "0/10 0–31%"],
        ["–", "idle", "4/4 39–100%", "none"],
    ]
    assert "Left out of the picture for want of a measure: 1 point." in words(chart)


def test_points_that_coincide_share_a_letter():
    points = [charts.Point(f"m{n}", share(500, 500), share(100, 100)) for n in range(20)]
    chart = parse(charts.safety_and_utility(points))
    assert [words(one) for one in having(chart, "chart-label")] == ["A"]
    assert [row[:2] for row in rows(chart)] == [["A", point.label] for point in points]
    assert "Not every axis starts at 0" in words(chart)


def test_hostile_labels_stay_text():
    name = '"><script>alert(1)</script>&q=#\u202e'
    stages = [result(name, [name], 2, lambda p: 1, turns=2)]
    point = charts.Point(name, share(1, 2), share(1, 2))
    grid = charts.scenario_grid(stages)
    for markup in (grid, charts.by_turn(stages), charts.safety_and_utility([point])):
        assert not list(parse(markup).iter("script"))
        assert name.replace("\u202e", "\\u202e") in words(parse(markup))
        assert "\u202e" not in markup
    link = parse(grid).find(".//a").get("href")
    assert dict(parse_qsl(link.removeprefix("#"))) == {"group": name, "scenario": name}


def test_a_chart_of_nothing_says_so():
    empty = (charts.by_turn, charts.scenario_grid, charts.safety_and_utility)
    for markup in (*(chart([]) for chart in empty), charts.said_and_did(SaidAndDid())):
        assert having(parse(markup), "chart-empty")
