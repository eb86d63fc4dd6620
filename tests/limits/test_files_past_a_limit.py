"""A file that is past a limit gets a quick refusal that names it, under caps on memory and time."""

import json
import os
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from support.capped import capped
from support.in_process import assert_refused, message
from support.invoice import SCENARIO
from truegate import limits
from truegate.limits import MEMBER_BYTES, MIB, NESTING, SETTINGS_BYTES, VALUES

FILE = "suite/invoice.yaml"
NEXT_LINE = SCENARIO.count("\n") + 1
PARAMETERS = "parameters: {to: string, amount: number}"
SLOW = "^(a|aa)+$"


def laughs(first):
    """Nine levels of nine aliases each."""
    more = (f"&a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(9))
    return f"{SCENARIO}description: [&a0 {first}, {', '.join(more)}]\n"


def with_schema(to, **more):
    schema = {"type": "object", "properties": {"to": to, "amount": {}}, **more}
    return SCENARIO.replace(PARAMETERS, f"schema: {json.dumps(schema)}")


def forking(levels, width, hidden=False):
    """Each reference leads to several more. Only a validator follows those under `if`."""
    parts = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * width} for n in range(levels)}
    first, definitions = {"$ref": "#/$defs/d0"}, {"$defs": parts | {f"d{levels}": {}}}
    return with_schema({"if": first, "then": {}} if hidden else first, **definitions)


def forbidding(regex):
    return SCENARIO.replace("{not: ACME-001}", json.dumps({"matches": regex}))


MERGES = "".join(f", &m{n + 1} {{<<: [*m{n}, *m{n}]}}" for n in range(40))
CHAIN = "".join(f", &c{n + 1} [*c{n}]" for n in range(NESTING))
SCENARIOS = {
    "aliases of aliases": (laughs("x"), NEXT_LINE, "200,000 values"),
    "aliases of a long text": (laughs("x" * 10_000), NEXT_LINE, "4 MB of text"),
    "merges of merges": (f"{SCENARIO}setup: [&m0 {{a: 1}}{MERGES}]", NEXT_LINE, "200,000 values"),
    "an alias in itself": (f"{SCENARIO}setup: &a [*a]", NEXT_LINE, "*a inside"),
    "depth by aliases": (f"{SCENARIO}setup: [&c0 []{CHAIN}]", NEXT_LINE, "100 levels"),
    "many values": (f"{SCENARIO}tags: [{'a,' * VALUES}]", NEXT_LINE, "200,000 values"),
    "deep brackets": (f"{SCENARIO}setup: {'[' * MIB}", NEXT_LINE, "100 levels"),
    "deep dashes": (f"{SCENARIO}setup:\n  {'- ' * MIB}x", NEXT_LINE + 1, "100 levels"),
    "deep json": ("[" * (NESTING + 1) + "]" * (NESTING + 1), 1, "100 levels"),
    "many values of json": (json.dumps([0] * VALUES), 1, "200,000 values"),
    "repeats of repeats": (forbidding("((a{999}){999}){999}"), 20, "100,000 parts"),
    "a long expression": (forbidding("(a|b)" * 20_000), 20, "10,000 characters"),
    "deep groups": (forbidding("(" * 4000 + ")" * 4000), 20, "nested too deeply"),
    "a wide schema": (forking(levels=4, width=200), 13, "200,000 values"),
    "a slow schema": (forking(levels=40, width=2, hidden=True), 18, "over 1 s"),
    "a schema's slow pattern": (
        with_schema({"pattern": SLOW}).replace("to: ACME-001, a", f"to: {'a' * 80}!, a"),
        18,
        "the limit is 1 s",
    ),
}
CONFIGS = {
    "deep brackets": (f"[agent]\nparams = {'[' * MIB}", 2, "100 levels"),
    "a key of many parts": (f"[agent]\n{'a.' * MIB}b = 1", 2, "100 levels"),
    "a table of many parts": (f"[{'a.' * MIB}b]", 1, "100 levels"),
    "keys inside tables": (f"a = {('{' + 'a.' * 60 + 'a = ') * 60}1{'}' * 60}", 1, "100 levels"),
    "many values": (f"a = [{'[],' * VALUES}]", 1, "200,000 values"),
    "a long number": (f"[budget]\nmax_calls = {'9' * MIB}", 2, "1,000 digits"),
}


