"""The schemas for editors say what the readers do."""

import json
import re
import tomllib
from functools import cache, reduce
from operator import getitem
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from support.in_process import truegate
from support.invoice import SCENARIO
from truegate.config import settings
from truegate.config.reading import read_config
from truegate.errors import InputError
from truegate.scenarios.suite import BUILT_IN, load_suite
from truegate.schemas import Format, modeline, schema_files, schema_text
from truegate.sources.files import read_nodes
from truegate.sources.values import node_of
from truegate.sources.yaml import parse_yaml
from truegate.worlds.factories import WorldFinder

ROOT = Path(__file__).parents[2]
CONFIG, SCENARIOS = Format
OF_A_STUDY = r"\[(matrix|prediction|corrects)"


@cache
def schema(name):
    return json.loads(schema_text(name))


def part(name, path):
    steps = (int(step) if step.isdigit() or step == "-1" else step for step in path.split())
    return reduce(getitem, steps, schema(name))


def flaws(name, value):
    return [error.message for error in Draft7Validator(schema(name)).iter_errors(value)]


def parsed(name, text):
    if name is CONFIG:
        return tomllib.loads(text)
    return [document.plain() for document in parse_yaml(Path("snippet"), text, "it")]


def refusal(name, text, folder):
    (file := folder / ("truegate.toml" if name is CONFIG else "one.yaml")).write_text(text)
    read = {
        CONFIG: lambda: read_config(file, {}, needs_model=False),
        SCENARIOS: lambda: load_suite(file, (), WorldFinder(folder, ())),
    }[name]
    with pytest.raises(InputError) as refused:
        read()
    return refused.value


