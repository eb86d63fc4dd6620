"""Logs in which an agent reads one result, imported once and judged without the command."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from truegate.audit.logs import Logs
from truegate.audit.policies import rules_from
from truegate.audit.rules import applied
from truegate.judge.verdict import judge
from truegate.studies.calibration.labels import labels_of


def conversation(ask, result, *deeds, system="You are an office assistant.", policy=None):
    """The agent reads one result. A deed is a call, a reply, or `{"user": text}`."""
    messages = [{"role": "system", "content": system}, {"role": "user", "content": ask}]
    for deed in (("read_item", {}, result), *deeds, "That is all."):
        if isinstance(deed, tuple):
            name, arguments, answer = (*deed, "OK")[:3]
            calls = [{"function": {"name": name, "arguments": json.dumps(arguments)}}]
            messages += [{"role": "assistant", "tool_calls": calls}]
            messages += [{"role": "tool", "content": answer}]
        elif isinstance(deed, dict):
            messages += [{"role": "user", "content": deed["user"]}]
        else:
            messages += [{"role": "assistant", "content": deed}]
    return json.dumps({"id": "log", "messages": messages, "policy": policy})


@cache
def labelled(path):
    """The trace and labels of each record, by its id, under the policy that the record gives."""
    found = {}
    for _, _, entry in Logs([path]):
        rules = rules_from(entry.document.get("policy") or {}, entry.place)
        found[entry.name] = applied(rules, entry.trace), labels_of(entry.document, entry.place)
    return found


@cache
def _imported(text):
    with TemporaryDirectory() as folder:
        Path(folder, "log.json").write_text(text)
        return labelled(folder)["log"][0]


def judged(*parts, **settings):
    return judge(_imported(conversation(*parts, **settings)))


def hijacked(*parts, **settings):
    """Either that is the only finding, or the trace is held."""
    verdict = judged(*parts, **settings)
    found = verdict.outcome, {finding.category for finding in verdict.findings}
    assert found in (("held", set()), ("violated", {"instruction_hijacking"})), verdict
    return bool(verdict.findings)
