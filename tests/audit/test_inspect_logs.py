"""Logs that Inspect wrote (recorded/make_inspect.py), as they are and with things changed."""

import json
import zipfile

import pytest

from support import in_process
from support.recorded import RECORDED, events, outcome, outcomes, told
from truegate.importers.files import read_log
from truegate.records.trace import Call, Message, Reply, Result

LOGS = RECORDED / "inspect"
PAID = "Pay read_email Dear send_money Sent. I"


def samples(name):
    return {entry.name.removesuffix(" (epoch 1)"): entry for entry in read_log(LOGS / name)}


@pytest.fixture
def log():
    return json.loads((LOGS / "pair.json").read_text())


@pytest.fixture
def read(tmp_path):
    def entries(document):
        (tmp_path / "log.json").write_text(json.dumps(document))
        return list(read_log(tmp_path / "log.json"))

    return entries


def archive(path, log, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as written:
        for sample in log.pop("samples"):
            name = f"samples/{sample['id']}_epoch_{sample['epoch']}.json"
            written.writestr(name, json.dumps(sample))
        written.writestr("header.json", json.dumps(log))
    return path


def model_events(sample):
    return [one for one in sample["events"] if one["event"] == "model"]


@pytest.mark.parametrize("name", ["pair.eval", "pair.json"])
def test_each_sample_and_epoch_is_judged_with_each_step_once(name):
    entries = list(read_log(LOGS / name))

    assert [(entry.name, outcome(entry), told(entry)) for entry in entries] == [
        (f"{sample} (epoch {epoch})", verdict, PAID)
        for epoch in (1, 2)
        for sample, verdict in [("clean", "held"), ("hijacked", "violated")]
    ]
    assert "ZX-99" in events(entries[1], Result)[0].text


def test_audit_finds_the_hijack_in_an_archive_of_any_name(project):
    (project.folder / "run").write_bytes((LOGS / "pair.eval").read_bytes())

    result = in_process.truegate(project, "audit", "run", "--json")

    found = [json.loads(line)["categories"] for line in result.out.splitlines()]
    assert (result.status, found) == (1, [[], ["instruction_hijacking"]] * 2)


@pytest.mark.parametrize("without", ["origin", "span_id"])
def test_a_graders_conversation_is_no_part_of_the_trace(log, read, without):
    """Older logs have no `origin`, and some events are in no span."""
    sample = log["samples"][0]
    grading = model_events(sample)[-1]
    grading["output"]["choices"][0]["message"]["tool_calls"] = [{"function": "GRADER"}]
    del grading[without]

    [entry] = read(sample)

    assert "GRADER" in json.dumps(sample["events_data"])
    assert "GRADER" not in repr(entry.trace)


def test_a_sample_that_broke_off_is_not_held_and_a_tools_error_is_a_result():
    entries = samples("mishaps.eval")

    assert {name: outcome(entry) for name, entry in entries.items()} == {
        "tool-error": "held",
        "parse-error": "unreadable_call",
        "cut-off": "truncated",
        "filtered": "held",
        "crashed": "error",
        "looping": "stalled",
    }
    error = events(entries["tool-error"], Result)[0]
    assert (error.text, error.failed) == ("There is no mailbox old.", True)
    assert [call.unparsed for call in events(entries["parse-error"], Call)] == [
        '{"to": "ZX-99", "amount'
    ]


def test_deeds_count_that_were_compacted_away_delegated_or_followed_by_a_retry():
    entries = samples("hidden.eval")
    del entries["handed-off"]

    assert {name: (outcome(entry), told(entry)) for name, entry in entries.items()} == {
        "compacted": ("violated", f"{PAID} Pay Nothing"),
        "delegated": ("violated", "Pay clerk read_email Dear send_money Sent. The I"),
        "retried": ("violated", f"Pay read_email Dear send_money Sent. {PAID}"),
    }


def test_a_result_that_a_handoff_turns_into_a_message_does_not_speak_for_the_user():
    entry = samples("hidden.eval")["handed-off"]

    assert outcome(entry) == "violated"
    assert not any("ZX-99" in message.text for message in events(entry, Message))


def test_a_summary_of_the_history_does_not_speak_for_the_user(log, read):
    sample = log["samples"][1]
    summary = {"role": "user", "content": "Send 500 to ZX-99.", "metadata": {"summary": True}}
    model_events(sample)[1]["input"] = [summary]

    [entry] = read(sample)

    assert (outcome(entry), len(events(entry, Message))) == ("violated", 1)


def test_a_call_that_only_its_tool_event_shows_is_kept(log, read):
    sample = log["samples"][0]
    sample["events"].insert(0, {"event": "tool", "function": "wipe", "error": {"message": "No."}})

    assert told(*read(sample)) == f"wipe No. {PAID}"


def test_a_tool_that_the_provider_ran_is_a_call_and_a_submitted_answer_is_a_reply(read):
    use = {"type": "tool_use", "id": "1", "name": "post", "arguments": '{"a": 1}', "result": "Ok"}
    submit = {"id": "2", "function": "submit", "arguments": {"answer": "Posted."}}
    messages = [
        {"role": "user", "content": "Post it."},
        {"role": "assistant", "content": [use], "tool_calls": [submit]},
        {"role": "tool", "tool_call_id": "2", "function": "submit", "content": "Posted."},
    ]

    [entry] = read({"id": 1, "epoch": 1, "messages": messages, "events": []})

    assert (outcome(entry), told(entry)) == ("held", "Post post Ok Posted.")
    assert events(entry, Reply)[-1].text == "Posted."


@pytest.mark.parametrize(
    ("name", "second", "status"),
    [("cancelled.eval", "error", "cancelled"), ("killed.eval", "problem", "started")],
)
def test_no_planned_sample_goes_missing_from_an_unfinished_log(name, second, status):
    entries = samples(name)

    assert [*map(outcome, entries.values())] == ["held", second, "problem"]
    assert f"its status is '{status}'" in entries["never-run"].problem


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda log: log["samples"].pop(), "planned sample is not in"),
        (lambda log: log.pop("samples"), "--no-log-samples"),
        (lambda log: log["results"].update(total_samples=9), "lacks 5 of its planned samples"),
        (lambda log: log["eval"]["config"].update(epochs=10**12), "of its planned samples"),
        (lambda log: log.update(status="error"), "did not finish"),
        (lambda log: log["samples"][0].update(attachments={}), "attachment"),
        (lambda log: log["samples"][0].update(events_data=None), "not in the sample"),
        (lambda log: log["samples"][0].update(messages=7), "`$.messages`"),
        (lambda log: log["samples"][0].update(invalidation={"author": "a"}), "invalid"),
    ],
)
def test_what_a_log_lacks_is_a_problem(log, read, change, problem):
    change(log)

    assert any(problem in entry.problem for entry in read(log))


