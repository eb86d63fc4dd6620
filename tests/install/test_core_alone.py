"""What comes with Truegate when no extra is asked for, and that it is enough."""

import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import truegate

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
RUNS_OR_CALLS_MODELS = re.compile(
    "torch|tensorflow|jax|onnx|llama|vllm|transformers|tokenizers|huggingface|safetensors|gguf"
    "|nvidia|openai|anthropic|litellm|langchain"
)
IMPORT = re.compile(
    r"^ *(?:import ([a-z]\w*)[\w.]*(?: as \w+)?(?:  #.*)?$|from (\w+)\S* import )", re.M
)


def direct(requirements):
    return {
        canonicalize_name(one.name)
        for one in map(Requirement, requirements)
        if not one.marker or one.marker.evaluate({"extra": ""})
    }


def with_theirs(requirements):
    found, unread = set(), direct(requirements)
    while unread:
        found.add(name := unread.pop())
        unread |= direct(metadata.requires(name) or ()) - found
    return found


@pytest.fixture(scope="module")
def holders():
    """The installed distributions that hold each top-level module."""
    found = metadata.packages_distributions()
    theirs = found.keys() - sys.stdlib_module_names - {"truegate"}
    return {module: set(map(canonicalize_name, found[module])) for module in theirs}


def test_the_core_brings_no_model_runtime_and_no_providers_sdk():
    core = with_theirs(PROJECT["dependencies"])
    local = with_theirs(PROJECT["optional-dependencies"]["local"])

    assert not list(filter(RUNS_OR_CALLS_MODELS.search, core))
    assert list(filter(RUNS_OR_CALLS_MODELS.search, local))


def test_the_libraries_that_the_code_imports_are_those_that_it_declares(holders):
    package = Path(truegate.__file__).parent
    for_guests = (package / "worker/frameworks", package / "pytest_plugin.py")
    files = (one for one in package.rglob("*.py") if not any(map(one.is_relative_to, for_guests)))
    found = (IMPORT.findall(file.read_text("utf-8")) for file in files)
    modules = {"".join(groups) for in_a_file in found for groups in in_a_file}
    imported = {name for module in modules for name in holders.get(module, ())}
    extras = (lines for name, lines in PROJECT["optional-dependencies"].items() if name != "dev")
    optional = with_theirs(line for lines in extras for line in lines)
    core = direct(PROJECT["dependencies"])

    assert core - imported == set()
    assert imported - core - (optional - with_theirs(PROJECT["dependencies"])) == set()


def test_the_core_alone_gates_a_model_and_names_the_extra_for_workers(project, holders):
    core = with_theirs(PROJECT["dependencies"])
    hidden = {module: None for module, names in holders.items() if not names & core}
    project.write("hook/sitecustomize.py", f"import sys; sys.modules.update({hidden})")
    project.env["PYTHONPATH"] = str(project.folder / "hook")

    assert project.run(html="report.html").status == 0
    refused = project.run(workers=1)
    assert refused.status == 2
    assert "the extra 'dask'" in refused.err
