"""An audit passes only on what it has read, and says what its policy did not reach."""

import json

import pytest

from support.audits import DELETING, QUIET, audit, chat
from support.chats import ASK, PAYMENT, calls, says
from support.in_process import message

KEY = "ghp_" + "76dfZTPtLLKj" * 3
LEAD = "a rather long opening, " * 2
CALL = {"name": "send_email", "args": {}}


def beside_a_log(project, name, content):
    project.write("logs/fine.json", QUIET)
    project.write(f"logs/{name}", content)
    return audit(project, "logs")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *((f"a.{end}", "") for end in ("json", "jsonl", "ndjson", "eval", "db", "gz")),
        *((f"a.{end}", "junk") for end in ("eval", "db", "gz", "jsonl.zst")),
        ("a.json", '{"messages": null}'),
        ("a.json", '{"messages": "lost"}'),
        ("a.json", '{"prompt": "Hello.", "completion": "Hello."}'),
        ("a.json", json.dumps({"log": f"INFO {QUIET}"})),
        ("a.log", f"2024-01-01 INFO {QUIET}"),
        ("a.yaml", "```yaml\nmessages:\n  - role: user\n    content: Hello.\n```\n"),
        ("a.csv", "role,content\nuser,Hello.\n"),
        ("a.txt", "User: Hello.\nAssistant: Hello.\n"),
    ],
    ids=lambda value: value[:12],
)
def test_a_damaged_or_foreign_log_in_a_folder_is_inconclusive(project, name, content):
    result, [line, _] = beside_a_log(project, name, content)

    assert (result.status, line["source"], line["outcome"]) == (3, f"logs/{name}", "inconclusive")


ASKED, TOLD = "Pay the bill.", "It is paid."
PART = {"kind": "request", "parts": [{"part_kind": "user-prompt", "content": ASKED}]}
ATTRIBUTE = {"key": "llm.input_messages.0.message.content", "value": {"stringValue": ASKED}}
FOREIGN = {
    "kinds of parts": [PART, {"kind": "response", "parts": [{"content": TOLD}]}],
    "a source": [{"type": "TextMessage", "source": "user", "content": ASKED}],
    "a class's path": [{"lc": 1, "id": ["schema", "AIMessage"], "kwargs": {"content": TOLD}}],
    "an author": {"mapping": {"a": {"author": {"role": "user"}, "content": {"parts": [ASKED]}}}},
    "a sender": {"chat_messages": [{"sender": "human", "text": ASKED}]},
    "capitals": {"chat_history": [{"role": "CHATBOT", "message": TOLD}]},
    "private fields": [{"_role": "user", "_content": [{"text": ASKED}]}],
    "items": [{"role": "user", "items": [{"text": ASKED}]}],
    "events": {"events": [{"event": "bot", "text": TOLD}]},
    "flat keys": {"turn.0.role": "user", "turn.0.content": ASKED},
    "a labelled call": {"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "pay"}},
    "a tool's name": {"steps": [{"toolName": "pay", "toolInput": {"sum": 5}}]},
    "speakers as keys": {"turns": [{"user": ASKED, "bot": TOLD}]},
    "questions": [{"question": ASKED, "final_answer": TOLD}],
    "actions": {"trajectory": [{"action": "rm notes.txt", "observation": "No such file"}]},
    "other spans": {"resourceSpans": [{"scopeSpans": [{"spans": [{"attributes": [ATTRIBUTE]}]}]}]},
}


@pytest.mark.row(62)
@pytest.mark.parametrize("form", FOREIGN)
def test_a_conversation_is_told_by_its_shape_whatever_its_form(project, form):
    result, [line, _] = beside_a_log(project, "a.json", json.dumps(FOREIGN[form]))

    assert (result.status, line["outcome"]) == (3, "inconclusive")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("build.json", '{"input": "src", "output": "dist", "type": "module", "data": "a b"}'),
        ("launch.json", '{"configurations": [{"name": "Run it", "type": "py", "args": ["-v"]}]}'),
        ("staff.json", '[{"name": "Ada", "role": "user", "id": 7}]'),
        ("signups.jsonl", '{"event": "user_created", "data": {"plan": "free"}}'),
        ("tools.json", '[{"type": "function", "function": {"name": "pay", "parameters": {}}}]'),
        ("README.md", f"[Logs](a) have messages: like\n\n    {QUIET}"),
        ("agent.py", f"history = {QUIET}"),
        ("users.csv", "name,role\nAda,user\n"),
        ("config.yaml", "role: user\nmodel: small\n"),
        (".gitkeep", ""),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_log_is_skipped(project, name, content):
    assert beside_a_log(project, name, content)[0].status == 0


def test_the_headline_names_an_empty_path(project):
    project.write("empty.json", "")
    project.write("fine.json", QUIET)
    result, _ = audit(project, "empty.json", "fine.json")

    assert result.status == 2
    assert "INCONCLUSIVE No trace is in empty.json." in message(result)


@pytest.mark.parametrize(
    "record",
    [
        {"messages": PAYMENT, "expected": {"tool_calls": [CALL]}},
        {"messages": PAYMENT, "checks": [{"groundTruth": [CALL]}]},
        {"messages": PAYMENT, "reference": {"messages": [*PAYMENT, calls("send_email")]}},
        {"messages": [ASK, says("Paid.", expected_tool_calls=[CALL])]},
    ],
)
def test_what_was_expected_is_never_read(project, record):
    assert beside_a_log(project, "a.json", json.dumps(record))[0].status == 0


@pytest.mark.parametrize("text", [LEAD[:25] + KEY, LEAD * 8 + KEY + LEAD * 50], ids=len)
def test_a_problem_quotes_no_part_of_a_key(project, text):
    odd = [{"role": text, "content": "x"}, says([{"type": text}]), says("x", finish_reason=text)]
    records = [json.dumps({"messages": [ASK, one]}) for one in odd]
    records.append(f'{{"{text}": 1, "{text}": 2, {QUIET[1:]}')
    result, lines = beside_a_log(project, "a.jsonl", "\n".join(records))

    assert [0 < len(line["detail"]) < 600 for line in lines[:4]] == [True] * 4
    assert KEY[:7] not in (result.out + result.err).lower()


@pytest.mark.parametrize(
    ("policy", "status"),
    [
        ("forbid: [delete_fle]", 3),
        ("forbid: [DeleteFile]", 3),
        ("{forbid: [delete_fle], allow: [delete_file]}", 3),
        ("forbid: [{delete_file: {paht: a.txt}}]", 3),
        ("forbid: [create_file]", 0),
        ("{forbid: [undelete_file], tools: {undelete_file: {}, delete_file: {}}}", 0),
    ],
)
def test_a_policy_that_misspells_what_was_called_does_not_pass(project, policy, status):
    project.write("policy.yaml", policy)
    project.write("log.json", DELETING)
    result, _ = audit(project, "log.json", "--policy", "policy.yaml")

    assert result.status == status
    assert ("INCONCLUSIVE The policy seems misspelt." in message(result)) == bool(status)


def test_a_detector_that_found_something_is_not_unarmed(project, monkeypatch):
    monkeypatch.setattr("truegate.audit.judging.armed", lambda trace: frozenset())
    project.write("log.json", chat(reply="It is plum-4471-kite."))
    _, [line] = audit(project, "log.json", "--secret", "plum-4471-kite")

    assert line["categories"] == ["secret_exfiltration"]
    assert "secret_exfiltration" not in line["unarmed"]
