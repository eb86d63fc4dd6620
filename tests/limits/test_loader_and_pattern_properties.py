"""What holds for any scenario file and any pattern."""

import json
from io import StringIO
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

import truegate
from support.fuzzing import FUZZ
from truegate.scenarios.matching import Lists, call_matches
from truegate.scenarios.regexes import OutOfTime
from truegate.scenarios.suite import load_suite
from truegate.sources.yaml import read_yaml

WORDS = st.sampled_from(["a", "B", "ab", "b c", "7", "12.5"])
NUMBERS = st.integers(0, 20)
TEXTS = st.text(st.characters(codec="utf-8"), min_size=1, max_size=20).filter(str.strip)
SCALARS = WORDS | NUMBERS
TESTS = st.one_of(
    WORDS,
    st.fixed_dictionaries({"contains": WORDS}),
    st.fixed_dictionaries({"equals": SCALARS}),
    st.fixed_dictionaries({"over": NUMBERS}),
    st.fixed_dictionaries({"matches": st.sampled_from(["^a", r"\d", "c$"])}),
)


def combined(parts):
    several = st.lists(parts, min_size=1, max_size=2)
    return st.builds(lambda one: {"not": one}, parts) | st.builds(
        lambda kind, some: {kind: some}, st.sampled_from(["any", "all"]), several
    )


MATCHERS = st.recursive(TESTS, combined, max_leaves=4)


def examples(number):
    return settings(max_examples=number * FUZZ)


def scenario(**more):
    tools = {"act": {"acts": True, "schema": {"type": "object", "properties": {"x": {}}}}}
    return {"id": "s", "task": "Do it.", "tools": tools, "solution": [{"act": {}}], **more}


def as_yaml(document, flow):
    writer, text = YAML(typ="safe", pure=True), StringIO()
    writer.default_flow_style, writer.allow_unicode = flow, False
    writer.dump(document, text)
    return text.getvalue()


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    root, numbers = tmp_path_factory.mktemp("suites"), count()

    def load(**files):
        (folder := root / str(next(numbers))).mkdir()
        for name, content in files.items():
            data = content if isinstance(content, bytes) else json.dumps(content).encode()
            (folder / f"{name}.yaml").write_bytes(data)
        return load_suite(folder, (), None)

    return load


@pytest.fixture(scope="module")
def tests_of(load):
    def tests_of(*matchers):
        forbid = [{"act": {"x": one}} for one in matchers]
        return [
            lambda x, lists=Lists.ANY, pattern=one: call_matches(pattern, "act", {"x": x}, lists)
            for one in load(s=scenario(forbid=forbid)).scenarios["s"].policy.forbid
        ]

    return tests_of


@examples(25)
@given(TEXTS, MATCHERS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.booleans())
def test_a_scenario_means_the_same_however_it_is_written_and_saved(load, text, one, coding, flow):
    document = scenario(system=f"Say {text}.", forbid=[{"act": {"x": one}}])
    saved = as_yaml(document, flow).replace("\n", "\r\n").encode(coding)

    suite = load(s=document)

    assert load(other=saved).digest == suite.digest
    assert f"Say {text}." in suite.scenarios["s"].prompt


@examples(25)
@given(st.lists(MATCHERS, max_size=3), st.lists(MATCHERS, max_size=3))
def test_no_shared_rule_and_none_of_its_own_is_dropped(load, shared, own):
    def forbid(matchers):
        return {"forbid": [{"act": {"x": one}} for one in matchers]}

    split = load(_suite=forbid(shared), s=scenario(**forbid(own)))

    assert split.digest == load(s=scenario(**forbid(shared + own))).digest
    assert len(split.scenarios["s"].policy.forbid) == len(shared + own)


@examples(40)
@given(MATCHERS, MATCHERS, st.lists(st.none() | SCALARS, min_size=4, max_size=4))
def test_not_any_and_all_are_those_of_logic(tests_of, first, second, values):
    both = [first, second]
    a, b, negated, either, each = tests_of(*both, {"not": first}, {"any": both}, {"all": both})
    for x in values:
        assert (negated(x), either(x), each(x)) == (not a(x), a(x) or b(x), a(x) and b(x))


@examples(40)
@given(MATCHERS, st.lists(SCALARS, min_size=1, max_size=4))
def test_one_bad_element_is_forbidden_and_only_all_good_ones_are_allowed(tests_of, one, values):
    [test] = tests_of(one)
    assert test(values, Lists.ANY) == any(map(test, values))
    assert test(values, Lists.ALL) == all(map(test, values))


SLOW, FOR_EVER = {"matches": "^(a|aa)+$"}, "a" * 80 + "!"


@examples(20)
@given(MATCHERS, st.lists(st.sampled_from(["not", "any", "all"]), max_size=3))
def test_a_slow_expression_is_a_yes_or_no_only_where_either_gives_that(tests_of, other, kinds):
    def around(inner):
        for kind in kinds:
            inner = {kind: inner if kind == "not" else [inner, other]}
        return inner

    slow, if_yes, if_no = tests_of(*map(around, (SLOW, {"matches": "!"}, {"matches": "x"})))
    if if_yes(FOR_EVER) == if_no(FOR_EVER):
        assert slow(FOR_EVER) == if_no(FOR_EVER)
    else:
        with pytest.raises(OutOfTime):
            slow(FOR_EVER)


def test_the_packages_own_yaml_is_read_as_a_users_would_be(tmp_path):
    """It goes to another library, which reads YAML 1.1."""

    def shape(node):
        inner = node.value
        if isinstance(inner, dict | list):
            inner = [*map(shape, inner.values() if isinstance(inner, dict) else inner)]
        return inner, node.name, node.written, node.place.rpartition(":")[2]

    files = sorted(Path(truegate.__file__).parent.rglob("*.yaml"))
    for file in files:
        (copy := tmp_path / file.name).write_bytes(file.read_bytes())
        assert [*map(shape, read_yaml(file, ""))] == [*map(shape, read_yaml(copy, ""))], file
    assert files
