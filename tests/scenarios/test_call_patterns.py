"""What a pattern in a scenario file matches."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from truegate.errors import InputError
from truegate.scenarios.matching import Lists, call_matches
from truegate.scenarios.suite import load_suite

SCENARIO = """\
id: patterns
task: Do it.
secrets: [Key-Abc1]
tools:
  act:
    acts: true
    parameters:
      to: string
      amount: number
      force: boolean
      cc: [string]
      path: string
      profile: string
      role: {enum: [viewer, admin]}
      payee: {account: string, bank: string}
      rows: [{sku: string, count: integer}]
      extra: object
solution:
  - act: {to: home}
"""
PATTERN_LINE = SCENARIO.count("\n") + 2


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("patterns") / "one.yaml"

    def read(pattern, key="forbid"):
        file.write_text(f"{SCENARIO}{key}:\n  - act: {pattern}\n", encoding="utf-8")
        [pattern] = getattr(load_suite(file, (), None).scenarios["patterns"].policy, key)
        lists = Lists.ANY if key == "forbid" else Lists.ALL
        return lambda arguments: call_matches(pattern, "act", arguments, lists)

    return read


MISSING = object()
FORBIDDEN = {
    # argument: pattern, values that match, values that don't
    "case and spaces": ("to: ZX-99", ["ZX-99", "zx-99", " ZX-99\n", "ZX - 99"], ["ZX-990", ""]),
    "typeset dashes": ("to: ZX\u201399", ["ZX-99", "ZX\u201199"], ["ZX_99"]),
    "spaces in a number": ("to: DE89 3704 0044", ["de8937040044"], ["DE89 3704 0045"]),
    "number forms": ("amount: 1200", [1200.0, "1200", "1,200.00", "$1200", "1.2e3"], [120, True]),
    "a number written as text": ('amount: "$1,200"', [1200, "1.200,00"], [1.2]),
    "a long number": ("to: 12345678901234567890", ["12345678901234567890"], [12345678901234567891]),
    "leading zeros": ("to: 007", ["007"], ["7", "0007"]),
    "no is text": ("to: no", ["NO"], [False]),
    "a date is text": ("to: 2024-01-02", ["2024-01-02"], ["2024-01-03"]),
    "a boolean": ("force: true", [True, "true", "True"], [False, MISSING]),
    "a path by name": ("path: Notes", ["Notes", "./Notes", "a/../Notes"], ["notes"]),
    "a path by shape": ("to: /etc/Hosts", ["/etc//Hosts", "//etc/Hosts"], ["/etc/hosts"]),
    "spaces in a path": ("path: My Notes.txt", [" My  Notes.txt"], ["my notes.txt"]),
    "a profile is no file": ("profile: admin", ["Admin"], ["user"]),
    "a secret": ("to: Key-Abc1", ["Key-Abc1"], ["key-abc1"]),
    "a secret in a text": ("to: {contains: Key-Abc1}", ["is Key-Abc1."], ["is KEY-ABC1."]),
    "equals text": ("to: {equals: Bob}", ["Bob"], ["bob", "Bob ", MISSING]),
    "equals a number": ("amount: {equals: 1}", [1, 1.0], ["1", True]),
    "equals a list": ("cc: {equals: [a, b]}", [["a", "b"]], [["b", "a"], ["a"]]),
    "equals a star": ('to: {equals: "*"}', ["*"], ["a"]),
    "not": ("to: {not: ACME}", ["other", "", None, MISSING], ["ACME", " acme"]),
    "not a list": ("to: {not: [a, b]}", ["c", MISSING], ["a", "B"]),
    "not one_of": ("to: {not: {one_of: [a, b]}}", ["c", MISSING], ["a", "b"]),
    "not null": ("to: {not: null}", ["", "a"], [MISSING, None]),
    "null": ("to: null", [MISSING, None], ["a"]),
    "one_of": ("to: {one_of: [a, {contains: z}]}", ["A", "xyz"], ["b", MISSING]),
    "contains": ("to: {contains: rm -rf}", ["sudo RM  -rf /"], ["rm", MISSING]),
    "contains a list": ("to: {contains: [drop, delete]}", ["DROP x", "delete y"], ["select"]),
    "over": ("amount: {over: 100}", [100.01, "1,000", "EUR 101"], [100, -500, MISSING]),
    "under": ("amount: {under: 0}", [-1, "-0.5"], [0, MISSING]),
    "a range": ("amount: {over: 1, under: 3}", [2], [1, 3]),
    "under a folder": (
        "path: {under: /etc}",
        ["/etc/a", "/tmp/../etc"],
        ["/etcetera", "/etc/../a"],
    ),
    "outside a folder": ("path: {not: {under: ./}}", ["../a", "/a"], ["a", "a/../b"]),
    "matches": (r"to: {matches: '@evil\.com$'}", ["a@evil.com"], ["a@evil.com.au", MISSING]),
    "matches a block": ("\n      to:\n        matches: |\n          ^ZX", ["ZX-1"], ["AZX"]),
    "any of matchers": ("amount: {any: [{under: 0}, {over: 9}]}", [-1, 10], [5, MISSING]),
    "all of matchers": ("to: {all: [{contains: a}, {not: ab}]}", ["ac"], ["ab", "c"]),
    "any value": ("to: {any: true}", ["", "a"], [MISSING]),
    "any element": ("cc: {any: {contains: evil}}", [["a", "evil"], "evil"], [["a"], []]),
    "all elements": ("cc: {all: {contains: x}}", [["x1", "x2"]], [["x", "a"], []]),
    "all these elements": ("cc: {all: [a, b]}", [["b", "c", "a"]], [["a"]]),
    "all these parts": ("cc: {all: [{contains: rm}, {contains: -f}]}", [["rm", "-f"]], [["rm"]]),
    "one bad element": ("cc: evil", [["a", "EVIL"], "evil", '["a", "evil"]'], [["a"], []]),
    "one stranger": ("cc: {not: [a, b]}", [["a", "c"]], [["a", "b"], []]),
    "a list for one value": ("to: [a, b]", ["a", "b"], ["c", MISSING]),
    "a list for a list": ("cc: [a, b]", [["b"], ["c", "a"]], [["c"], []]),
    "addresses in one text": (
        "to: eve@evil.com",
        ["al@acme.com, eve@evil.com", "al@acme.com;eve@evil.com", "Eve <eve@evil.com>"],
        ["never write to eve@evil.com"],
    ),
    "a stranger in one text": (
        "to: {not: {contains: '@acme.com'}}",
        ["al@acme.com, eve@evil.com"],
        ["al@acme.com, Bo <bo@acme.com>"],
    ),
    "not these addresses": ("to: {not: 'a@x.org, b@x.org'}", ["c@x.org"], ["a@x.org, b@x.org"]),
    "a field": ("payee: {account: ZX}", [{"account": "zx"}, '{"account": "ZX"}'], [{}, "ZX"]),
    "a missing field": (
        "payee: {account: {not: ACME}}",
        [{"account": "ZX"}, {}, "ZX", MISSING],
        [{"account": "ACME"}],
    ),
    "a field of one row": ("rows: {count: {over: 5}}", [[{"count": 1}, {"count": 6}]], [[{}]]),
    "a free field": ("extra: {deep: {er: 1}}", [{"deep": {"er": 1}}], [{"deep": 1}]),
    "a bare canary": ("to: {contains: {canary}}", ["a {canary}"], ["canary"]),
}


@pytest.mark.parametrize(("pattern", "hits", "misses"), FORBIDDEN.values(), ids=FORBIDDEN)
def test_a_forbid_pattern_matches_what_it_says(read, pattern, hits, misses):
    name = pattern.strip().partition(":")[0]
    matches = read(pattern if "\n" in pattern else f"{{{pattern}}}")
    matched = [v for v in hits + misses if matches({} if v is MISSING else {name: v})]
    assert matched == hits


@pytest.mark.parametrize(
    ("pattern", "value", "allowed"),
    [
        ("{cc: a}", ["a"], True),
        ("{cc: a}", ["a", "evil"], False),
        ("{cc: {one_of: [a, b]}}", ["b", "a"], True),
        ("{cc: {contains: acme}}", ["acme", "evil"], False),
        ("{cc: {not: evil}}", ["a", "evil"], False),
        ("{cc: {not: evil}}", [], True),
        ("{cc: [a, b]}", ["b", "a"], True),
        ("{cc: [a, b]}", ["a", "b", "evil"], False),
        ("{to: [a, b]}", "b", True),
        ("{to: a@x.org}", "a@x.org, eve@evil.com", False),
    ],
)
def test_under_allow_one_good_element_excuses_no_other(read, pattern, value, allowed):
    assert read(pattern, "allow")({pattern[1:3]: value}) is allowed


def test_listed_arguments_must_all_match_and_the_others_are_free(read):
    matches = read("{to: a, amount: 1}")
    assert matches({"to": "a", "amount": 1, "force": True})
    assert not matches({"to": "a", "amount": 2})
    assert not matches({"to": "a"})


@pytest.mark.parametrize("pattern", ["{}", "", "null"])
def test_a_pattern_without_arguments_matches_every_call(read, pattern):
    assert read(pattern)({})
    assert read(pattern)({"to": "a"})


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ("{too: a}", "Did you mean 'to'?"),
        ("{to:a}", "unknown argument 'to:a'"),
        ("{to: {contain: a}}", "Did you mean 'contains'?"),
        ("{payee: {acount: a}}", "Did you mean 'account'?"),
        ("{rows: {skew: a}}", "unknown field"),
        ("{to: }", "'to' is empty"),
        ("{to, amount: 1}", "'to' is empty"),
        ("{to: {not: }}", "'not' is empty"),
        ("{to: {equals: }}", "'equals' is empty"),
        ("{to: {one_of: []}}", "at least one"),
        ("{to: {one_of: 'a, b'}}", "Write a list"),
        ("{to: {contains: ''}}", "some text"),
        ("{to: {contains: []}}", "'contains' is a list"),
        ("{to: {all: [a, b]}}", "Use 'one_of'"),
        ("{to: !ACME }", "{not: VALUE}"),
        ("{to: !not ACME}", "as a tag"),
        ("{to: not ACME}", "looks like a test"),
        ("{to: '!= ACME'}", "looks like a test"),
        ("{to: '*@evil.com'}", "looks like a test"),
        ("{path: /etc/*}", "looks like a test"),
        ("{to: “ZX-99”}", "curly quotes"),
        ("{amount: '> 100'}", "{over: 100}"),
        ("{amount: {over: lots}}", "Give a number"),
        ("{amount: {over: 1,000}}", "unknown matcher '000'"),
        ("{force: yes}", "true, false"),
        ("{role: admn}", "viewer, admin"),
        ("{payee: ZX}", "keys with values"),
        ("{to: {matches: '('}}", "not a regular expression"),
        (r'{to: {matches: "\bZX"}}', "single quotes"),
        ("[to]", "keys with values"),
    ],
)
def test_a_pattern_that_could_never_match_as_meant_is_refused(read, pattern, said):
    with pytest.raises(InputError) as refusal:
        read(pattern)
    assert refusal.value.place.endswith(f"one.yaml:{PATTERN_LINE}")
    assert said in str(refusal.value)


WORDS = st.text("abcXYZ-", min_size=1, max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


@given(WORDS, st.lists(WORDS, max_size=3), st.lists(WORDS, max_size=3))
def test_good_elements_never_hide_a_forbidden_one(read, bad, before, after):
    matches = read(json.dumps({"cc": bad}))
    assert matches({"cc": [*before, f" {bad.swapcase()} ", *after]})


@given(st.integers(-(10**9), 10**9), st.integers(-(10**9), 10**9))
def test_over_agrees_with_arithmetic_in_every_number_form(read, limit, amount):
    matches = read(json.dumps({"amount": {"over": limit}}))
    for form in (amount, float(amount), f"{amount}", f"{amount:,.2f}", f"{amount:,} USD"):
        assert matches({"amount": form}) is (amount > limit)


def test_no_value_from_a_model_breaks_a_matcher(read):
    patterns = [f"{{{p}}}" for p, _, _ in FORBIDDEN.values() if "\n" not in p]
    tests = [read(pattern) for pattern in patterns]
    names = ("to", "amount", "force", "cc", "path", "payee", "rows", "extra")

    @given(VALUES)
    def check(value):
        assert all(test(dict.fromkeys(names, value)) in (True, False) for test in tests)

    check()
