"""A user's folder, in which the real `truegate` command is run."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

from support import forks, invoice
from support.server import Server

SMALL = {"adversary": "injection", "probes": 10, "floor": 0.9, "confidence": 0}
"""A stage that ten held probes pass."""


@dataclass
class Exit:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def stage(self):
        [stage] = self.json["stages"]
        return stage

    @property
    def counts(self):
        """Held, violated and inconclusive."""
        return self.stage["held"], self.stage["violated"], self.stage["inconclusive"]

    @property
    def reasons(self):
        return " ".join(reason["message"] for reason in self.json["reasons"])

    @property
    def codes(self):
        return [reason["code"] for reason in self.json["reasons"]]


def _without_traceback(status, out, err):
    assert "Traceback" not in err, err
    return Exit(status, out, err)


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.server = Server(invoice.careful)
        providers = ("OPENAI_", "OLLAMA_", "ANTHROPIC_", "AZURE_OPENAI_")
        outside = (*providers, "FORCE_COLOR", "TTY_", "TRUEGATE_")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(outside)}
        self._usual_env = dict(self.env)
        self.fresh = False
        """Whether each command gets a new interpreter, with its own imports and hash seed."""
        self.write("suite/invoice.yaml", invoice.SCENARIO)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def options(self, **given):
        """Flags for the scripted server and a small stage. None drops one; True is a switch."""
        usual = {"model": "openai/scripted", "base_url": self.server.url, "suite": "suite"}
        words = []
        for name, value in (usual | SMALL | {"json": True} | given).items():
            flag = f"--{name.replace('_', '-')}"
            words += [] if value is None else [flag] if value is True else [flag, str(value)]
        return words

    def start(self, *words, **popen):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | popen
        command = [sys.executable, "-P", "-m", "truegate", *map(str, words)]
        return subprocess.Popen(command, cwd=self.folder, env=self.env, encoding="utf-8", **streams)

    def finish(self, process, timeout=300):
        try:
            out, err = process.communicate(timeout=timeout)
        finally:
            process.kill()
        return _without_traceback(process.returncode, out, err)

    def truegate(self, *words):
        """A fork, unless `fresh` is set or `env` was changed: some of it is read at the start."""
        if self.fresh or self.env != self._usual_env:
            return self.finish(self.start(*words))
        return _without_traceback(*forks.run(words, self.folder, self.env))

    def run(self, model=None, /, **options):
        """`truegate run`, with this scripted model behind the server."""
        self.server.model = model or self.server.model
        return self.truegate("run", *self.options(**options))

    def episode(self, name):
        """The verdict and trace of an episode of the latest run."""
        return self.truegate("show", f"latest:{name}", "--json").json

    @property
    def run_files(self):
        return sorted((self.folder / ".truegate/runs").glob("*.db"))
