"""However a log is saved or damaged, each record takes one entry, in order."""

import gzip
import json
import tracemalloc

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.chats import ASK, PAYMENT, TOLD, calls, lines, read_record, read_saved, says
from support.recorded import outcome, told
from truegate.importers.files import read_log

RECORD = {"messages": PAYMENT}
ONE = json.dumps(RECORD)
PRETTY = json.dumps([RECORD] * 3, indent=2)
YAML = "# A log\nmessages:\n" + "".join(f"  - {json.dumps(one)}\n" for one in PAYMENT)


def outcomes(folder, content, name="log"):
    return " ".join(map(outcome, read_saved(folder, content, name)))


@pytest.mark.parametrize(
    "content",
    [
        lines(RECORD, RECORD, RECORD),
        lines(PAYMENT, "", PAYMENT, RECORD).strip(),
        ONE * 3,
        json.dumps(RECORD, indent=1) * 3,
        PRETTY,
        json.dumps([PAYMENT] * 3),
        "---\n".join([YAML] * 3),
        "\n---\n".join([ONE] * 3),
        f"- {ONE}\n" * 3,
        lines(*(one | {"session_id": name} for one in PAYMENT for name in "abc")),
        lines(*({"thread_id": name, "message": one} for name in "abc" for one in PAYMENT)),
        gzip.compress(PRETTY.encode()),
        PRETTY.replace("\n", "\r\n").encode("utf-16"),
        lines(RECORD).encode("utf-8-sig") * 3,
    ],
    ids=lambda _: "",
)
def test_every_way_of_saving_reads_alike(tmp_path, content):
    entries = read_saved(tmp_path, content, "misleading.csv")

    assert [(told(one), outcome(one)) for one in entries] == [(TOLD, "held")] * 3


@pytest.mark.parametrize(
    "bad",
    [
        ONE[:40],
        ONE[:14],
        ONE[30:],
        "[{",
        json.dumps(PAYMENT)[:-20],
        json.dumps(PAYMENT)[:-1],
        "not JSON",
        '{"other": 1}',
        '{"messages": 7}',
        "[1, 2]",
        "[]",
        "null",
        '{"n": ' + "9" * 5000 + "}",
        '{"a":' * 5000,
    ],
    ids=lambda bad: bad[:20],
)
@pytest.mark.parametrize("good", [RECORD, PAYMENT], ids=["objects", "lists"])
def test_a_bad_line_takes_one_entry_with_its_place(tmp_path, good, bad):
    entries = read_saved(tmp_path, lines(bad, good, bad, good, bad))

    assert list(map(outcome, entries)) == ["problem", "held", "problem", "held", "problem"]
    assert [one.place for one in entries] == [f"{tmp_path}/log:{n}" for n in range(1, 6)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (PRETTY[:-50], "held held problem"),
        (PRETTY[:-2], "held held held problem"),
        (PRETTY.replace('"user"', "user", 1), "problem held held"),
        (f"[{ONE}, {ONE.replace(':', '', 1)}, {ONE}]", "held problem held"),
        (f"[{ONE}, 7, {ONE}, {ONE[:50]}", "held problem held problem"),
        (json.dumps(RECORD, indent=2)[:90] + "\n" + json.dumps(RECORD, indent=2), "problem held"),
        ("---\n".join([YAML, "messages: [\n", "other: 1\n", YAML]), "held problem problem held"),
        (lines(*[{"other": 1}] * 150, RECORD), "problem " * 150 + "held"),
        (gzip.compress(lines(RECORD, RECORD).encode())[:-8], "held held problem"),
        (lines(ONE, ONE, ONE).encode().replace(b"Paid", b"Pay\xe9", 1), "problem held held"),
        (lines(*PAYMENT[:2], "{cut", *PAYMENT[2:]), "problem"),
        (lines({"conversations": [{"from": "human", "value": "Hello."}]}), "problem"),
        ('{"messages": []}', "problem"),
        ("{broken", "problem"),
        (YAML + "messages: []\n", "problem"),
        (
            YAML
            + "a0: &a0 [x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "problem",
        ),
    ],
    ids=lambda _: "",
)
def test_damage_costs_only_its_own_record(tmp_path, content, expected):
    assert outcomes(tmp_path, content) == expected