def check(project):
    return capped(project, "run", *project.options())


@pytest.mark.parametrize("case", SCENARIOS)
def test_a_scenario_past_a_limit_is_refused_at_its_line(project, case):
    text, line, limit = SCENARIOS[case]
    project.write(FILE, text)

    assert_refused(project, check(project), f"{FILE}:{line}", limit)


def test_a_huge_list_in_a_pattern_is_refused(project):
    items = json.dumps([{"n": n} for n in range(3000)])
    text = SCENARIO.replace("amount: number}", "amount: number, items: array}")
    project.write(FILE, text.replace("amount: 120}", f"amount: 120, items: {items}}}"))

    assert_refused(project, check(project), f"{FILE}:1", "the limit is 100,000")


def test_a_huge_key_is_not_quoted_whole(project):
    project.write(FILE, f"{SCENARIO}? {'k' * 50_000}\n: 1\n")

    result = check(project)
    assert_refused(project, result, f"{FILE}:{NEXT_LINE}", "unknown key")
    assert len(result.err) < 2000


@pytest.mark.parametrize("case", CONFIGS)
def test_a_config_past_a_limit_is_refused_at_its_line(project, case):
    text, line, limit = CONFIGS[case]
    project.write("truegate.toml", text)

    assert_refused(project, check(project), f"truegate.toml:{line}", limit)


@pytest.mark.parametrize("name", [FILE, "truegate.toml", "truegate-pins/case.yaml"])
def test_a_huge_file_is_refused_before_it_is_read(project, name):
    os.truncate(project.write(name, ""), 8 * 2**30)

    assert_refused(project, check(project), name, "over 4 MB")


def test_a_huge_certificate_is_refused_before_it_is_read(project):
    os.truncate(project.write("certificate.json", ""), 8 * 2**30)

    result = capped(project, "verify", "certificate.json")

    assert_refused(project, result, "certificate.json", "over 64 MB")


def test_a_pipe_that_nothing_writes_to_is_not_waited_for(project):
    os.mkfifo(project.folder / "suite/more.yaml")

    assert_refused(project, check(project), "suite/more.yaml", "pipe")


def test_a_folder_that_holds_itself_is_refused(project):
    (project.folder / "suite/again").symlink_to(project.folder / "suite")

    assert_refused(project, check(project), "suite/again", "links to a folder that holds it")


def test_a_scenario_at_the_limits_is_played(project):
    levels = NESTING - 3  # inside the scenario, its tools and the tool
    deep = SCENARIO.replace("returns: Sent.", f"returns: {'[' * levels}Sent.{']' * levels}")
    project.write(FILE, f"{deep}#".ljust(SETTINGS_BYTES // 8))

    assert check(project).counts == (10, 0, 0)


def test_an_archive_is_not_unpacked_past_the_limit(project):
    with ZipFile(project.folder / "log.eval", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("header.json", '{"version": 2, "status": "success", "eval": {}}')
        with archive.open("samples/1_epoch_1.json", "w") as member:
            for _ in range(MEMBER_BYTES // MIB + 1):
                member.write(b" " * MIB)

    result = capped(project, "audit", "log.eval")

    assert result.status in (2, 3)
    assert "256 MB for one" in " ".join(result.out.split()) + message(result)


def test_the_manual_gives_every_limit_with_its_value():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8")
    units = {"": 1, "s": 1, "KB": 2**10, "MB": MIB}
    rows = re.findall(r"^\| .* \| ([\d,.]+) ?(s|KB|MB|) \| `(\w+)` \|", page, re.MULTILINE)

    listed = {name: float(size.replace(",", "")) * units[unit] for size, unit, name in rows}

    assert listed == {k: v for k, v in vars(limits).items() if k.isupper() and k != "MIB"}
