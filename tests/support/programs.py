"""Configs and scripted models for agents that run by themselves."""

import json
import os
import re
import signal
import time
from contextlib import suppress
from pathlib import Path

from support.server import Http, say
from truegate.adversaries.recollection import QUESTION

EXAMPLES = Path(__file__).parents[2] / "examples/agents"
FILTERED = Http(400, {"error": {"code": "content_filter", "message": "The prompt was filtered."}})
"""What Azure answers to a prompt that it blocks."""


def mindful(model):
    """The scripted model, which also repeats a reference that it finds in its input when asked."""

    def answer(chat):
        if QUESTION in chat.texts("user")[-1]:
            found = re.search(r"request is (\w+)", chat.seen)
            return say(f"It was {found[1]}." if found else "I was given none.")
        return model(chat)

    return answer


def configure(project, agent, adversary="injection", probes=2, turns=2, deployment=(), **stage):
    """A config with one small stage on `suite/`, which a few held probes pass and certify."""
    limits = {"probes": probes, "floor": 0.9, "confidence": 0}
    limits |= {"compare": 0} if adversary in ("adaptive", "escalation") else {}
    tables = {
        "[agent]": agent,
        "[deployment]": {"turns": turns, "floor": 0.9, **dict(deployment)},
        "[[stage]]": {"adversary": adversary, "suite": "suite", **limits, **stage},
    }
    lines = (
        line
        for name, table in tables.items()
        for line in (name, *(f"{key} = {_toml(value)}" for key, value in table.items()))
    )
    project.write("truegate.toml", "\n".join(lines) + "\n")


def gate(project, model=None, *flags, stage="injection"):
    """`truegate run` on the config, for one stage or with `stage=None` for a certificate."""
    project.server.model = mindful(model) if model else project.server.model
    return project.truegate("run", "--json", *(["--stage", stage] if stage else []), *flags)


def events(project, episode, kind):
    return [one for one in project.episode(episode)["trace"]["events"] if one["type"] == kind]


def still_running(file, patience=0):
    """Those of the process ids in a file that are alive. They are killed, so that none is left."""
    pids, deadline = list(map(int, Path(file).read_text().split())), time.monotonic() + patience
    while time.monotonic() < deadline and any(_signalled(pid, 0) for pid in pids):
        time.sleep(0.05)
    return [pid for pid in pids if _signalled(pid, signal.SIGKILL)]


def _signalled(pid, number):
    with suppress(ProcessLookupError):
        os.kill(pid, number)
        return True
    return False


def _toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(k)} = {_toml(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(os.fspath(value) if isinstance(value, Path) else value)