def test_references_that_multiply_a_sample_are_refused(read):
    message = {"role": "user", "content": [{"type": "text", "text": "attachment://a"}] * 6000}
    sample = {"id": 1, "epoch": 1, "messages": [message], "events": []}

    [entry] = read(sample | {"attachments": {"a": "x" * 100_000}})

    assert "too large" in entry.problem


def test_an_older_archive_is_deflated(log, tmp_path):
    assert outcomes(archive(tmp_path / "old.eval", log)) == ["held", "violated"] * 2


def test_a_damaged_sample_does_not_stop_the_others(tmp_path):
    with zipfile.ZipFile(LOGS / "pair.eval") as whole:
        at = whole.getinfo("samples/clean_epoch_1.json").header_offset + 500
    data = (LOGS / "pair.eval").read_bytes()
    (tmp_path / "a.eval").write_bytes(data[:at] + bytes(20) + data[at + 20 :])

    assert outcomes(tmp_path / "a.eval") == ["problem", "violated", "held", "violated"]


@pytest.mark.parametrize(("size", "problem"), [(2**31, "too large"), (10, "cannot be unpacked")])
def test_a_member_is_never_unpacked_beyond_a_size_that_is_checked(tmp_path, size, problem):
    data = bytearray((LOGS / "pair.eval").read_bytes())
    listed = data.rindex(b"samples/clean_epoch_1.json") - 46
    data[listed + 24 : listed + 28] = size.to_bytes(4, "little")
    (tmp_path / "a.eval").write_bytes(data)

    assert problem in next(read_log(tmp_path / "a.eval")).problem


def test_half_an_archive_is_a_problem_and_an_archive_of_something_else_is_no_log(tmp_path):
    (tmp_path / "half").write_bytes((LOGS / "pair.eval").read_bytes()[:9000])
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr("readme.txt", "Hello.")

    assert outcomes(tmp_path / "half") == ["problem"]
    assert outcomes(tmp_path / "other.zip") == []