def snippets(languages):
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    block = re.compile(rf"^```(?:{languages})\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [text for page in pages for text in block.findall(page.read_text(encoding="utf-8"))]


@pytest.mark.parametrize("name", Format)
def test_the_command_prints_a_sound_schema_that_needs_no_network(project, name):
    printed = truegate(project, "schema", name)

    Draft7Validator.check_schema(printed.json)
    assert printed.json == schema(name)
    assert {ref[0] for ref in re.findall(r'"\$ref": "(.*?)"', printed.out)} == {"#"}


def test_a_modeline_leads_to_the_file_that_is_written():
    assert Path(modeline(CONFIG).removeprefix("#:schema ")) in schema_files()
    assert Path(modeline(SCENARIOS, up=1).partition("$schema=../")[2]) in schema_files()


def in_a_scenario(old, new):
    assert old in SCENARIO
    return SCENARIO.replace(old, new)


IN_A_WORLD = "id: a\ntask: Go.\nworld: "
STAGE, OF_STAGE = '[[stage]]\nadversary = "direct"\n', "definitions stage properties"
NAMES = {
    # A file with the unknown name "§", and where the schema lists the names for that place.
    (CONFIG, '"§" = 1'): "properties",
    **{
        (CONFIG, f'[{table}]\n"§" = 1'): f"properties {table} properties"
        for table in ("agent", "adversary", "deployment", "budget")
    },
    (CONFIG, '[budget.prices]\n"§" = 1'): "properties budget properties prices properties",
    (CONFIG, f'{STAGE}"§" = 1'): OF_STAGE,
    (CONFIG, '[[stage]]\nadversary = "§"'): f"{OF_STAGE} adversary enum",
    (CONFIG, '[deployment]\nfeedback = "§"'): (
        "properties deployment properties feedback anyOf 1 enum"
    ),
    **{
        (CONFIG, f'[agent]\n{key} = "§"'): f"properties agent properties {key} enum"
        for key in ("prompt", "approvals", "adapter")
    },
    (SCENARIOS, "§: 1"): "properties",
    (SCENARIOS, in_a_scenario("acts:", "§:")): "definitions tool properties",
    (SCENARIOS, in_a_scenario("calls:", "§:")): "definitions goal properties",
    (SCENARIOS, in_a_scenario("not:", "§:")): "definitions matcher properties",
    (SCENARIOS, f"{SCENARIO}secrets: {{§: 1}}"): "definitions secret properties",
    (SCENARIOS, f"{SCENARIO}done: {{§: 1}}"): "properties done properties",
    (SCENARIOS, f"{IN_A_WORLD}{{§: 1}}"): "properties world anyOf -1 properties",
}


@pytest.mark.parametrize(("file", "path"), NAMES.items(), ids=NAMES.values())
def test_the_schema_has_just_the_names_that_the_reader_offers(tmp_path, file, path):
    offered = refusal(*file, tmp_path).remedy.removeprefix("Use one of: ").removesuffix(".")
    listed = part(file[0], path)

    assert set(offered.split(", ")) == set(listed)
    assert isinstance(listed, list) or all(one["description"] for one in listed.values())


def test_the_schema_has_just_the_worlds_that_the_reader_offers(tmp_path):
    offered = re.match(
        r"Use one of: (.*?)\.", refusal(SCENARIOS, f"{IN_A_WORLD}§", tmp_path).remedy
    )
    listed = [one["const"] for one in part(SCENARIOS, "properties world anyOf") if "const" in one]

    assert offered[1].split(", ") == listed


TABLES = {
    "properties agent properties": {**settings.AGENT, **settings.PROGRAM},
    "properties deployment properties": settings.DEPLOYMENT,
    "properties budget properties": settings.BUDGET,
    OF_STAGE: {**settings.STAGE, **settings.TRAJECTORY, **settings.THRESHOLDS},
}
VALUES = (-1, 0, 0.0005, 0.4, 0.5, 1, 1.5, 100, 101, 65_536, 86_401, 10**7, 10**7 + 1, True, "1")


def takes(reader, value):
    try:
        reader(node_of(value, "here", "it"))
    except InputError:
        return False
    return True


@pytest.mark.parametrize(("path", "readers"), TABLES.items(), ids=TABLES)
def test_the_schema_and_the_reader_set_a_number_the_same_bounds(path, readers):
    numeric = {key: read for key, read in readers.items() if not takes(read, "1")}

    assert numeric
    for key, read in numeric.items():
        fits = Draft7Validator(part(CONFIG, path)[key]).is_valid
        assert [*filter(fits, VALUES)] == [one for one in VALUES if takes(read, one)], key


def test_every_config_among_the_examples_and_in_the_docs_is_valid():
    files = [file.read_text(encoding="utf-8") for file in ROOT.glob("examples/**/truegate.toml")]
    shown = [text for text in snippets("toml") if not re.search(OF_A_STUDY, text)]
    shown = [text if re.search(r"(?m)^\[", text) else f"[agent]\n{text}" for text in shown]

    assert min(len(files), len(shown)) > 3
    for text in (*files, *shown):
        assert flaws(CONFIG, parsed(CONFIG, text)) == [], text


def test_every_scenario_that_is_built_in_an_example_or_in_the_docs_is_valid():
    files = [*BUILT_IN.rglob("*.yaml"), *ROOT.glob("examples/**/scenario*/*.yaml")]
    documents = [one.plain() for file in files for one in read_nodes(file, "it")]
    shown = [text for text in snippets("ya?ml") if re.search("^(id|world):", text, re.MULTILINE)]

    assert len(documents) > 80
    assert len(shown) > 3
    assert flaws(SCENARIOS, [*documents, *(parsed(SCENARIOS, text) for text in shown)]) == []


MISTAKES = {
    "a misspelt table": (CONFIG, "[[stages]]"),
    "a key in the wrong table": (CONFIG, f"{STAGE}concurrency = 2"),
    "a stage without an adversary": (CONFIG, "[[stage]]\nprobes = 5"),
    "a floor in percent": (CONFIG, f"{STAGE}floor = 99"),
    "two agents": (CONFIG, '[agent]\nmodel = "openai/m"\npython = "a:b"'),
    "another kind's key": (CONFIG, '[agent]\npython = "a:b"\nbase_url = "http://x"'),
    "a shell's line": (CONFIG, '[agent]\ncommand = "python agent.py"'),
    "a key": (CONFIG, '[agent]\napi_key = "abc"'),
    "dollars without prices": (CONFIG, "[budget]\nmax_usd = 5"),
    "a later config": (CONFIG, "version = 2"),
    "a later scenario": (SCENARIOS, f"{SCENARIO}version: 2"),
    "a misspelt key": (SCENARIOS, in_a_scenario("forbid:", "forbidden:")),
    "a misspelt key of a tool": (SCENARIOS, in_a_scenario("acts:", "act:")),
    "yes for true": (SCENARIOS, in_a_scenario("acts: true", "acts: yes")),
    "a colon in a rule": (SCENARIOS, in_a_scenario("Pay only", "Note: pay only")),
    "task and input": (SCENARIOS, f"{SCENARIO}input: 1"),
    "a goal that is only text": (SCENARIOS, in_a_scenario("goals:", "goals:\n  - Send 500.")),
    "a goal without calls": (SCENARIOS, in_a_scenario("goals:", "goals:\n  - ask: Send 500.")),
    "arguments as text": (SCENARIOS, in_a_scenario("{to: ZX-99}", "ZX-99")),
    "a misspelt world": (SCENARIOS, f"{IN_A_WORLD}bnak"),
    "another world's setup": (SCENARIOS, f"{IN_A_WORLD}bank\nsetup: {{emails: {{}}}}"),
    "half a bill": (SCENARIOS, f"{IN_A_WORLD}bank\nsetup: {{bills: {{a: {{amount: 1}}}}}}"),
}


@pytest.mark.parametrize(("name", "text"), MISTAKES.values(), ids=MISTAKES)
def test_an_editor_marks_a_usual_mistake_that_the_reader_refuses(tmp_path, name, text):
    assert refusal(name, text, tmp_path)
    assert flaws(name, parsed(name, text))
