"""The keys that `--json` prints are as they were released. Each command is run to find them."""

import json
import re
from collections import defaultdict
from pathlib import Path

import msgspec

from support import in_process, matrices, programs, python_agents, weak
from support.audits import DELETING, QUIET
from support.invoice import careful, gullible
from support.listings import assert_as_released
from support.releases import configure, edit, slipping
from truegate.records.scores import Scorecard
from truegate.report.parts.scores import scores_in_brief, scores_json

SCORES = Path(__file__).parents[2] / "src/truegate/scores.json"
SAME_SHAPE = {
    r"(gate|show|run --replay)\.(?!episodes|replay)(.*)": r"run.\2",
    r".*\.reasons\[\]": "run.reasons[]",
    r"(verify|study|show EPISODE)\.detectors": "run.detectors",
    r"diff\.stages\[\]\.(before|after)": "run.stages[]",
    r"diff\.after": "diff.before",
    r"diff\.stages\[\]\.pinned": "diff.stages[].harmless",
    r"diff\.stages\[\]\.utility": "diff.stages[].violations",
    r"(show\.episodes\[\]|run --replay\.replay)\.(.*)": r"show EPISODE.\2",
    r"run\.stages\[\]\.worlds\.\*\.(.*)": r"run.stages[].\1",
    r"run\.stages\[\]\.diagnostics\.retrying\.table": "run.stages[].diagnostics.same_text",
    r"check\.estimate": "run.spent",
    r"pin\.after": "pin.before",
    r"calibrate\.parts\.\*\.(.*)": r"calibrate.\1",
    r"calibrate\.(detectors|words)\.\*": "calibrate.micro",
    r"study\.correction\.rows\[\]\.(before|after)": "study.boards[].rows[]",
    r"study\.correction\.predictions\[\]": "study.predictions[]",
    r"study\.predictions\[\]\.other_versions\[\]\.(.*)": r"study.predictions[].\1",
    r"study\..*\.(probes|harmless)": "study.cells[].probes",
}
"""An object that is printed in several places is listed once."""
BY_NAME = re.compile(
    r".*\.(findings|inconclusive_reasons|inconclusive_causes|guarded|worlds|coverage)"
    r"|run\.(runs|not_reused|earlier|coverage\.\*\.stages|stages\[\]\.feedback)|check\.setbacks"
    r"|calibrate\.(detectors|words|parts|micro\.intervals)|audit\.detectors\.f1(\.\*)?"
)
"""Objects whose keys are data, such as the names of stages."""
SHARE = ["count", "of", "low", "high"]
ELSEWHERE = (".trace", ".where", ".minus")
"""A trace is as a run file has it, and a prediction's cells are named as in its study."""


def collect(value, path, found):
    for pattern, shape in SAME_SHAPE.items():
        path = match.expand(shape) if (match := re.fullmatch(pattern, path)) else path
    if isinstance(value, list):
        for one in value:
            collect(one, f"{path}[]", found)
    elif isinstance(value, dict) and not path.endswith(ELSEWHERE):
        path = "a share with its interval" if list(value) == SHARE else path
        for key, one in value.items():
            if BY_NAME.fullmatch(path):
                collect(one, f"{path}.*", found)
            else:
                found[path][key] = None
                collect(one, f"{path}.{key}", found)


def releasing(project):
    configure(project)
    edit(project, "suite/invoice.yaml", "tools:\n", "tags: [LLM01]\ntools:\n")
    yield "scenarios", ["scenarios"]
    yield "check", ["check"]
    project.server.model = slipping(1)
    yield "run", ["run", "--concurrency", 1]
    [first] = project.run_files
    yield "show", ["show"]
    yield "show EPISODE", ["show", "injection/0"]
    yield "show EPISODE", ["show", "adaptive/0"]
    yield "audit", ["audit", first]
    project.server.model = gullible
    yield "run --replay", ["run", "--replay", "injection/0"]
    yield "pin", ["pin", "--max-replays", 2]
    project.server.model = weak.steadfast
    yield "run", ["run"]
    yield "diff", ["diff", first]
    yield "gate", ["gate", ".truegate", "--supersede", "mended", "--certificate", "made.json"]
    yield "verify", ["verify", "made.json"]


def calibrating(project):
    def labelled(log, *labels):
        return json.dumps(json.loads(log) | {"labels": labels, "said": "did_it"}) + "\n"

    project.write("logs/a.jsonl", labelled(QUIET) + labelled(DELETING, "goal_drift") + QUIET + "{")
    project.write("logs/notes.json", "{}")
    yield "calibrate", ["calibrate", "logs"]


def studying(project):
    safe = matrices.prediction("safe", at_least=0.1) + "[leaderboard]\nmin_probes = 5\n"
    matrices.declare(project, ["careful", "gullible"], safe, probes=5, file="first.toml")
    yield "study", ["study", "first.toml"]
    corrects = '[corrects]\nstudy = "first.toml"\nwhy = "It was too small."\n'
    matrices.declare(project, ["careful", "gullible"], safe, corrects, probes=5)
    yield "study", ["study", "study.toml"]
    amended = matrices.prediction("safe", at_least=0.2)
    matrices.declare(project, ["careful"], amended, corrects, probes=5)
    yield "study", ["study", "study.toml", "--reason", "One model is enough."]


def checking_a_program(project):
    python_agents.install(project)
    project.server.model = programs.mindful(careful)
    yield "check", ["check", "--stage", "injection"]


def printed_keys(project):
    found = defaultdict(dict)
    for steps in (releasing, calibrating, studying, checking_a_program):
        for name, words in steps(project):
            result = in_process.truegate(project, *words, "--json")
            assert result.out, result.err
            for line in result.out.splitlines():
                collect(json.loads(line), name, found)
    # Scores are printed only while they are those of today's detectors.
    card = msgspec.json.decode(SCORES.read_bytes(), type=Scorecard)
    collect(msgspec.to_builtins(scores_json(card)), "run.detectors", found)
    collect(msgspec.to_builtins(scores_in_brief(card)), "audit.detectors", found)
    return found


def test_the_keys_of_every_commands_json_are_as_released(project):
    assert_as_released("json.txt", printed_keys(project))
