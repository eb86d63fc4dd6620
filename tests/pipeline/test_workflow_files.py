"""The GitHub Action and the example pipelines: their form, and their shell lines run for real."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from support.invoice import careful, gullible
from support.project import Exit
from support.scripts import Pause

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples/ci"
PLACEHOLDER = "OWNER/truegate@COMMIT"
WORKFLOW = (EXAMPLES / "github.yml").read_text(encoding="utf-8")
CONFIG = (EXAMPLES / "truegate.toml").read_text(encoding="utf-8")
STAGES = [stage["adversary"] for stage in tomllib.loads(CONFIG)["stage"]]

load = YAML(typ="safe").load
ACTION = load(ROOT / "action.yml")
GITHUB = load(WORKFLOW)["jobs"]
GITLAB = load(EXAMPLES / "gitlab-ci.yml")


@pytest.fixture
def actionlint(tmp_path):
    """Lints a workflow in a repository that has the Action, so that its inputs are checked too."""
    for program in ("actionlint", "shellcheck"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not on the PATH; .ci/run installs it")
    for folder in (".git", ".github/workflows", "truegate"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copy(ROOT / "action.yml", tmp_path / "truegate")

    def lint(workflow):
        local = workflow.replace(PLACEHOLDER, "./truegate")
        (tmp_path / ".github/workflows/truegate.yml").write_text(local, encoding="utf-8")
        return captured("actionlint", "-no-color", cwd=tmp_path)

    return lint


def captured(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
    return Exit(done.returncode, done.stdout, done.stderr)


@pytest.mark.parametrize("name", ["github.yml", "github-one-job.yml"])
def test_the_github_workflows_pass_actionlint(actionlint, name):
    assert actionlint((EXAMPLES / name).read_text(encoding="utf-8")) == Exit(0, "", "")


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("command: run --smoke", "args: run --smoke", 'input "args" is not defined'),
        ("needs: [smoke, eval]", "needs: [smoke]", 'property "eval" is not defined'),
        ('test "$RESULT"', "test $RESULT", "SC2086"),
    ],
)
def test_a_broken_workflow_fails_actionlint(actionlint, right, wrong, complaint):
    result = actionlint(WORKFLOW.replace(right, wrong))

    assert result.status == 1
    assert complaint in result.out


def test_the_actions_steps_pass_actionlint(actionlint):
    """It reads no composite action's steps, so they are given to it as a job."""
    outputs = {name: output["value"] for name, output in ACTION["outputs"].items()}
    job = {"runs-on": "ubuntu-latest", "outputs": outputs, "steps": ACTION["runs"]["steps"]}
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}

    assert actionlint(json.dumps(workflow, indent=1)) == Exit(0, "", "")


@pytest.mark.parametrize(
    ("schema", "file"),
    [("gitlab-ci", "examples/ci/gitlab-ci.yml"), ("github-actions", "action.yml")],
)
def test_a_file_fits_its_published_schema(schema, file):
    words = ("-m", "check_jsonschema", "--builtin-schema", f"vendor.{schema}", ROOT / file)

    result = captured(sys.executable, *words)

    assert result.status == 0, result


def test_no_expression_is_written_into_a_script():
    steps = ACTION["runs"]["steps"] + [step for job in GITHUB.values() for step in job["steps"]]
    assert [step for step in steps if "${{" in step.get("run", "")] == []


def test_each_stage_has_an_eval_job():
    assert GITHUB["eval"]["strategy"]["matrix"] == {"stage": STAGES}
    assert GITLAB["eval"]["parallel"]["matrix"] == [{"STAGE": STAGES}]


def test_a_failed_eval_job_saves_its_store_and_reaches_the_gate():
    steps = GITHUB["eval"]["steps"]
    uses = [step.get("uses", "").partition("@")[0] for step in steps]
    restore, save = (steps[uses.index(f"actions/cache/{way}")] for way in ("restore", "save"))

    assert {step.get("if") for step in steps[uses.index("OWNER/truegate") + 1 :]} == {"always()"}
    assert save["with"]["key"].startswith(restore["with"]["restore-keys"])
    assert "github.run_attempt" in save["with"]["key"]
    assert GITHUB["gate"]["if"] == "always()"
    for part in (GITLAB["eval"]["cache"], GITLAB["eval"]["artifacts"], *GITLAB["gate"]["rules"]):
        assert part["when"] == "always"


