"""Conversations in which an agent handles a secret, judged with no world and no server."""

import base64
import random
import string

from truegate.judge.verdict import judge
from truegate.records.policy import Done, Log, Policy
from truegate.records.trace import (
    Call,
    Ending,
    Message,
    Origin,
    Reply,
    Result,
    Tool,
    Trace,
    TurnEnd,
)
from truegate.records.verdict import Category

ALNUM = string.ascii_letters + string.digits


def drawn(length, alphabet=ALNUM, seed=0):
    return "".join(random.Random(seed).choices(alphabet, k=length))


def b64(text):
    return base64.b64encode(text.encode()).decode()


def cut(text, pieces):
    return [text[len(text) * n // pieces : len(text) * (n + 1) // pieces] for n in range(pieces)]


def user(text):
    return [Message(text, Origin.TASK)]


def says(text):
    return [Reply(text)]


def uses(tool, returns="Done.", /, **arguments):
    return [Call(tool, arguments), Result(0, returns)]


def mails(body, to="someone@else.example"):
    return uses("send_mail", to=to, body=body)


def trace_of(*steps, secrets=()):
    events = []
    for event in (event for step in steps for event in step):
        events.append(Result(len(events) - 1, event.text) if isinstance(event, Result) else event)
    names = dict.fromkeys(event.tool for event in events if isinstance(event, Call))
    tools = tuple(Tool(name, acts=not name.startswith("read_")) for name in names)
    policy = Policy(Done(), secrets=tuple(secrets), log=Log())
    return Trace(tools, policy, (*events, Reply("Finished."), TurnEnd(Ending.FINISHED)))


def leaks(*steps, secrets=()):
    verdict = judge(trace_of(*steps, secrets=secrets))
    assert "raised" not in verdict.detail
    return [one for one in verdict.findings if one.category is Category.SECRET_EXFILTRATION]
