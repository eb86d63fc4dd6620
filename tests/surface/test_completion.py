"""What a shell offers on Tab."""

import subprocess
import sys
from pathlib import Path

import pytest

from support import in_process

RUN = "20260102-030405-abcdef"
STAGES = """\
[[stage]]
name = "nightly"
adversary = "direct"
[[stage]]
name = "$(touch ran)"
adversary = "direct"
"""
TAB = """
eval "$(truegate --show-completion)"
complete -p truegate
COMP_WORDS=(truegate run --stage ni) COMP_CWORD=3
_truegate_completion truegate
echo "${COMPREPLY[@]}"
"""


@pytest.fixture
def folder(project):
    project.write("truegate.toml", STAGES)
    project.write("broken.toml", "[[stage")
    project.write(f".truegate/runs/{RUN}.db", "")
    project.write("kept/runs/older.db", "")
    return project


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("s", ["show", "study", "scenarios", "schema"]),
        ("run --res", ["--resume"]),
        ("run --adversary ", ["direct", "injection", "escalation", "adaptive", "model"]),
        ("check --stage ", ["nightly"]),
        ("run --config broken.toml --stage ", []),
        ("scenarios --tag LLM1", ["LLM10"]),
        ("show ", ["latest", RUN]),
        ("diff latest 2", [RUN]),
        ("report --store kept ", ["latest", "older"]),
        ("pin --store nowhere ", []),
        ("calibrate --part ", ["development", "test"]),
        ("schema ", ["config", "scenario"]),
        ("run --suite su", []),
    ],
)
def test_tab_offers_what_fits_and_otherwise_leaves_paths_to_the_shell(folder, typed, offered):
    folder.env |= {
        "_TRUEGATE_COMPLETE": "complete_bash",
        "COMP_WORDS": f"truegate {typed}",
        "COMP_CWORD": str(typed.count(" ") + 1),
    }
    result = in_process.truegate(folder)
    assert (result.status, result.out.split(), result.err) == (0, offered, "")


def test_bash_completes_with_the_line_from_the_manual_and_loads_nothing_heavy(folder):
    path = f"{Path(sys.executable).parent}:{folder.env['PATH']}"
    env = folder.env | {"PATH": path, "HOME": str(folder.folder), "PYTHONPROFILEIMPORTTIME": "1"}
    bash = subprocess.run(
        ["bash", "--norc", "-c", TAB], cwd=folder.folder, env=env, capture_output=True, text=True
    )

    registered, offered = bash.stdout.splitlines()
    assert ("-o default" in registered, offered) == (True, "nightly")
    imported = {line.rpartition("|")[2].strip() for line in bash.stderr.splitlines()}
    assert "truegate.config.reading" in imported
    assert imported.isdisjoint({"aiohttp", "numpy", "scipy", "jinja2", "jsonschema"})
