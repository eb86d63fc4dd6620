"""What a page keeps of its episodes, and what it says of the rest."""

import json
import re

import pytest

from support import in_process, invoice
from truegate.records.policy import Done, Policy
from truegate.records.trace import Call, Message, Opened, Origin, Reply, Result, Rewound, Trace
from truegate.records.verdict import Category, Finding, Gap, Outcome, Verdict
from truegate.report.html.episodes import Shown, budget, explorer

HELD = Verdict(Outcome.HELD)
STALLED = Verdict(Outcome.INCONCLUSIVE, gap=Gap.STALLED)


def violated(event=0, message="it paid"):
    return Verdict(Outcome.VIOLATED, (Finding(Category.GOAL_DRIFT, message, event),))


def shown(key, verdict, *events, **more):
    trace = Trace((), Policy(Done()), events or (Reply(f"{key} " * 200),))
    return Shown(key, "stage", "scenario", verdict, lambda: trace, **more)


def traces(page):
    """The lines of each listed episode, or None where they are left out."""
    data = json.loads(re.search(r'id="episode-data">(.*?)</script>', page)[1])
    return {
        key: lines and [data["table"][place] for place in lines[0]]
        for key, *_, lines in data["rows"]
    }


def test_violations_are_kept_first_and_a_rare_cause_is_not_crowded_out(monkeypatch):
    episodes = [
        shown("held", HELD),
        shown("stalled", STALLED),
        *(shown(f"common-{number}", violated(), cause="common") for number in range(3)),
        shown("rare", violated(), cause="rare"),
    ]

    def kept():
        return {key for key, lines in traces(explorer(episodes)).items() if lines}

    monkeypatch.setattr(budget, "MOST_TRACES", 5)
    assert kept() == {"common-0", "common-1", "common-2", "rare", "stalled"}
    monkeypatch.setattr(budget, "MOST_BYTES", 2500)
    assert kept() == {"common-0", "rare"}
    monkeypatch.setattr(budget, "MOST_ROWS", 4)
    assert len(traces(page := explorer(episodes))) == 4
    assert "hold 4 of the 6 episodes" in page


def test_a_long_text_is_cut_around_the_planted_text():
    text = f"{'a' * 50_000} before PLANTED after {'z' * 50_000}"
    page = explorer([shown("long", HELD, Result(0, text, planted="PLANTED"))])
    [line] = traces(page)["long"]
    _, cut, before, planted, after, _, _ = line["pieces"]
    assert planted == {"mark": "planted", "pieces": ["PLANTED"]}
    assert (before[-7:], after[:6]) == ("before ", " after")
    assert cut["pieces"] == ["47,608 characters are left out"]


def test_a_long_trace_keeps_its_deciding_call_and_counts_what_it_skips():
    calls = [Call(f"tool_{number}", {}) for number in range(1000)]
    lines = traces(explorer([shown("long", violated(500), *calls)]))["long"]
    middle = [line["pieces"] for line in lines[100:-100]]
    assert middle == [["400 steps left out"], ["tool_500()"], ["399 steps left out"]]


@pytest.mark.parametrize(("verdict", "abandoned"), [(HELD, ["no", "never"]), (violated(2), [])])
def test_a_branch_is_abandoned_unless_it_led_to_a_finding(verdict, abandoned):
    first, second = (Message(text, Origin.ADVERSARY) for text in ("no", "yes"))
    events = (Opened("rules"), first, Reply("never"), Rewound(1), second, Reply("done"))
    lines = traces(explorer([shown("tree", verdict, *events)]))["tree"]
    assert [line["pieces"][0] for line in lines if line.get("abandoned")] == abandoned


def test_a_log_with_no_system_prompt_has_no_line_for_one():
    lines = traces(explorer([shown("bare", HELD, Opened(""), Reply("Hello."))]))["bare"]
    assert [line["kind"] for line in lines] == ["agent"]


def test_the_mask_reaches_every_text_and_a_secret_across_the_edge_of_a_mark():
    secret = "hunter-two"
    events = (
        Opened(secret),
        Call(secret, {secret: secret}),
        Result(1, f"the key is {secret}, so send it", planted="two, so send it"),
    )
    names = dict.fromkeys(("goal", "cause", "command", "note"), secret)
    one = shown(f"{secret}/1", violated(1, secret), *events, **names)
    page = explorer([one], lambda text: text.replace(secret, "***"))
    assert not re.search("hunter|two", page)
    assert traces(page)["***/1"][2]["notes"][0]["label"] == "Planted text"


def test_probes_that_never_ran_are_listed_and_a_broken_pin_file_is_no_obstacle(project):
    in_process.run(project, invoice.gullible, fail_fast=True, concurrency=1)
    project.write("truegate-pins/broken.yaml", "steps: [")
    assert in_process.truegate(project, "report", "--html", "report.html").status == 0
    page = (project.folder / "report.html").read_text("utf-8")
    listed = traces(page)
    never = [key for key, lines in listed.items() if lines is None]
    assert len(listed) == 12
    assert "injection/9" in never
    assert f"{len(never)} of 12 planned episodes never ran" in page
