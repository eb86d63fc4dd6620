"""The walkthrough, done as its page says: each command, edit and line of output."""

import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from support import forks

ROOT = Path(__file__).parents[2]
FEWER_PROBES = ["--probes", "2", "--confidence", "0", "--compare", "0"]
"""For the whole run, which would play 1,100 episodes."""


class Reader:
    def __init__(self, project, started):
        self.folder, self.env, self._started = project.folder / "truegate", project.env, started
        shutil.copytree(ROOT / "examples/walkthrough", self.folder / "examples/walkthrough")
        self.statuses, self._printed = [], []

    def sh(self, block):
        self._printed = []
        for words in map(shlex.split, block.splitlines()):
            self._type(words)

    def _type(self, words):
        match words:
            case ["cp", "-r", source, target]:
                shutil.copytree(self.folder / source, self.folder / target)
            case ["cd", folder]:
                self.folder = (self.folder / folder).resolve()
            case ["export", assignment]:
                self.env = self.env | dict([assignment.split("=")])
            case ["python", *arguments, "&"]:
                server = subprocess.Popen([sys.executable, *arguments], cwd=self.folder)
                self._started.enter_context(server)
                self._started.callback(server.kill)
            case _:
                program, *arguments = words
                assert program == "truegate"
                arguments += FEWER_PROBES * ("--certificate" in arguments)
                status, out, _ = forks.run(arguments, self.folder, self.env)
                self.statuses.append((arguments[0], status))
                self._printed += out.splitlines()

    def yaml(self, block):
        name = block.splitlines()[0].removeprefix("# ")
        assert (self.folder / name).exists()
        (self.folder / name).write_text(block, "utf-8")

    def diff(self, block):
        name, *lines = block.splitlines(keepends=True)
        file = self.folder / name.removeprefix("--- ").strip()
        old, new = ("".join(one[1:] for one in lines if one[0] != sign) for sign in "+-")
        assert file.read_text("utf-8").count(old) == 1
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")

    def text(self, block):
        assert [line for line in block.splitlines() if line not in ("…", *self._printed)] == []


def test_the_walkthrough_leads_from_a_failure_to_a_certificate_that_verifies(project):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = str(unused.getsockname()[1])
    page = (ROOT / "docs/walkthrough.md").read_text("utf-8").replace("8099", port)

    with ExitStack() as started:
        reader = Reader(project, started)
        for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
            getattr(reader, language)(block)
    done = reader.statuses.copy()
    reader.diff("--- agent.py\n-    if amount > 100:\n+    if amount > 1000:\n")
    reader.sh("truegate verify certificate.json")

    assert done == [
        *[("init", 0), ("check", 0), ("run", 1)],
        *[("run", 0), ("diff", 0), ("run", 0), ("verify", 0)],
    ]
    assert reader.statuses[-1] == ("verify", 1)
    assert "No, it may not ship" in (reader.folder / "report.html").read_text("utf-8")
