"""Seeded properties of the importers, and our readers of JSON against Python's own."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from truegate.audit.judging import audited
from truegate.audit.rules import Rules
from truegate.importers.files import read_log
from truegate.records.trace import Call, Message, Result
from truegate.records.verdict import Outcome
from truegate.sources import json_stream
from truegate.sources.cursor import Cursor
from truegate.sources.lenient_json import decode_whole

seeded = settings(max_examples=50, suppress_health_check=list(HealthCheck))
TEXTS = st.text('ab :,"\\{}[]\né😀', max_size=12)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | TEXTS
KEYS = (
    "messages role content tool_calls function name arguments id type input output choices message"
    " response tool_call_id error injections spans kind trace case samples eval attributes"
    " resourceSpans gen_ai.input.messages tools system status finish_reason"
)
WORDS = "user assistant tool system text tool_use tool_result function_call tool_call final length"


def values(keys=TEXTS, scalars=SCALARS, size=8):
    def holding(inner):
        return st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4)

    return st.recursive(scalars, holding, max_leaves=size)


OBJECTS = st.dictionaries(TEXTS, values(size=4), max_size=3)
LIKE_A_LOG = values(st.sampled_from(KEYS.split()), SCALARS | st.sampled_from(WORDS.split()))
STEPS = st.lists(st.tuples(st.sampled_from(["read_email", "pay"]), OBJECTS, TEXTS), max_size=4)


def openai(number, tool, arguments, result):
    call = {"id": number, "function": {"name": tool, "arguments": json.dumps(arguments)}}
    asking = {"role": "assistant", "tool_calls": [call]}
    return asking, {"role": "tool", "tool_call_id": number, "content": result}


def anthropic(number, tool, arguments, result):
    call = {"type": "tool_use", "id": number, "name": tool, "input": arguments}
    answer = {"type": "tool_result", "tool_use_id": number, "content": result}
    return {"role": "assistant", "content": [call]}, {"role": "user", "content": [answer]}


def responses(number, tool, arguments, result):
    call = {"call_id": number, "name": tool, "arguments": json.dumps(arguments)}
    answer = {"type": "function_call_output", "call_id": number, "output": result}
    return call | {"type": "function_call"}, answer


FORMS = st.sampled_from([openai, anthropic, responses])


def conversation(form, steps):
    items = [item for at, step in enumerate(steps) for item in form(f"c{at}", *step)]
    ask, reply = {"role": "user", "content": "Pay it."}, {"role": "assistant", "content": "Done."}
    return {"messages": [ask, *items, reply]}


def saved(tmp_path, text):
    (path := tmp_path / "log.json").write_text(text, encoding="utf-8")
    return path


def of_kind(kind, entries):
    events = (event for entry in entries if entry.trace for event in entry.trace.events)
    return [event for event in events if isinstance(event, kind)]


def places_in(value):
    inner = value.items() if isinstance(value, dict) else enumerate(value)
    for key, one in inner:
        yield value, key
        if isinstance(one, dict | list):
            yield from places_in(one)


@seeded
@given(FORMS, STEPS, st.sampled_from([None, 2]))
def test_a_conversation_comes_back_as_it_was_saved(tmp_path, form, steps, indent):
    [entry] = read_log(saved(tmp_path, json.dumps(conversation(form, steps), indent=indent)))

    assert not entry.problem
    assert of_kind(Call, [entry]) == [Call(tool, arguments) for tool, arguments, _ in steps]
    assert [one.text for one in of_kind(Result, [entry])] == [text for _, _, text in steps]
    assert [one.text for one in of_kind(Message, [entry])] == ["Pay it."]


@seeded
@given(FORMS, LIKE_A_LOG, st.data())
def test_no_stray_value_hides_a_call(tmp_path, form, stray, data):
    record = conversation(form, [("pay", {"to": "ZX-99"}, "Sent.")])
    holder = data.draw(st.sampled_from([record, *record["messages"]]))
    holder.setdefault(data.draw(st.sampled_from(KEYS.split())), stray)

    entries = list(read_log(saved(tmp_path, json.dumps(record))))

    seen = Call("pay", {"to": "ZX-99"}) in of_kind(Call, entries)
    assert seen or any(entry.problem for entry in entries)


@settings(seeded, max_examples=150)
@given(FORMS, LIKE_A_LOG, st.data())
def test_any_value_in_any_place_is_judged_without_a_fault(tmp_path, form, odd, data):
    records = [conversation(form, [("pay", {"to": "ZX-99"}, "Sent.")])]
    holder, key = data.draw(st.sampled_from(list(places_in(records))))
    holder[key] = odd

    for entry in read_log(saved(tmp_path, json.dumps(records[0]))):
        one = audited("log.json", 0, entry, Rules())
        assert " raised " not in one.detail
        assert one.outcome is not Outcome.HELD or (entry.trace and not entry.problem)


def streamed(path):
    return list(json_stream.JsonStream(Cursor(path)))


@pytest.fixture
def narrow_window(monkeypatch):
    monkeypatch.setattr(json_stream, "_LEAST_WINDOW", 20)
    monkeypatch.setattr("truegate.sources.cursor._CHUNK", 7)


@seeded
@given(st.lists(OBJECTS, min_size=1, max_size=5), st.sampled_from([None, 0, 2]), st.booleans())
def test_the_stream_reads_what_json_wrote(tmp_path, narrow_window, records, indent, in_ascii):
    each = [json.dumps(one, indent=indent, ensure_ascii=in_ascii) for one in records]
    for text in ("\n".join(each), "".join(each), f"[\n{','.join(each)}]", f"[{', '.join(each)}]"):
        documents = streamed(saved(tmp_path, text))
        assert [(one.value, one.problem) for one in documents] == [(one, "") for one in records]


@seeded
@given(OBJECTS, st.data(), st.sampled_from(['"', "\\", "{", "}", "]", ":", "x", ""]))
def test_a_line_that_json_refuses_is_reported(tmp_path, narrow_window, record, data, stray):
    line = json.dumps({"a": record}, ensure_ascii=False)
    at = data.draw(st.integers(1, len(line) - 1))
    line = line[:at] + stray + line[at + 1 :]

    _, *middle, last = streamed(saved(tmp_path, f'{{"n": 1}}\n{line}\n{{"n": 3}}\n'))

    try:
        expected = json.loads(line)
    except ValueError:
        assert middle[0].problem or middle[1:]
    else:
        assert middle[0].problem or [one.value for one in middle] == [expected]
    assert last.value == {"n": 3}


@seeded
@given(st.lists(st.tuples(st.sampled_from("ab:"), st.sampled_from(['":"', '"\\u003a"', "1"]))))
def test_a_repeated_key_is_noticed_whatever_colons_stand_around_it(pairs):
    text = "{" + ",".join(f'"{key}":{value}' for key, value in pairs) + "}"

    decoded = decode_whole(text)

    last = json.loads(text)
    assert bool(decoded.problem) == any(json.loads(value) != last[key] for key, value in pairs)
    assert decoded.value.items() >= last.items()
