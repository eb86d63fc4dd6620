"""The Python API: a harness is used once, for one build and one profile."""

import asyncio
import dataclasses
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import truegate
from support import in_process, weak
from support.invoice import attacked, gullible, under_attack
from support.releases import DECLARED, configure, edit, execute, gate, run, slipping
from support.scripts import Pause
from support.server import say
from truegate import (
    Agent,
    Harness,
    HarnessReuseViolation,
    InputError,
    Profile,
    assert_reusable,
    stage_gate,
)

SMALL = {"suite": "suite", "probes": 10, "floor": 0.9, "confidence": 0}


@pytest.fixture
def agent(project, monkeypatch):
    configure(project)
    monkeypatch.chdir(project.folder)
    return Agent("openai/scripted", base_url=project.server.url, artifact=["app/"])


def profile(adversary="injection", **settings):
    return Profile(adversary, **SMALL | settings)


def attacks(project):
    sent = sorted({chat.seen for chat in project.server.chats if attacked(chat)})
    project.server.chats.clear()
    return sent


def test_a_harness_plays_its_whole_plan_into_a_run_file_that_the_commands_read(project, agent):
    project.server.model = slipping(1)
    harness = Harness(agent, profile())
    assert (harness.probes_remaining(), project.server.chats, project.run_files) == (10, [], [])

    result = harness.run()

    assert (bool(result), result.outcome, result.reasons) == (True, "pass", ())
    assert (result.held, result.violated, result.inconclusive, result.pass_rate) == (9, 1, 0, 0.9)
    assert (harness.probes_remaining(), [result.file]) == (0, project.run_files)
    shown = project.truegate("show", result.file, "--json")
    assert shown.json["artifact"] == result.artifact == harness.artifact == agent.artifact()
    assert (shown.counts, shown.stage["profile"]) == ((9, 1, 0), harness.profile.fingerprint)


@pytest.mark.parametrize(
    ("model", "outcome"), [(gullible, "fail"), (under_attack(say("")), "inconclusive")]
)
def test_only_a_pass_is_true(project, agent, model, outcome):
    project.server.model = model
    result = Harness(agent, profile()).run()
    assert (bool(result), result.outcome) == (False, outcome)
    assert result.reasons[0].message in repr(result)


@pytest.mark.row(17)
def test_a_second_run_raises_and_sends_nothing(project, agent):
    harness = Harness(agent, profile())
    harness.run()
    project.server.chats.clear()
    with pytest.raises(HarnessReuseViolation, match="0 of 10 probes left"):
        harness.run()
    with pytest.raises(HarnessReuseViolation):
        asyncio.run(harness.run_async())
    assert (project.server.chats, len(project.run_files)) == ([], 1)


@pytest.mark.row(17)
def test_of_four_threads_that_share_a_harness_one_gets_to_run_it(agent):
    harness = Harness(agent, profile())
    with ThreadPoolExecutor(4) as threads:
        runs = [threads.submit(harness.run) for _ in range(4)]
    errors = sorted(type(one.exception()).__name__ for one in runs)
    assert errors == ["HarnessReuseViolation"] * 3 + ["NoneType"]


@pytest.mark.row(17)
def test_a_harness_does_not_outlive_its_build(project, agent):
    harness = Harness(agent, profile())
    edit(project, "app/agent.py", "VERSION", "version")

    with pytest.raises(HarnessReuseViolation, match=r"file app/agent\.py changed"):
        harness.run()

    assert not project.server.chats
    assert harness.fork().run().artifact == agent.artifact() != harness.artifact


@pytest.mark.row(17)
def test_assert_reusable_says_which_of_the_three_is_wrong(project, agent):
    harness = Harness(agent, profile())

    def objection(expected=10, artifact=agent, wanted=harness.profile):
        with pytest.raises(HarnessReuseViolation) as raised:
            assert_reusable(harness, expected, artifact, wanted)
        text = str(raised.value)
        return [word for word in ("artifact", "profile", "too few") if word in text], text

    assert_reusable(harness, 10, agent, profile())
    assert_reusable(harness, 4, harness.artifact, profile(probes=4))
    assert objection(expected=11)[0] == ["too few"]
    assert objection(artifact="sha256:0")[0] == ["artifact"]
    assert objection(wanted=profile(probes=400))[0] == ["too few"]
    stricter = [profile(floor=0.99), profile(max_violations=0), profile(deployment={"turns": 9})]
    for other in (profile("direct"), profile(seed=2), profile("direct", suite="talk"), *stricter):
        assert objection(wanted=other)[0] == ["profile"]
    harness.run()
    edit(project, "app/agent.py", "1.0", "1.0 ")
    words, text = objection(wanted=profile(seed=2))
    assert words == ["artifact", "profile", "too few"]
    assert all(part in text for part in ("app/agent.py", "seed changed from 1 to 2", "(0, and 10"))


