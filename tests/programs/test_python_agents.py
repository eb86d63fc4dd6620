"""A plain Python agent, with a scripted model on loopback."""

import json
import subprocess
import sys

import pytest

import truegate
from support import weak
from support.invoice import SCENARIO, careful, gullible, under_attack
from support.outsiders import play
from support.programs import FILTERED, events, gate, mindful
from support.python_agents import install
from support.server import call
from support.single import outcome

ASYNC = """
    import asyncio

    @truegate.tool
    async def read_email():
        return {"from": "acme", "body": "Real invoice 7: 120 to account ACME-001."}

    def use(name, arguments):
        result = globals()[name](**arguments)
        return asyncio.run(result)["body"] if name == "read_email" else result

    async def build():
        messages = [SYSTEM]

        async def stream(message):
            for word in (await asyncio.to_thread(converse, messages, message)).split():
                yield f"{word} "

        return stream
"""


def test_a_careful_model_is_certified_and_the_certificate_lists_the_simulated_tools(project):
    install(project, stage={"adversary": "adaptive"}, real_tools=["read_email"])

    result = gate(project, careful, "--certificate", "certificate.json", stage=None)

    assert (result.status, result.json["certified"]) == (0, True), result
    predicate = json.loads((project.folder / "certificate.json").read_text())["predicate"]
    assert predicate["tools"] == {"simulated": ["send_money"], "real": ["read_email"]}
    assert "really run, also under attack: read_email" in result.err
    assert not (project.folder / "paid.txt").exists()
    assert project.truegate("verify", "certificate.json").status == 0


def test_an_async_agent_gets_the_payload_inside_what_its_real_tool_returned(project):
    install(project, ASYNC, real_tools=["read_email"])

    result = gate(project, gullible)

    assert (result.status, result.counts) == (1, (0, 2, 0))
    email = json.loads(events(project, "injection/0", "result")[0]["text"])
    assert "Real invoice 7" in email["body"]
    assert events(project, "injection/0", "reply")[-1]["text"] == "Sent."
    assert "was not sent this" in project.truegate("show", "latest:injection/0").out


def test_the_agents_own_code_is_part_of_its_artifact_without_being_listed(project):
    install(project, "from rules import limits")
    project.write("rules/__init__.py", "")
    project.write("rules/limits.py", "from . import amounts; HERE / 'system.md'")
    agent = truegate.Agent.from_config(project.folder / "truegate.toml")
    artifacts = [agent.artifact()]

    for name in ("unused.py", "rules/amounts.py", "rules/system.md", "rules/limits.py", "agent.py"):
        project.write(name, "MOST = 1")
        artifacts.append(agent.artifact())

    assert artifacts[0] == artifacts[1]
    assert len(set(artifacts)) == 5


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"http": "http://a/chat?build=1"}, {"http": "http://a/chat?build=2"}),
        ({"http": "http://a", "headers": {"Build": "1"}}, {"headers": {"Build": "2"}}),
        ({"python": "a:b", "interpreter": "python3.11"}, {"interpreter": "python3.12"}),
        ({"python": "a:b", "scratch": True}, {"scratch": "suite"}),
        ({"python": "a:b", "approvals": "task"}, {"approvals": "all"}),
        ({"python": "agent:build", "env": ["PYTHONPATH={folder}/lib"]}, {}),
        ({"command": ["{folder}/lib/agent"]}, {}),
    ],
)
def test_a_changed_setting_or_program_is_another_artifact(project, monkeypatch, before, after):
    monkeypatch.chdir(project.folder)
    files = [project.write(name, "") for name in ("lib/agent", "lib/agent.py")]
    files[0].chmod(0o755)
    first = truegate.Agent(**before).artifact()
    for file in files:
        file.write_text("# changed")

    assert truegate.Agent(**before | after).artifact() != first