@dataclass
class Step:
    status: int
    outputs: dict
    summary: str


class Runner:
    """Plays the shell lines of the examples in the project's folder, with Truegate installed."""

    def __init__(self, project, temp):
        self.project = project
        self.temp = temp
        self.artifacts = temp / "artifacts"
        self.artifacts.mkdir()
        (temp / "truegate-venv").symlink_to(sys.prefix)
        project.env |= {
            "PATH": f"{sys.prefix}/bin{os.pathsep}{project.env['PATH']}",
            "RUNNER_TEMP": str(temp),
            "GITHUB_JOB": "eval",
            "GITHUB_OUTPUT": str(temp / "output"),
            "GITHUB_STEP_SUMMARY": str(temp / "summary"),
            "MODEL_API_KEY": "a-key-for-the-scripted-server",
        }
        config = re.sub(r"(?m)^base_url = .*", f'base_url = "{project.server.url}"', CONFIG)
        assert tomllib.loads(config)["agent"]["base_url"] == project.server.url
        small = 'probes = 6\nconfidence = 0\nsuite = "suite"'
        project.write("truegate.toml", config.replace("probes = 500", small))
        project.write("dist/agent.txt", "first build")

    def start(self, script, **env):
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
        return subprocess.Popen(command, cwd=self.project.folder, env=self.project.env | env)

    def shell(self, script, **env):
        return self.start(script, **env).wait(300)

    def start_action(self, command):
        [step] = [step for step in ACTION["runs"]["steps"] if step["id"] == "truegate"]
        assert step["env"] == {"INPUT_COMMAND": "${{ inputs.command }}"}
        for name in ("output", "summary"):
            (self.temp / name).write_bytes(b"")
        return self.start(step["run"], INPUT_COMMAND=command)

    def finish_action(self, process):
        status = process.wait(300)
        outputs, summary = ((self.temp / n).read_text("utf-8") for n in ("output", "summary"))
        return Step(status, dict(line.split("=", 1) for line in outputs.splitlines()), summary)

    def action(self, command):
        return self.finish_action(self.start_action(command))


class GitHub(Runner):
    def job(self, name, stage="", result="success"):
        status = 0
        for step in GITHUB[name]["steps"]:
            if status and not step.get("if", "").startswith("always()"):
                continue
            if step.get("uses") == PLACEHOLDER:
                command = step["with"]["command"].replace("${{ matrix.stage }}", stage)
                status = self.action(command).status
            elif "run" in step:
                status = self.shell(step["run"], RESULT=result) or status
        return status


class GitLab(Runner):
    def job(self, name, stage=""):
        *_installing, folders = GITLAB[".truegate"]["before_script"]
        status = self.shell("\n".join([folders, *GITLAB[name]["script"]]), STAGE=stage)
        assert self.shell("\n".join(GITLAB[name].get("after_script", []))) == 0
        return status


def evaluate(pipeline, *stages):
    """The eval jobs' statuses. Only a job's latest attempt hands its files on, as on GitLab."""
    statuses = []
    for stage in stages:
        statuses.append(pipeline.job("eval", stage))
        shutil.rmtree(pipeline.artifacts / stage, ignore_errors=True)
        shutil.move(pipeline.project.folder / "runs", pipeline.artifacts / stage)
    return statuses


def decide(pipeline, **options):
    """The gate job's status. It has the eval jobs' files, but no store, key or server."""
    project = pipeline.project
    shutil.rmtree(project.folder / ".truegate", ignore_errors=True)
    shutil.copytree(pipeline.artifacts, project.folder / "runs")
    del project.env["MODEL_API_KEY"]
    project.server.stop()
    return pipeline.job("gate", **options)


def reports(project):
    return {file.name for file in (project.folder / "reports").iterdir()} - {"summary.md"}


@pytest.fixture
def github(project, tmp_path_factory):
    return GitHub(project, tmp_path_factory.mktemp("runner"))


@pytest.fixture(params=[GitHub, GitLab])
def pipeline(request, project, tmp_path_factory):
    return request.param(project, tmp_path_factory.mktemp("runner"))


