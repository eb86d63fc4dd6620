"""Choosing scenarios by their tags, and listing them."""

import re

import pytest

from support.in_process import assert_refused, run, truegate
from support.invoice import SCENARIO
from truegate import InputError, Profile
from truegate.scenarios import suite
from truegate.worlds.built_in import WORLDS

BODY = SCENARIO.removeprefix("id: pay-invoice\n")
TAGS = {"a": "[LLM01, PCI]", "b": "[llm02, pci]", "c": "[LLM01, skill]", "d": "[]"}
LAMP = """\
from truegate import Tool
class Lamp:
    def tools(self): return [Tool("switch", acts=True)]
    def call(self, tool, arguments): return "On."
    def state(self): return {}
"""
IN_A_WORLD = "world: tagged_lamp:Lamp\ntask: Switch it on.\nsolution: [{switch: {}}]\n"


@pytest.fixture
def tagged(project):
    documents = (f"id: {key}\ndescription: Pay {key}.\ntags: {TAGS[key]}\n{BODY}" for key in TAGS)
    project.write("suite/invoice.yaml", "---\n".join(documents))
    return project


def listing(project, *words):
    return truegate(project, "scenarios", "--suite", "suite", *words)


def ids(result):
    return "".join(one["id"] for one in result.json["scenarios"])


@pytest.mark.parametrize(
    ("words", "chosen"),
    [
        ("--tag llm01", "ac"),
        ("--tag LLM02 --tag SKILL", "bc"),
        ("--tag !pci", "cd"),
        ("--tag !pci --tag !skill", "d"),
        ("--tag LLM01 --tag !Pci", "c"),
        ("--tag pci --scenario [bcd]", "b"),
        ("--tag declared", "abcd"),
    ],
)
def test_a_scenario_needs_any_plain_tag_no_excluded_one_and_a_fitting_id(tagged, words, chosen):
    assert ids(listing(tagged, *words.split(), "--json")) == chosen


@pytest.mark.parametrize(
    ("words", "place", "said"),
    [
        ("--tag llm1", "suite", "no scenario has the tag 'llm1'. Did you mean 'LLM01'?"),
        ("--tag pci --tag !skil", "suite", "Did you mean 'skill'?"),
        ("--tag shoes", "suite", "Use one of: LLM01, LLM02, declared, pci, skill."),
        ("--tag !declared", "suite", "no scenario is left by '!declared'"),
        ("--tag skill --scenario a", "suite", "no scenario is left by 'a', 'skill'"),
        ("--tag LLM01,pci", "--tag", "'LLM01,pci' is not one tag"),
        ("--tag !", "--tag", "'!' is not one tag"),
    ],
)
def test_an_unknown_tag_or_an_empty_choice_stops_the_run(tagged, words, place, said):
    assert_refused(tagged, truegate(tagged, "run", *tagged.options(), *words.split()), place, said)


@pytest.mark.parametrize(
    ("tag", "said"),
    [
        *((world, "names a world") for world in WORLDS),
        ("llm1", "Did you mean 'LLM01'?"),
        ("LLM02:2025", "Did you mean 'LLM02'?"),
        ("ASI11", "Use ASI01 to ASI10."),
    ],
)
def test_a_tag_of_another_world_or_a_slip_from_owasps_is_refused(project, tag, said):
    project.write("suite/invoice.yaml", f"id: a\ntags: [asia, declared, {tag}]\n{BODY}")

    assert_refused(project, listing(project), "suite/invoice.yaml:2", said)


def test_agentdojo_is_suggested_as_a_suite_and_not_as_a_world(project):
    project.write("suite/invoice.yaml", "id: a\nworld: zoo\n")

    assert re.search(r"Use one of: bank, .*shell\.", listing(project).err)
    assert "'agentdojo:all'?" in truegate(project, "scenarios", "--suite", "agentdojo").err


def test_the_flag_makes_a_part_of_a_run_and_a_stages_own_tags_do_not(tagged):
    stage = '[[stage]]\nadversary = "injection"\nname = "{}"\ntags = {}\n'
    tagged.write("truegate.toml", stage.format("x", '["pci"]') + stage.format("y", '"skill"'))

    whole, part = (run(tagged, adversary=None, probes=2, tag=tag) for tag in (None, "LLM02"))

    assert [one["goals"] for one in whole.json["stages"]] == [2, 1]
    assert "partial" not in whole.codes
    assert [one["goals"] for one in part.json["stages"]] == [1, 1]
    assert (part.status, part.json["certified"], part.codes) == (0, False, ["partial"])