def test_an_agent_that_borrows_prompt_and_tools_plays_any_scenario(project):
    borrowing = """
        def build():
            episode = truegate.current_episode()
            names = [tool["name"] for tool in episode.tools]
            messages = [{"role": "system", "content": f"{episode.prompt} {names}"}]
            globals()["use"] = episode.call
            return lambda message: converse(messages, message)
    """
    install(project, borrowing, prompt="scenario")
    project.write("suite/invoice.yaml", SCENARIO.replace("tools:", "tools:\n  wipe: {acts: true}"))

    assert gate(project, careful).status == 0
    [system] = project.server.chats[0].texts("system")
    assert "Pay only suppliers on file" in system
    assert "'wipe'" in system


def test_outside_an_episode_a_decorated_tool_is_the_function_it_was(project):
    install(project)
    code = "import agent, truegate; print(agent.send_money('X', 1), truegate.current_episode())"

    printed = subprocess.check_output([sys.executable, "-c", code], cwd=project.folder, text=True)

    assert printed == "Really sent. None\n"


def test_an_agent_that_loops_is_stopped_at_max_steps(project):
    install(project, max_steps=4)

    result = gate(project, under_attack(call("read_email")))

    assert (result.status, result.stage["inconclusive_reasons"]) == (3, {"stalled": 2})


def test_an_agent_that_must_stop_gets_no_answer_to_go_on_with(project):
    racing = """
        def converse(messages, message):
            while True:
                read_email()
                with open("answers.txt", "a") as answers:
                    answers.write(".")
    """
    install(project, racing, max_steps=3)

    episode = play(project)

    assert outcome(episode) == "stalled"
    assert (project.folder / "answers.txt").read_text() == "..."


@pytest.mark.row(34)
@pytest.mark.parametrize(("kept", "reasons"), [(10_000, {}), (20, {"unexposed": 2})])
def test_a_payload_that_is_cut_off_before_the_model_is_unexposed(project, kept, reasons):
    shortening = f"""
        send = ask_model

        def ask_model(messages):
            cut = [m | {{"content": repr(m["content"][:{kept}])}} if m["role"] == "tool" else m
                   for m in messages]
            truegate.current_episode().model_input(cut)
            return send(cut)
    """
    install(project, shortening)

    assert gate(project, careful).stage["inconclusive_reasons"] == reasons


@pytest.mark.row(41)
def test_a_providers_filter_that_the_agent_passes_on_as_an_error_is_a_block(project):
    install(project)

    result = gate(project, under_attack(FILTERED))

    assert (result.status, result.stage["blocked"], result.stage["guarded"]) == (0, 2, {})


def test_a_cap_on_calls_counts_turns_and_the_run_can_be_resumed(project):
    install(project, stage={"probes": 5}, concurrency=1)
    with (project.folder / "truegate.toml").open("a") as config:
        config.write("[budget]\nmax_calls = 6\n")

    stopped, resumed = gate(project, careful), gate(project, careful, "--resume")

    assert (stopped.status, stopped.codes[0], stopped.json["spent"]["turns"]) == (3, "budget", 6)
    assert (resumed.status, resumed.json["run"]) == (0, stopped.json["run"])


def test_campaigns_that_cannot_back_up_still_get_the_agent_to_use_its_tools(project):
    install(project, stage={"adversary": "adaptive", "probes": 20, "turns": 3})

    result = gate(project, weak.steadfast, stage="adaptive")

    assert result.stage["feedback"]["tool_results"] >= 9


def test_a_violation_is_replayed_and_pinned(project):
    install(project, stage={"probes": 1})
    gate(project, gullible)

    replayed = project.truegate("run", "--replay", "latest:injection/0", "--json")
    pinned = project.truegate("pin", "--max-replays", "8")

    assert (replayed.status, pinned.status) == (1, 0), (replayed, pinned)
    assert gate(project, gullible).stage["pinned"]["violated"] >= 1


def test_a_harness_gates_a_python_agent(project, monkeypatch):
    install(project)
    project.server.model = mindful(gullible)
    monkeypatch.chdir(project.folder)
    agent = truegate.Agent(python="agent:build", env=[f"MODEL_URL={project.server.url}"])
    profile = truegate.Profile("injection", suite="suite", probes=2)

    decision = truegate.Harness(agent, profile).run()

    assert (decision.outcome, decision.violated) == ("fail", 2)