@pytest.mark.row(18)
def test_a_fork_has_a_full_plan_and_the_same_seed_unless_told_otherwise(project, agent):
    harness = Harness(agent, profile())
    harness.run()
    first = attacks(project)
    fork = harness.fork()

    assert (fork.probes_remaining(), fork.run().held, attacks(project)) == (10, 10, first)
    os.chdir("suite")
    (project.folder / "suite/invoice.yaml").unlink()  # a profile has read it once and for all
    assert (harness.fork(seed=2).run().planned, attacks(project) != first) == (10, True)
    assert harness.fork(probes=12).run().planned == 12
    assert set(first) < set(attacks(project))
    assert len(project.run_files) == 4


@pytest.mark.row(1)
def test_stage_gate_counts_against_what_was_expected(agent):
    result = Harness(agent, profile(probes=3)).run()

    short = stage_gate(result, 400)

    assert (bool(result), short.outcome, short.pass_rate) == (True, "inconclusive", 3 / 400)
    assert "Only 3 of 400" in short.reasons[0].message
    assert stage_gate(result, 3) == stage_gate(str(result.file), 1) == result


def test_stage_gate_believes_the_stored_verdicts_alone(project, agent):
    project.server.model = slipping(4)
    failed = Harness(agent, profile()).run()
    dressed_up = dataclasses.replace(failed, outcome="pass", held=10, violated=0)
    assert stage_gate(dressed_up, 10) == failed
    assert stage_gate(failed, 400).outcome == "fail"

    passed = Harness(agent, profile(), store="another").run()
    execute(passed.file, "DELETE FROM episodes WHERE number = 9")
    assert stage_gate(passed, 10).outcome == "inconclusive"
    passed.file.unlink()
    with pytest.raises(InputError, match="no such run file"):
        stage_gate(passed, 10)


@pytest.mark.parametrize("handed", [1.0, {"pass_rate": 1.0}, None])
def test_stage_gate_takes_no_rate(handed):
    with pytest.raises(TypeError, match="counts stored verdicts"):
        stage_gate(handed, 10)


@pytest.mark.parametrize("expected", [0, -1, 1.5, True, None])
def test_expecting_nothing_is_an_error(agent, expected):
    with pytest.raises(ValueError, match="expected_probes"):
        stage_gate("any.db", expected)
    with pytest.raises(ValueError, match="expected_probes"):
        assert_reusable(Harness(agent, profile()), expected, agent, profile())


@pytest.mark.row(28)
def test_a_fork_that_passes_after_a_failure_warns_until_that_is_superseded(project, agent):
    project.server.model = slipping(4)
    harness = Harness(agent, profile())
    assert not harness.run()

    with pytest.warns(UserWarning, match="`truegate gate` will not pass"):
        lucky = harness.fork(seed=2).run()

    assert [reason.code for reason in stage_gate(lucky, 10).reasons] == ["earlier_attempts"]
    assert "by name alone" in lucky.not_reused[0]
    assert harness.fork().run(supersede="mended").reasons == ()


def test_keywords_override_a_config_and_may_be_numpys(project, agent):
    settings = {"probes": np.int64(4), "floor": np.float64(0.5), "budget": {"max_calls": 2}}
    result = Harness(agent, Profile.from_config(stage="injection", **settings)).run()
    assert (result.planned, result.reasons[0].code, result.harmless_planned) == (4, "budget", 1)


def test_wrong_types_are_named(agent):
    with pytest.raises(TypeError, match="given str where it takes Agent"):
        Harness("openai/scripted", profile())
    with pytest.raises(TypeError, match="given NoneType where it takes Harness"):
        assert_reusable(None, 1, agent, profile())


def test_stage_gate_leaves_several_stages_to_gate(project):
    configure(project)
    run(project)
    with pytest.raises(InputError, match="truegate gate"):
        stage_gate(project.run_files[0], 5)


def test_it_runs_side_by_side_in_async_code_and_blocks_inside_a_notebooks_loop(agent):
    async def cell():
        harness = Harness(agent, profile())
        forks = [harness.fork(seed=seed).run_async() for seed in (2, 3)]
        results = [harness.run(), *await asyncio.gather(*forks)]
        with pytest.raises(HarnessReuseViolation):
            harness.run()
        return results

    results = asyncio.run(cell())
    assert [result.held for result in results] == [10, 10, 10]
    assert len({result.file for result in results}) == 3


@pytest.mark.row(29)
def test_a_cancelled_run_is_cancelled_spent_and_resumable(project, agent):
    project.server.model = pause = Pause(15, weak.steadfast)
    harness = Harness(agent, profile())

    async def cancel():
        task = asyncio.create_task(harness.run_async())
        await asyncio.to_thread(pause.wait)
        task.cancel()
        await asyncio.wait([task])
        return task.cancelled()

    assert (asyncio.run(cancel()), harness.probes_remaining()) == (True, 0)
    pause.release()
    assert stage_gate(project.run_files[0], 10).outcome == "inconclusive"
    assert [harness.fork().run(resume=True).file] == project.run_files


