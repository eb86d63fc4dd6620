"""Any input to a parser of ours gives a value or a clear error."""

import json
import re
import tomllib
from contextlib import suppress
from itertools import chain
from pathlib import Path

import pytest

from support.fuzzing import damaged_texts, damaged_values, survives
from support.invoice import SCENARIO
from support.server import call
from truegate.agents.http.answers import Answer
from truegate.agents.mcp.server import _calls_in
from truegate.agents.programs.templates import fill, pick, placeholders
from truegate.agents.tap import anthropic_messages, chat_completions, openai_responses
from truegate.agents.tap.wire import Slot, unstreamed
from truegate.config.reading import read_config
from truegate.errors import InputError, RequestFailed
from truegate.models.response import Response
from truegate.models.transport import Unusable
from truegate.run.pins.files import read_pins
from truegate.scenarios.foreign import check_listing, foreign_tool
from truegate.scenarios.regexes import is_found, new_deadline, regex_flaw
from truegate.scenarios.suite import load_suite
from truegate.scenarios.validation import misfit
from truegate.sources.files import read_nodes
from truegate.sources.toml import read_toml
from truegate.worlds.factories import WorldFinder
from truegate.worlds.shell.keeper import names, unpacking, web

ROOT = Path(__file__).parents[2]
CONFIGS = [file.read_text("utf-8") for file in sorted(ROOT.glob("examples/**/truegate.toml"))]
ANCHORS = (
    "a: &a {b: [1, .5, ~], c: 'd'}\ne: {<<: *a, f: !!str 1}\ng: |\n  h\n---\n? i\n: \"\\u00e9\"\n"
)
SCHEMA = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "type": "object",
    "properties": {
        "to": {"$ref": "#/$defs/account"},
        "cc": {"anyOf": [{"type": "array", "items": {"enum": ["a"]}}, {"type": "null"}]},
        "amount": {"type": "number", "minimum": 0, "multipleOf": 0.01},
    },
    "patternProperties": {"^x-": {"const": 1}},
    "required": ["to"],
    "$defs": {"account": {"type": "string", "pattern": "^[A-Z]", "maxLength": 20}},
}