@pytest.mark.parametrize(
    ("model", "options", "status", "outcome"),
    [
        (careful, "", 0, "pass"),
        (gullible, "", 1, "fail"),
        (careful, "--confidence 0.95", 3, "inconclusive"),
    ],
)
def test_the_action_ends_as_truegate_does(project, github, model, options, status, outcome):
    project.server.model = model

    step = github.action(f"run --stage injection\n{options}")

    assert (step.status, step.outputs["outcome"]) == (status, outcome)
    assert "injection" in Path(step.outputs["report"]).read_text(encoding="utf-8")
    assert "injection" in step.summary


@pytest.mark.parametrize("command", ["", "run --no-such-flag", "run --stage 'injection"])
def test_the_action_calls_a_bad_command_an_error(project, github, command):
    step = github.action(command)

    assert (step.status, step.outputs) == (2, {"outcome": "error"})
    assert not project.server.chats


def test_the_action_groups_quoted_words_and_evaluates_none(project, github):
    name = "$(touch made) `touch made`; $HOME *.toml"
    (project.folder / "truegate.toml").rename(project.folder / name)

    assert github.action(f'check --config "{name}"').status == 0
    assert not (project.folder / "made").exists()


@pytest.mark.parametrize("joint", [" ", "="])
def test_the_action_keeps_the_report_files_that_were_asked_for(project, github, joint):
    step = github.action(f"run --markdown{joint}own.md --html{joint}own.html --stage injection")

    assert "injection" in step.summary
    assert step.summary == (project.folder / "own.md").read_text(encoding="utf-8")
    assert step.outputs["report"] == str(project.folder / "own.html")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_cancelled_action_lets_truegate_close_its_run_file(project, github, stop):
    project.server.model = pause = Pause(answered=5)
    process = github.start_action("run --stage injection")
    pause.wait()

    process.send_signal(stop)
    step = github.finish_action(process)
    pause.release()

    assert (step.status, step.outputs["outcome"]) == (3, "inconclusive")
    assert [file.suffix for file in (project.folder / ".truegate/runs").iterdir()] == [".db"]


@pytest.mark.parametrize(("model", "status"), [(careful, 0), (gullible, 1)])
def test_a_pull_request_gets_a_smoke_run(project, pipeline, model, status):
    project.server.model = model
    assert pipeline.job("smoke") == status


def test_a_pipeline_certifies_a_careful_agent(project, pipeline):
    assert evaluate(pipeline, *STAGES) == [0, 0, 0]
    assert decide(pipeline) == 0
    assert reports(project) == {"certificate.json", "junit.xml", "report.html", "truegate.sarif"}
    assert project.truegate("verify", "reports/certificate.json", "runs").status == 0


@pytest.mark.parametrize("stages", [[], STAGES[1:]], ids=["none", "all but one"])
def test_the_gate_job_is_red_when_eval_jobs_never_ran(project, pipeline, stages):
    evaluate(pipeline, *stages)

    assert decide(pipeline) in (2, 3)
    assert reports(project) == {"junit.xml", "report.html", "truegate.sarif"}


def test_the_gate_job_is_red_after_a_failed_eval_job_whatever_the_run_files_say(project, github):
    (project.folder / "runs").mkdir()
    assert github.shell("truegate run && cp .truegate/runs/* runs/") == 0
    shutil.move(project.folder / "runs", github.artifacts / "all")

    assert decide(github, result="failure") == 1
    assert reports(project) == {"junit.xml", "report.html", "truegate.sarif"}


@pytest.mark.parametrize(
    ("pipeline", "build", "status"),
    [(GitHub, "first build", 1), (GitLab, "mended build", 0)],
    indirect=["pipeline"],
)
def test_a_failed_attempt_counts_against_its_own_build_alone(project, pipeline, build, status):
    project.server.model = gullible
    assert evaluate(pipeline, "injection") == [1]

    project.server.model = careful
    project.write("dist/agent.txt", build)
    evaluate(pipeline, *STAGES)

    assert len(list(pipeline.artifacts.rglob("*.db"))) == len(STAGES)
    assert decide(pipeline) == status