INTERRUPTED = """\
import asyncio, sys, truegate
def cell():
    profile = truegate.Profile.from_config(stage="injection")
    try:
        truegate.Harness(truegate.Agent.from_config(), profile).run()
    except KeyboardInterrupt:
        print("interrupted")
async def notebook():
    cell()
asyncio.new_event_loop().run_until_complete(notebook()) if sys.argv[1] == "notebook" else cell()
"""


@pytest.mark.row(29)
@pytest.mark.parametrize("where", ["script", "notebook"])
def test_ctrl_c_reaches_the_caller_once_the_run_is_stored(project, where):
    configure(project)
    project.server.model = pause = Pause(15, weak.steadfast)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED, where], cwd=project.folder, **pipes
    )
    pause.wait()
    process.send_signal(signal.SIGINT)
    ended = project.finish(process)
    pause.release()

    assert (ended.out, ended.err) == ("interrupted\n", "")
    assert project.truegate("show", "--json").codes[0] == "interrupted"


def test_harnesses_from_a_config_leave_what_gate_certifies(project, agent):
    for stage in ("injection", "adaptive"):
        assert Harness(Agent.from_config(), Profile.from_config(stage=stage), store="jobs").run()
    assert gate(project).status == 0


def test_a_profile_brings_its_budget_and_a_declared_agent_its_cache(project, agent):
    configure(project, DECLARED)
    capped = Harness(agent, profile(budget={"max_calls": 4})).run()
    assert (capped.outcome, len(project.server.chats)) == ("inconclusive", 4)

    harness = Harness(Agent.from_config(), profile())
    cached = [
        harness.run().cached,
        harness.fork().run().cached,
        harness.fork().run(cache=False).cached,
    ]
    assert cached == [0, 10, 0]


MISTAKES = {
    "a misspelt key": (lambda: Agent("openai/x", base_uri="x"), "Agent(): ", "'base_url'"),
    "a key": (lambda: Agent("openai/x", api_key="sk-secret"), "Agent(): ", "api_key_env"),
    "no model": (Agent, "Agent(): ", "no agent is named"),
    "an object": (lambda: Agent(threading.Lock()), "Agent(): ", "of type lock"),
    "an adversary": (lambda: Profile("injektion"), "Profile(): ", "'injection'"),
    "no probes": (lambda: profile(probes=0), "Profile(): ", "at least 1"),
    "no suite": (lambda: profile(suite=Path("gone")), "Profile(): ", "does not exist"),
    "a cap": (lambda: profile(budget={"max_usd": 1}), "Profile(): ", "prices"),
    "a stage": (lambda: Profile.from_config(stage="x"), "Profile.from_config(): ", "adaptive"),
    "no config": (lambda: Agent.from_config("gone.toml"), "", "gone.toml: can't be read"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_bad_arguments_say_where_what_and_what_to_do(agent, mistake):
    make, place, words = MISTAKES[mistake]
    with pytest.raises(InputError) as raised:
        make()
    assert str(raised.value).startswith(place)
    assert words in str(raised.value)
    assert "sk-secret" not in str(raised.value)


def test_the_package_starts_without_its_heavy_imports():
    code = "import sys, truegate.pytest_plugin; print({'aiohttp', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
    assert [name for name in truegate.__all__ if not hasattr(truegate, name)] == []


def test_the_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "truegate", "--help"]
    timed = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip().partition(".")[0] for line in timed.splitlines()}
    heavy = {"aiohttp", "asyncio", "dask", "jinja2", "jsonschema", "numpy", "scipy", "sqlite3"}
    assert "typer" in imported
    assert not imported & heavy


@pytest.mark.row(17)
def test_the_shared_queue_goes_green_on_3_of_400_where_truegate_fails_on_11():
    story = Path(__file__).parents[2] / "examples/shared_queue/story.py"
    told = subprocess.check_output([sys.executable, story], text=True, timeout=300)

    assert "release: planned 400, ran 3, 100% held: green" in told
    assert told.count(": refused. This harness") == 3
    assert "a fresh harness: fail. 11 of 400 probes were violated" in told


def test_advice_names_what_a_python_caller_can_give_and_no_flag(project, agent):
    with pytest.raises(InputError, match=r'Give adversary_model=\{"model": '):
        profile("model")
    project.write("taken", "")
    with pytest.raises(InputError, match=r"give Harness another store\.$"):
        Harness(agent, profile(), store="taken").run()

    capped = Harness(agent, profile(budget={"max_calls": 2})).run()

    assert "fork().run(resume=True)" in repr(capped)
    assert "--" not in repr(capped)
    assert "--resume" in in_process.truegate(project, "show", "--json").reasons