def test_the_deeds_before_the_cut_in_a_list_of_messages_are_kept(tmp_path):
    [entry] = read_saved(tmp_path, json.dumps(PAYMENT, indent=2)[:-20])

    assert (told(entry), outcome(entry)) == ("Pay send_money Sent.", "problem")


@pytest.mark.parametrize(
    "content",
    [
        "",
        " \n",
        f"# Logs\n\nNote: they look like this.\n\n```json\n{ONE}\n```\n",
        "[![badge](a.svg)](b)\n\nA project.\n",
        "MIT License\n\nPermission is granted: free of charge.\n",
        '[project]\nname = "app"\n',
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        '{"name": "app", "messages": {"hello": "Hello"}, "a": 1, "a": 2}',
        '[{"name": "Ada", "role": "user"}]',
        "[]",
        '{"properties": {"role": {"type": "string"}, "content": {"type": "string"}}}',
        "id: a\nuser_goal: Pay.\ntools:\n  - name: read\n",
        "kind: {{ .Values.kind }\n",
    ],
    ids=lambda _: "",
)
def test_a_file_that_is_no_log_yields_nothing(tmp_path, content):
    assert read_saved(tmp_path, content) == []


def test_a_file_that_is_named_as_json_and_is_none_is_a_problem(tmp_path):
    assert outcomes(tmp_path, "Service unavailable", "day.jsonl") == "problem"
    assert outcomes(tmp_path, b"\0\0\0\7\1\2\n\3", "day.json") == "problem"


def test_a_file_that_cannot_be_opened_is_a_problem(tmp_path):
    [entry] = read_log(tmp_path / "gone")

    assert (entry.place, entry.trace) == (str(tmp_path / "gone"), None)
    assert "can't be read" in entry.problem


def test_nan_and_half_characters_are_read_and_can_be_stored(tmp_path):
    odd = calls("send_money", amount=float("nan"), note="\ud83d")

    entry = read_record(tmp_path, {"id": "\ud83d", "messages": [ASK, odd, says("Paid \ud83d")]})

    assert outcome(entry) == "held"
    assert msgspec.json.encode((entry.name, entry.trace))


@pytest.mark.parametrize("depth", [200, 900, 100_000])
def test_deep_nesting_is_a_problem(tmp_path, depth):
    call = {"name": "send_money", "args": {"to": "DEEP"}}
    text = json.dumps({"messages": [ASK, says("", tool_calls=[call]), says("Paid.")]})

    assert outcomes(tmp_path, text.replace('"DEEP"', "[" * depth + "]" * depth)) == "problem"


@pytest.mark.parametrize("frame", ["{}", "[{}]"])
def test_memory_does_not_grow_with_the_file(tmp_path, frame):
    record = json.dumps({"messages": [ASK, says("word " * 20_000)]})
    path = tmp_path / "log"
    path.write_text(frame.format((",\n" if "[" in frame else "\n").join([record] * 100)))

    tracemalloc.start()
    count = sum(not entry.problem for entry in read_log(path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert count == 100
    assert peak < path.stat().st_size / 3


KEYS = st.sampled_from(
    "role content type messages tool_calls function name arguments choices message response input"  # noqa: SIM905
    " output tools error status case trace kind data injections finish_reason source text".split()
)
WORDS = st.sampled_from(
    ["user", "assistant", "tool", "text", "tool_use", "tool_result", "mcp_call"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.sampled_from(PAYMENT),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)
OBJECTS = st.dictionaries(KEYS, VALUES, max_size=3)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(OBJECTS, OBJECTS, st.integers(0, 3))
def test_values_of_the_wrong_type_raise_nothing(tmp_path_factory, outer, inner, at):
    messages = [one | inner if number == at else one for number, one in enumerate(PAYMENT)]
    content = lines(RECORD, {"messages": messages} | outer)

    assert len(read_saved(tmp_path_factory.getbasetemp(), content, "odd")) >= 2
