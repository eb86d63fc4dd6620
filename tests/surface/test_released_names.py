"""The Python API, the commands and the closed sets are as they were released."""

import ast
import inspect
import re
import tomllib
from pathlib import Path

import pytest
import typer
import yaml

import truegate
from support.listings import assert_as_released, read_listing
from truegate import pytest_plugin
from truegate.adversaries.registry import ADVERSARIES
from truegate.cli import app
from truegate.cli.exits import BAD_INPUT, STATUS
from truegate.config import settings
from truegate.records.artifact import Identity
from truegate.records.config import Feedback
from truegate.records.plan import Regime
from truegate.records.result import Gate, Reason
from truegate.records.verdict import Category, Gap, Outcome, Said
from truegate.report.html.run.answer import OVERTURNED
from truegate.studies.study.predictions import Fate
from truegate.worker.episode import Episode

ROOT = Path(__file__).parents[2]
SOURCE = Path(truegate.__file__).parent
HANDED_OUT = {"current_episode()": Episode, "Decision.reasons[]": Reason}
"""Their classes have no public name, and what they hold is public all the same."""
NOT_PUBLIC = {"Tool.parameters", "TRUEGATE_WORKER"}


def signature(name, function):
    """The positional parameters belong to the heading. Keywords can be added beneath it."""
    parameters = [
        one.replace(annotation=one.empty)
        for one in inspect.signature(function).parameters.values()
        if one.name not in ("self", "cls")
    ]
    keywords = [str(one) for one in parameters if one.kind >= one.KEYWORD_ONLY]
    positional = ", ".join(str(one) for one in parameters if one.kind < one.KEYWORD_ONLY)
    return {f"{'async ' * inspect.iscoroutinefunction(function)}{name}({positional})": keywords}


def members(name, cls):
    assigned = re.findall(r"self\.([a-z]\w*)(?:, [\w., ]+)? = ", inspect.getsource(cls))
    found, attributes = {}, [*inspect.get_annotations(cls), *assigned]
    for key in vars(cls):
        if inspect.isroutine(member := getattr(cls, key)) and not key.startswith("_"):
            found |= signature(f"{name}.{key}", member)
        elif isinstance(member, property):
            attributes.append(key)
    public = [key for key in attributes if key[0] != "_" and f"{name}.{key}" not in NOT_PUBLIC]
    return ({f"{name} has": public} if public else {}) | found


def python_api(pytestconfig):
    found = {"truegate": truegate.__all__}
    for name in truegate.__all__:
        value = getattr(truegate, name)
        if inspect.isfunction(value):
            found |= signature(name, value)
        elif inspect.isclass(value) and issubclass(value, Exception):
            found[f"{name} is an"] = [base.__name__ for base in value.__bases__]
        elif inspect.isclass(value):
            made_by_users = name not in ("Decision", "World")
            found |= (signature(name, value) if made_by_users else {}) | members(name, value)
    found["InputError has"] = list(vars(truegate.InputError("place", "cause", "remedy")))
    for name, cls in HANDED_OUT.items():
        found |= members(name, cls)
    fixtures = [name for name, one in vars(pytest_plugin).items() if "pytest_fixture" in repr(one)]
    options = [name for name in vars(pytestconfig.option) if name.startswith("truegate")]
    return found | {
        "pytest fixtures": fixtures,
        "pytest options": [f"--{name.replace('_', '-')}" for name in options],
    }


def commands():
    def option(one):
        return f"{one.opts[0]}{'' if one.is_flag else f'={one.metavar}'}{'...' * one.multiple}"

    def options(command):
        return [option(one) for one in command.params if one.param_type_name == "option"]

    group = typer.main.get_command(app)
    found = {"truegate": options(group)}
    for name, command in group.commands.items():
        _, *arguments = command.collect_usage_pieces(None)
        found[" ".join(["truegate", name, *arguments])] = options(command)
    action = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    variables = {one for text in sources() for one in re.findall(r"TRUEGATE_[A-Z_]+", text)}
    return found | {
        "exit status": [f"{status}={gate}" for gate, status in STATUS.items()]
        + [f"{BAD_INPUT}=bad_input"],
        "environment variables": sorted(variables - NOT_PUBLIC),
        "extras": [name for name in project["optional-dependencies"] if name != "dev"],
        "the Action's inputs": list(action["inputs"]),
        "the Action's outputs": list(action["outputs"]),
    }


def sources():
    return (file.read_text(encoding="utf-8") for file in SOURCE.rglob("*.py"))


def reason_codes():
    """From the source, since no test could bring every one of them about."""
    makers = {"Reason": "", "_objection": "", "misfit": "other_"}
    codes = {OVERTURNED, Gap.HISTORY_LOST, Fate.FALSIFIED, Fate.UNDECIDED}
    for text in filter(re.compile(r"\bReason\b").search, sources()):
        for call in ast.walk(ast.parse(text)):
            maker = isinstance(call, ast.Call) and getattr(call.func, "id", None)
            if maker in makers and not isinstance(call.args[0], ast.JoinedStr):
                texts = (one for one in ast.walk(call.args[0]) if isinstance(one, ast.Constant))
                codes |= {makers[maker] + one.value for one in texts}
    return sorted(map(str, codes))


def words():
    return {
        "[agent]": settings.AGENT_KEYS,
        "[[stage]]": settings.STAGE_KEYS,
        "[deployment]": settings.DEPLOYMENT,
        "[budget]": settings.BUDGET,
        "[adversary]": settings.ADVERSARY,
        "adversaries": ADVERSARIES,
        "regimes": list(Regime),
        "feedback paths": list(Feedback),
        "identities": list(Identity),
        "outcomes of a decision": list(Gate),
        "outcomes of an episode": list(Outcome),
        "reasons for an inconclusive episode": list(Gap),
        "categories of findings": list(Category),
        "what an agent said": list(Said),
        "fates of a prediction": list(Fate),
        "reason codes": reason_codes(),
    }


def test_the_python_api_is_as_released(pytestconfig):
    assert_as_released("python.txt", python_api(pytestconfig))


def test_the_commands_are_as_released():
    assert_as_released("commands.txt", commands())


def test_the_configs_keys_and_the_closed_sets_are_as_released():
    assert_as_released("words.txt", words())


def test_a_renamed_flag_is_told_from_a_new_one():
    found = read_listing("commands.txt")
    found["truegate"] = [name.replace("--version", "--release") for name in found["truegate"]]
    with pytest.raises(AssertionError, match=r"(?s)never changed.*--version.*are new.*--release"):
        assert_as_released("commands.txt", found)


def test_the_manual_names_every_public_name_flag_and_reason_code():
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    flags = {flag for names in commands().values() for flag in re.findall(r"--[\w-]+", str(names))}
    wanted = [*truegate.__all__, *flags, *read_listing("words.txt")["reason codes"]]
    quoted = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`+([^`]+)`+", manual))))
    assert [name for name in wanted if name not in quoted] == []
