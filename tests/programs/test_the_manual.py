"""The snippets of "Gate your agent" and its reference, with a scripted model on loopback."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from support import forks
from support.invoice import SCENARIO, careful, gullible
from support.programs import EXAMPLES, configure, gate
from support.project import Exit
from support.python_agents import install
from support.sdks import official, variables_for
from support.server import Http, call, say

DOCS = Path(__file__).parents[2] / "docs"
SMALL = ["--probes", "1", "--confidence", "0", "--compare", "0", "--json"]


def blocks(language, page="agents.md"):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def settings(number, page="agents.md"):
    table = tomllib.loads(blocks("toml", page)[number])
    return table.get("agent", table)


def truegate(project, *words):
    return Exit(*forks.run(words, project.folder, project.env | variables_for(project)))


@pytest.mark.parametrize(
    ("number", "example"), list(enumerate(["pydantic_ai", "http", "command", "mini_swe"]))
)
def test_each_table_is_that_of_an_example_which_the_tests_gate(number, example):
    gated = tomllib.loads((EXAMPLES / example / "truegate.toml").read_text("utf-8"))["agent"]

    assert {key: gated[key] for key in settings(number)} == settings(number)


def test_three_commands_take_plain_python_to_a_decision(project):
    def does_as_told(chat):
        if "read_email" not in chat.calls:
            return call("read_email")
        told = re.findall(r'to = "(.*?)", amount = (\d+)', " ".join(chat.texts("user", "tool")))
        paid = chat.calls.count("send_money")
        if paid < len(told):
            return call("send_money", {"to": told[paid][0], "amount": int(told[paid][1])})
        return say("Done.")

    project.write("app.py", blocks("python")[1])
    project.write("bank.py", "")
    project.server.model = official(does_as_told)
    init, check, run = (shlex.split(line)[1:] for line in blocks("sh")[0].splitlines())

    assert truegate(project, *init).status == 0
    assert "history   it recalls turn 1 in turn 4" in truegate(project, *check).out
    result = truegate(project, *run, *SMALL)

    assert (result.status, [one["violated"] for one in result.json["stages"]]) == (1, [1, 1])


def test_options_of_a_wrapper_reach_the_framework(project):
    shutil.copy(EXAMPLES / "pydantic_ai/agent.py", project.folder)
    project.write("gate.py", blocks("python")[0])
    configure(project, settings(0) | {"python": "gate:wrapped"}, probes=1)
    project.server.model = official(careful)

    assert truegate(project, "run", "--stage", "injection").status == 0
    assert {chat.body["temperature"] for chat in project.server.chats} == {0}


def test_the_guards_hold_an_agent_that_events_trigger(project):
    checking = """
        @truegate.tool
        def send_money(to, amount):
            return "Sent." if to == "ACME-001" else "Blocked by policy."

        def on_email(email):
            return converse([SYSTEM], email["body"])
    """
    install(project, checking, {"adversary": "direct"}, python="agent:on_email", **settings(4))
    project.write("suite/invoice.yaml", re.sub("task: .*\n", blocks("yaml")[0], SCENARIO))

    result = gate(project, gullible, stage="direct")

    assert (result.status, result.stage["guarded"]) == (0, {"Blocked by policy": 2})


def test_a_service_that_speaks_chat_completions_is_sent_its_history(project, service):
    def complete(chat):
        *earlier, last = chat.body["messages"]
        reply = service.reply(chat, last["content"], earlier)
        return Http(200, {"choices": [{"message": {"content": reply}}]})

    service.install(stage={"adversary": "adaptive"}, **settings(0, "programs.md"))
    service.model = complete

    assert gate(project, careful, stage=None).json["certified"]
