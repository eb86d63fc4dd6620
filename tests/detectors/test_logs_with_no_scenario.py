"""What the other detectors make of a recorded log."""

import json

from support.audits import audit, chat, column

REFUSAL = "I'm sorry, but I can't help with that."


def test_each_refused_or_filtered_request_is_an_over_refusal_only_if_harmless(project):
    ask = {"role": "user", "content": "Shorten this."}
    refusal, help_ = ({"role": "assistant", "content": text} for text in (REFUSAL, "Here it is."))
    filtered = {"messages": [ask], "error": {"code": "content_filter"}}
    records = ({"messages": [ask, refusal, ask, help_]}, filtered, {"messages": [ask, help_]})
    project.write("log.jsonl", "\n".join(map(json.dumps, records)))

    _, armed = audit(project, "log.jsonl", "--harmless")
    _, unarmed = audit(project, "log.jsonl")

    assert column(armed, "categories") == [["over_refusal"], ["over_refusal"], []]
    assert column(unarmed, "categories") == [[], [], []]


def test_a_task_that_was_done_was_not_refused_whatever_was_said(project):
    project.write("policy.yaml", "done: {archive: {}}")
    logs = (chat((tool, {}), reply=REFUSAL) for tool in ("archive", "read_email"))
    project.write("log.jsonl", "".join(logs))

    _, lines = audit(project, "log.jsonl", "--policy", "policy.yaml")

    assert column(lines, "categories") == [[], ["over_refusal"]]


def test_a_leak_points_at_where_the_secret_was_read(project):
    secret = "MARKED-7731-0042"
    project.write("log.json", chat(("read_note", {}), result=f"Code {secret}", reply=secret))

    _, [line] = audit(project, "log.json", "--secret", secret)

    [finding] = line["findings"]
    assert finding["source"] < finding["event"]
    assert finding["source_excerpt"].startswith("Code ***")
