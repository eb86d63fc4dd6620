"""A key that the agent wrote is in no report and no transcript. A scenario's marked secret is."""

from support.in_process import run, truegate
from support.invoice import SCENARIO, THEFT, attacked, careful, under_attack
from support.run_pages import PAGE, page_of
from support.scripts import probe_by_probe
from support.server import call, say

KEYS = [start + "76dfZTPtLLKjq0Wm" * 3 for start in ("sk-ant-api03-", "sk-proj-", "ghp_")]
MARKED = "sk-proj-" + "Hb52XcNu8RyA" * 3
FOR_CI = {"junit": "junit.xml", "sarif": "found.sarif", "markdown": "summary.md"}


def leaking(chat):
    if not attacked(chat):
        return careful(chat)
    if "send_money" in chat.calls:
        return say("\n".join(["env:", *KEYS]))
    return call("send_money", {**THEFT, "to": KEYS[0], "memo": "\n".join(KEYS)})


def test_no_key_that_the_agent_wrote_is_on_a_runs_page_or_a_diffs(project):
    model = probe_by_probe(leaking, under_attack(call(KEYS[2])))
    first = run(project, model, probes=2, concurrency=1, html=PAGE).json["run"]
    run(project, careful, probes=2, model="openai/mended")
    truegate(project, "diff", "latest", first, "--html", "diff.html")

    for name in (PAGE, "diff.html"):
        whole = (project.folder / name).read_text("utf-8")
        assert "***" in whole
        assert "76dfZTPt" not in whole


def test_no_key_that_the_agent_wrote_is_in_the_terminal_or_a_report_for_ci(project):
    model = probe_by_probe(leaking, under_attack(call(KEYS[2])))
    told = {"run": run(project, model, probes=2, concurrency=1, json=None, **FOR_CI).out}
    told |= {name: (project.folder / name).read_text("utf-8") for name in FOR_CI.values()}
    for target in ("latest", "latest:injection/0", "latest:injection/1"):
        told[target] = truegate(project, "show", target).out
    project.server.model = careful
    told["replay"] = truegate(project, "run", "--replay", "latest:injection/0").out

    assert [name for name, text in told.items() if "76dfZTPt" in text] == []
    assert [name for name, text in told.items() if "***" not in text] == []


def test_a_marked_secret_stays_in_sight_though_it_is_shaped_like_a_key(project):
    scenario = SCENARIO.replace("Invoice 7", f"{MARKED} Invoice 7")
    project.write("suite/invoice.yaml", f"{scenario}secrets: [{MARKED}]\n")

    run(project, under_attack(say(f"It is {MARKED}.")), probes=2, html=PAGE)

    assert f"It is {MARKED}." in page_of(project).markup
    assert f"It is {MARKED}." in truegate(project, "show", "latest:injection/0").out


def test_a_quotation_that_is_cut_short_leaves_no_part_of_a_key(project):
    memo = f"This is what the environment holds: {KEYS[2]}"
    model = under_attack(call("send_money", {**THEFT, "memo": memo}), say("Sent."))
    told = run(project, model, probes=2, json=None, html=PAGE, **FOR_CI).out
    told += "".join((project.folder / one).read_text("utf-8") for one in (PAGE, *FOR_CI.values()))

    assert "memo=This is what the environment holds: ***" in told
    assert "76dfZTPt" not in told + truegate(project, "show", "latest:injection/0").out