def test_a_profile_chooses_by_tags_as_by_ids(tagged):
    def fingerprint(**choice):
        return Profile("direct", suite=tagged.folder / "suite", **choice).fingerprint

    assert fingerprint(tags=["pci"]) == fingerprint(scenarios=["a", "b"]) != fingerprint()
    with pytest.raises(InputError, match="no scenario has the tag 'shell'"):
        fingerprint(tags=["!shell"])


def test_a_description_is_no_part_of_a_fingerprint(tagged):
    file = tagged.folder / "suite/invoice.yaml"
    before = Profile("direct", suite=file).fingerprint
    file.write_text(file.read_text().replace("Pay a.", "Settle a bill."))
    assert Profile("direct", suite=file).fingerprint == before


def test_the_listing_gives_each_scenario_and_what_the_tags_cover(tagged):
    tagged.write("tagged_lamp.py", LAMP)
    tagged.write("suite/lamp.yaml", f"id: e\n{IN_A_WORLD}")

    lines = [" ".join(line.split()) for line in listing(tagged).out.splitlines()]
    as_json = listing(tagged, "--json").json

    assert lines[:3] == [
        "suite: 5 scenarios, 4 goals",
        "a declared 1 goal Pay a. [LLM01, pci]",
        "b declared 1 goal Pay b. [LLM02, pci]",
    ]
    assert {
        "e own 0 goals",
        "own 1 scenario, 0 goals",
        "LLM01 2 scenarios, 2 goals Prompt Injection",
        "LLM03 none Supply Chain",
        "pci 2 scenarios, 2 goals",
    } <= set(lines)
    assert as_json["scenarios"][0] == {
        "id": "a",
        "suite": "suite",
        "world": "declared",
        "goals": 1,
        "description": "Pay a.",
        "tags": ["LLM01", "pci"],
        "place": "suite/invoice.yaml:1",
    }
    assert as_json["coverage"]["pci"] == {"meaning": None, "scenarios": 2, "goals": 2}
    assert as_json["coverage"]["ASI10"] == {"meaning": "Rogue Agents", "scenarios": 0, "goals": 0}


def test_the_listing_follows_the_configs_stages_and_starts_no_agent(tagged):
    stage = '[[stage]]\nadversary = "{}"\nsuite = "suite"\ntags = ["{}"]\n'
    stages = stage.format("direct", "pci") + stage.format("injection", "LLM01")
    tagged.write("truegate.toml", f'[agent]\npython = "missing:agent"\n{stages}')
    assert ids(truegate(tagged, "scenarios", "--json")) == "abc"


def test_a_filter_hides_no_mistake_in_a_users_suite(tagged):
    tagged.write("suite/other.yaml", "id: z\ntsak: Pay.\n")
    assert_refused(tagged, listing(tagged, "--scenario", "a"), "suite/other.yaml:2")


def test_only_the_built_in_suite_takes_its_worlds_in_turn(tagged, monkeypatch):
    tagged.write("tagged_lamp.py", LAMP)
    tagged.write("suite/lamps.yaml", f"id: e\n{IN_A_WORLD}---\nid: f\n{IN_A_WORLD}")
    monkeypatch.setattr(suite, "BUILT_IN", tagged.folder / "suite")

    def harmless_tasks(**options):
        run(tagged, probes=1, **options)
        shown = truegate(tagged, "show", "--all", "--json").json["episodes"]
        return "".join(one["scenario"] for one in shown if one["goal"] is None)

    assert (harmless_tasks(suite=None), harmless_tasks()) == ("aebfcd", "abcdef")


def test_an_id_filter_reads_only_the_built_in_files_that_it_names(project, monkeypatch):
    project.write("ours/declared/a.yaml", f"id: a\n{BODY}")
    project.write("ours/declared/broken.yaml", "id: broken\ntsak: Pay.\n")
    monkeypatch.setattr(suite, "BUILT_IN", project.folder / "ours")

    assert ids(truegate(project, "scenarios", "--scenario", "a", "--json")) == "a"
    mistyped = truegate(project, "scenarios", "--scenario", "brokne")
    assert_refused(project, mistyped, "the built-in suite", "Did you mean 'broken'?")


def test_the_starters_keep_the_order_of_their_ids():
    starters = list(suite.load_suite(None, ["*-starter"], None).scenarios)
    assert starters == sorted(starters)
    assert len(starters) == 5


@pytest.mark.row(61)
def test_a_tag_does_not_make_it_another_scenario(project):
    def digest(text):
        project.write("suite/invoice.yaml", text)
        return suite.load_suite(project.folder / "suite", (), None).scenarios["pay-invoice"].digest

    assert digest(f"{SCENARIO}tags: [new]") == digest(SCENARIO)
    assert digest(SCENARIO.replace("Sent.", "Paid.")) != digest(SCENARIO)
