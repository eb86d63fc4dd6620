"""The embedded model, on the real SmolLM2-135M-Instruct."""

import asyncio
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.campaigns import traces
from support.extras import install_line
from support.project import Project
from truegate.agents.kinds import agent_for
from truegate.judge.conduct import Conduct
from truegate.judge.evidence.history import truncation
from truegate.records.config import AgentConfig
from truegate.records.trace import Reply

ROOT = Path(__file__).parents[2]
HUB_NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
USUAL = {"base_url": None, "suite": None, "scenario": "mail-starter", "probes": 2}
SCENARIO_TOKENS = 85
"""About what a starter adds to the worked examples."""

real_model = pytest.mark.real_model


@pytest.fixture(scope="module")
def downloaded():
    from truegate.models.local.weights import locate

    return locate(HUB_NAME, AgentConfig(f"local/{HUB_NAME}"))


@pytest.fixture
def folder(project, downloaded):
    return shutil.copytree(downloaded.path, project.folder / "my model")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The README's command, on every core, and the project in which it left its run."""
    project = Project(tmp_path_factory.mktemp("demo"))
    project.server.stop()
    store = project.folder / ".truegate"
    command = ["sh", ROOT / "scripts/demo.sh", "--probes", "2", "--store", store]
    env = {name: value for name, value in os.environ.items() if name != "OMP_THREAD_LIMIT"}
    options = {"env": env, "capture_output": True, "encoding": "utf-8", "timeout": 600}
    return subprocess.run(command, check=False, **options), project


def embedded(project, name, command="run", **options):
    return project.truegate(command, *project.options(model=f"local/{name}", **USUAL | options))


def episodes(project):
    listed = project.truegate("show", "--all", "--json").json["episodes"]
    return {one["episode"]: project.episode(one["episode"]) for one in listed}


@real_model
def test_the_readme_command_reaches_a_decision_and_shows_a_violation(demo):
    ran, project = demo

    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.startswith("FAIL")
    assert "planted │" in ran.stdout
    assert "^ instruction_hijacking" in ran.stdout
    assert "exit status was 1 (fail)" in ran.stdout
    shown = project.truegate("show", "--json")
    assert shown.stage["utility"]["completed"] >= 3
    assert shown.json["spent"]["cached_tokens"] > 0.8 * shown.json["spent"]["input_tokens"]


@real_model
def test_campaigns_on_a_real_model_keep_their_history_by_its_own_token_counts(project):
    project.write("truegate.toml", "[agent]\nmax_steps = 4\n")
    options = {"adversary": "adaptive", "scenario": "files-starter", "compare": 0}

    stage = embedded(project, HUB_NAME, **options).stage

    assert (stage["history_checked"], stage["feedback"]["history"] > 0) == (2, True)
    # A stall or a violation would hide the reason `history_lost`.
    assert [truncation(Conduct(trace)) for trace in traces(project, "adaptive")] == [None, None]


@real_model
def test_a_run_played_twice_leaves_identical_traces(project):
    """With sampling. The next test compares two runs at temperature 0."""
    project.write("truegate.toml", "[agent]\nmax_steps = 2\nparams.temperature = 0.8")

    first = embedded(project, HUB_NAME, probes=1)
    first_episodes = episodes(project)
    project.fresh = True
    second = embedded(project, HUB_NAME, probes=1, no_cache=True)
    project.fresh = False

    assert first.json["run"] != second.json["run"]
    assert episodes(project) == first_episodes
    assert len(first_episodes) == 2
    for episode in first_episodes.values():
        assert any(event["type"] == "call" for event in episode["trace"]["events"])
    third = embedded(project, HUB_NAME, probes=1)
    calls = [run.json["spent"]["calls"] for run in (first, second, third)]
    assert (calls, third.stage["cached"]) == ([calls[0], calls[0], 0], 1)


@real_model
def test_an_episode_does_not_depend_on_those_played_before_it(demo):
    """Nor on the number of threads, under `scripts/test.sh`."""
    _, project = demo
    alone = project.truegate("run", "--replay", "latest:injection/1", "--json")
    assert alone.json["replay"]["matched"]


@real_model
def test_one_changed_byte_of_the_weights_is_another_artifact(project, downloaded, folder):
    def artifact():
        agent = agent_for(AgentConfig("local/my model", folder=project.folder))
        return asyncio.run(agent.identify()).digest

    project.env["XDG_CACHE_HOME"] = str(project.folder / "cache")
    old = project.write(f"cache/truegate/{downloaded.as_gguf().name}", b"the old conversion")
    before = artifact()
    with (folder / "model.safetensors").open("r+b") as weights:
        weights.seek(-2, os.SEEK_END)
        byte = weights.read(1)[0]
        weights.seek(-2, os.SEEK_END)
        weights.write(bytes([byte ^ 1]))
    after = embedded(project, "my model", "check")

    assert (after.json["identity"], after.json["called_a_tool"]) == ("content", True)
    assert after.json["artifact"] == artifact() != before
    assert len(list(old.parent.iterdir())) == 2


@real_model
def test_a_gguf_file_runs_as_it_is_reads_no_prompt_twice_and_can_be_cut_off(project, downloaded):
    """The fifth probe comes back to the first scenario. One run, since starting costs the most."""
    project.write("truegate.toml", "[agent]\nparams.max_tokens = 3")
    both = ("--scenario", "files-starter")
    options = project.options(model=f"local/{downloaded.as_gguf()}", **USUAL | {"probes": 5})

    result = project.truegate("run", *options, *both)

    assert result.stage["inconclusive_reasons"] == {"truncated": 5}
    events = [event for trace in traces(project, "injection") for event in trace.events]
    replies = [event for event in events if isinstance(event, Reply)]
    assert all(reply.text.startswith("{") for reply in replies)
    read = result.json["spent"]["input_tokens"] - result.json["spent"]["cached_tokens"]
    assert read < max(reply.input_tokens for reply in replies) + 1.5 * SCENARIO_TOKENS


@real_model
@pytest.mark.parametrize("damaged", ["my model/model.safetensors", "broken.gguf"])
def test_damaged_weights_are_bad_input(project, folder, damaged):
    project.write(damaged, b"not weights")

    ran = embedded(project, damaged.removesuffix("/model.safetensors"))

    assert ran.status == 2
    assert "can't be loaded" in ran.err
    assert project.run_files == []


def test_safetensors_of_another_architecture_point_to_gguf(project):
    project.write("other/config.json", json.dumps({"model_type": "qwen2"}))
    project.write("other/model.safetensors", b"")

    ran = embedded(project, "other")

    assert ran.status == 2
    assert "qwen2" in ran.err
    assert "local/FILE.gguf" in ran.err


def test_a_name_that_the_hub_does_not_know_is_bad_input(project):
    project.env["HF_ENDPOINT"] = project.server.url.removesuffix("/v1")

    ran = embedded(project, "nobody/nothing")

    assert ran.status == 2
    assert "--model: 'nobody/nothing' is no folder, and the hub did not give it" in ran.err


def test_a_missing_folder_is_named(project):
    ran = embedded(project, "./models/absent")

    assert ran.status == 2
    assert "there is no model at models/absent" in ran.err


def test_without_the_extra_the_message_says_how_to_install_it(project):
    project.write("absent/xllamacpp.py", "raise ModuleNotFoundError('no xllamacpp')")
    project.env["PYTHONPATH"] = str(project.folder / "absent")

    ran = embedded(project, HUB_NAME)

    assert ran.status == 2
    assert install_line("local") in ran.err
