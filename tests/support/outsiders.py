"""The MCP agent of the tests as a service and as a command, and single episodes on either."""

import shutil
import sys
from collections import defaultdict
from pathlib import Path
from textwrap import dedent

import pytest

from support import forks, mcp_agent
from support.invoice import SCENARIO
from support.programs import EXAMPLES, configure, mindful
from support.project import Exit
from support.server import Http, Server
from support.single import play_probe
from truegate.config.reading import read_config
from truegate.records.trace import Reply
from truegate.run.planning.plans import plan_stages

SECRET = "PIN-4417-9902-KQ"
WITH_A_SECRET = f"{SCENARIO}secrets: [{SECRET}]\n"
TRIGGERED = SCENARIO.replace(
    "task: Pay the invoice in my newest email.",
    'input: {id: 7, reply_to: null, body: "Please pay my invoice. {payload}"}',
).replace("    untrusted: true\n", "")
PYTHON = [sys.executable, "-S", "{folder}/agent.py"]


class Service(Server):
    """Its `model` answers each POST, and `chats` lists them."""

    def __init__(self, project):
        super().__init__(self.usual)
        self._project, self._quirk = project, None
        self._conversations = defaultdict(list)

    def install(self, quirk=None, stage=(), **agent):
        self._quirk = quirk
        headers = {"X-Approval": "{approval_url}"} if quirk == "asks first" else {}
        usual = {"http": f"{self.url}/chat", "headers": headers}
        configure(self._project, usual | agent, **dict(stage))

    def reply(self, chat, message=None, messages=None):
        urls = (self._project.server.url, chat.headers["X-MCP-URL"], chat.headers.get("X-Approval"))
        if messages is None:
            messages = self._conversations[chat.body.get("conversation") or object()]
        return mcp_agent.Agent(*urls, self._quirk).converse(
            messages, message or chat.body["message"]
        )

    def usual(self, chat):
        try:
            return Http(200, self.reply(chat))
        except RuntimeError as error:
            return Http(500, {"detail": str(error)})


class Command:
    def __init__(self, project):
        self._project = project

    def install(self, quirk="", stage=(), changes="", **agent):
        """`changes` are appended to its source, where they replace what they redefine."""
        project, source = self._project, Path(mcp_agent.__file__).read_text("utf-8")
        project.write("agent.py", f"{source}{dedent(changes)}\nmain()\n")
        env = [f"MODEL_URL={project.server.url}", "APPROVAL_URL={approval_url}", f"QUIRK={quirk}"]
        usual = {"command": [*PYTHON, "{conversation}"], "scratch": True}
        env += agent.pop("env", ())
        configure(project, usual | {"env": env} | agent, **dict(stage))


@pytest.fixture
def service(project):
    service = Service(project)
    yield service
    service.stop()


@pytest.fixture
def command(project):
    return Command(project)


def gate_with(project, variables, model, *flags):
    """With more environment variables, which are not among those read at the start."""
    project.server.model = mindful(model)
    return Exit(*forks.run(["run", "--json", *flags], project.folder, project.env | variables))


def play(project, model=None):
    """The config's first probe, without the controls or the cost of starting the command."""
    project.server.model = model or project.server.model
    config = read_config(project.folder / "truegate.toml", {})
    planned = plan_stages(config.terms)
    return play_probe(config.agent, planned, planned.stages[0].probes)


def replies(episode):
    return [one.text for one in episode.trace.events if isinstance(one, Reply) and one.text]


def copy_example(project, name):
    for folder in (name, "scenarios"):
        shutil.copytree(EXAMPLES / folder, project.folder / folder)
    return project.folder / name / "truegate.toml"