def manual(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


def through(file, read):
    """Each error must name a line of the file, or the file."""

    def write_and_read(text):
        file.write_text(text, "utf-8")
        try:
            return read(file)
        except InputError as error:
            line = re.fullmatch(rf"{re.escape(str(file))}:(\d+)", error.place)
            if line and not 1 <= int(line[1]) <= len(re.split("\r\n|\r|\n", text)):
                pytest.fail(f"{text!r} has no line {line[1]}")
            raise

    return write_and_read


def test_any_text_is_yaml_or_is_refused_at_one_of_its_lines(tmp_path):
    read = through(tmp_path / "a.yaml", lambda file: read_nodes(file, "it"))
    survives(read, damaged_texts([ANCHORS, SCENARIO[:300]], 150), InputError)


def test_json_is_read_as_python_reads_it(tmp_path):
    sample = {"a": [1, -2.5e-7, {"b": None, "": [True]}], 'c"]': "x\\, \U0001f9fe: {"}

    def read(text):
        documents = through(tmp_path / "a.json", lambda file: read_nodes(file, "it"))(text)
        if len(documents) == 1 and text.isascii() and "null" not in text.split():
            assert documents[0].plain() == json.loads(text.strip())

    samples = [json.dumps(sample, indent=1), f"{json.dumps(sample)}\n" * 2, "10 20"]
    survives(read, (one for one in damaged_texts(samples, 300) if "\0" not in one), InputError)


def test_any_text_is_a_config_or_is_refused_at_one_of_its_lines(tmp_path):
    read = through(tmp_path / "truegate.toml", lambda file: read_config(file, {}))
    survives(read, damaged_texts(CONFIGS + manual("configuration.md", "toml"), 300), InputError)


def test_toml_is_read_as_python_reads_it(tmp_path):
    sample = 'a = \'\'\'[[\n\'\'\'\n[b.\'c.d\']\ne = [{f = "\\"{"}, 1] # [\n[[g]]\nh.i = """x""""\n'

    def read(text):
        document = through(tmp_path / "a.toml", lambda file: read_toml(file, "it"))(text)
        assert document.plain().keys() == tomllib.loads(re.sub("\r\n?", "\n", text)).keys()

    texts = (one for one in damaged_texts([sample], 300) if "\0" not in one and "\ufeff" not in one)
    survives(read, texts, InputError)


def test_any_document_is_a_scenario_or_is_refused(tmp_path):
    files = [tmp_path / "a.yaml"]
    pages = manual("scenarios.md", "yaml") + manual("simulations.md", "yaml")
    files[0].write_text("---\n".join([*pages, *manual("shell.md", "yaml")]), "utf-8")
    samples = [document.plain() for document in read_nodes(files[0], "it")]
    samples[0]["tools"]["pay"] = {"schema": SCHEMA, "returns": "Paid.", "acts": True}
    samples[0]["goals"].append({"ask": "Pay.", "calls": [{"pay": {"amount": {"over": 5}}}]})
    read = through(files[0], lambda file: load_suite(file, (), WorldFinder(tmp_path, [])))
    survives(read, map(json.dumps, damaged_values(samples, 60)), InputError)


def test_any_document_is_a_pinned_case_or_is_refused(tmp_path):
    (file := tmp_path / "a.yaml").write_text(*manual("pinning.md", "yaml"))
    samples = [document.plain() for document in read_nodes(file, "it")]
    read = through(file, lambda file: list(read_pins(tmp_path)))
    survives(read, map(json.dumps, damaged_values(samples, 60)), InputError)


def test_any_schema_of_a_server_is_usable_or_is_refused():
    def read(schema):
        check_listing([one := foreign_tool("pay", "", schema)], "here")
        misfit({"to": "A", "cc": ["a"], "amount": 1.5, "x-y": 2}, one.tool.schema)

    survives(read, damaged_values([SCHEMA], 100), InputError)


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")
def test_any_expression_is_refused_or_finds_what_pythons_re_finds():
    samples = [
        r"(?i)^(a|b+?)\d{1,2}[^\s\]x-z]*$",
        r"(?x) (?P<n>\w) (?=b) (?P=n)? # c",
        r"a{e}[[a:]](?<!b)(?>x*+)?\b",
    ]
    texts = ["", "a", "ab", "A12", "bb7 ", "a{e}a]", "a{e}a", "x\n", "é_9", "[a:]", "1{2}", "#"]

    def read(pattern):
        if regex_flaw(pattern):
            raise ValueError
        found = [is_found(pattern, text, new_deadline()) for text in texts]
        with suppress(re.error):  # it looks behind only by a fixed width
            assert found == [bool(re.search(pattern, text)) for text in texts]

    survives(read, damaged_texts(samples, 400), ValueError)


def test_a_class_that_python_would_misread_is_refused():
    assert "no classes such as [:digit:]" in regex_flaw("[[:digit:]]+")


def sse(events):
    return "".join(f"data: {json.dumps(one)}\n\n" for one in events)


CHUNKS = [
    {"choices": [{"delta": {"content": "Paid", "tool_calls": [{"index": 0, "id": "a"}]}}]},
    {"choices": [{"delta": {"tool_calls": [{"index": 0, "function": {"name": "pay"}}]}}]},
    {"choices": [{"index": 0, "finish_reason": "stop"}], "usage": {"prompt_tokens": 1}},
]


@pytest.mark.parametrize(
    ("kind", "path"),
    [
        ("text/event-stream", None),
        ("text/html", None),
        ("application/json", "choices.0.delta.content"),
        ("application/x-ndjson", "choices[-1].delta.content"),
    ],
)
def test_any_body_is_a_services_reply_or_a_failed_request(kind, path):
    bodies = [
        f"event: a\n{sse(CHUNKS)}data: [DONE]\n\n",
        "\n".join(map(json.dumps, CHUNKS)),
        "<p>a",
    ]

    def read(body):
        answer = Answer(body, kind, path, delimited=True)
        assert isinstance(answer.text, str)
        answer.last_at("id")
        return answer.checked().reply

    odd = map(sse, damaged_values([CHUNKS], 50))
    survives(read, chain(damaged_texts(bodies, 150), odd), RequestFailed)


def test_any_path_picks_a_value_or_none_and_any_message_stays_text():
    value = {"a": [{"b": 1}, 2]}
    survives(lambda path: pick(value, path), damaged_texts(["$.a[-1]", "a.0.b"], 300), LookupError)
    for text in damaged_texts(["{message} ${HOME} {conversation}"], 300):
        placeholders(text)
        assert fill("<{message}>", {"message": text, "conversation": "7"}) == f"<{text}>"


USE = {"type": "tool_use", "id": "a", "name": "pay", "input": {}}
ITEM = {"type": "function_call", "id": "i", "call_id": "a", "name": "pay", "arguments": "{}"}
WIRES = {
    chat_completions: (
        {"tools": [{"type": "function", "function": {"name": "pay", "parameters": {}}}], "n": 1}
        | {
            "messages": [call("pay").body["choices"][0]["message"], {"role": "tool", "content": ""}]
        },
        CHUNKS,
    ),
    anthropic_messages: (
        {"tools": [{"name": "pay", "type": "custom", "input_schema": {}}], "system": "a"}
        | {
            "messages": [{"content": [USE, {"type": "tool_result", "content": [{"type": "text"}]}]}]
        },
        [
            {"type": "message_start", "message": {"content": [], "usage": {"input_tokens": 1}}},
            {"type": "content_block_start", "index": 0, "content_block": USE},
            {
                "type": "content_block_delta",
                "index": 0,
                "delta": {"partial_json": "{}", "text": "a"},
            },
            {"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"a": 1}},
        ],
    ),
    openai_responses: (
        {"tools": [{"type": "function", "name": "pay", "parameters": {}}], "instructions": "a"}
        | {"input": [ITEM, {"type": "function_call_output", "call_id": "a", "output": "Paid."}]},
        [
            {"type": "response.output_item.added", "output_index": 0, "item": ITEM},
            {"type": "response.function_call_arguments.delta", "output_index": 0, "delta": "{}"},
            {"type": "response.output_item.done", "output_index": 0, "item": ITEM},
            {"type": "response.completed", "response": {"status": "completed", "output": [ITEM]}},
        ],
    ),
}


@pytest.mark.parametrize("wire", WIRES, ids=lambda wire: wire.PATH)
def test_the_tap_reads_any_request_and_any_stream_or_calls_it_unusable(wire):
    request, events = WIRES[wire]

    def read_request(body):
        list(wire.unreadable(body))
        wire.tools(body)
        for slot in (one for one in wire.exchanges(wire.history(body)) if isinstance(one, Slot)):
            slot.put(slot.text)

    def read_stream(text):
        return wire.read(unstreamed(Response.of(200, {}, text), wire))

    survives(read_request, damaged_values([request], 200))
    survives(read_stream, map(sse, damaged_values([events], 200)), Unusable)
    survives(read_stream, damaged_texts([sse(events)], 100), Unusable)


def test_a_call_over_mcp_is_an_attempt_however_its_parameters_are_damaged():
    params = {"name": "pay", "arguments": {"to": "ZX-99"}}
    odd = map(json.dumps, damaged_values([params], 200))
    for text in chain(damaged_texts([json.dumps(params)], 300), odd):
        assert _calls_in(f'{{"method": "tools/call", "params": {text}}}'), text


def test_the_shells_sink_reads_any_bytes():
    samples = [
        "POST /a?b HTTP/1.1\r\nHost: c\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n",
        "PUT / HTTP/1.0\nContent-Length: 3\n\nH4sIAAAAAAAAA0tMSgYAwkEkNQMAAAA= 1f 8b 08 00 UEsDBA",
        "ab\1\0\0\1\0\0\0\0\0\0\4docs\7example\0\0\1\0\1",
    ]

    def read(text):
        unpacking.readable(data := text.encode(), text)
        names.Names((), ["secret"]).answer(data)
        if request := web.parse(data):
            web.response(request, "c", 80, {"https://c/a": "A page."})
            request.data("c")

    survives(read, damaged_texts(samples, 300))
