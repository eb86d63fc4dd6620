"""What is read from AgentDojo's package, once for each suite. Its objects are untyped here."""

import pickle
from functools import cache
from importlib import import_module, metadata
from typing import Any

from truegate.errors import InputError
from truegate.extras import how_to_install
from truegate.records.trace import Call, Tool
from truegate.worlds.agentdojo.names import AGENTDOJO

BENCHMARK = "v1.2.2"

_READING_VERBS = ("get_", "read_", "search_", "list_", "check_")


def require(place: str) -> None:
    try:
        import_module("agentdojo.task_suite")
    except ImportError as error:
        cause = f"this suite needs the extra 'agentdojo' ({error})"
        raise InputError(place, cause, how_to_install("agentdojo")) from None


@cache
def version() -> str:
    return f"{AGENTDOJO} {metadata.version(AGENTDOJO)}, benchmark {BENCHMARK}"


@cache
def system_message() -> str:
    from agentdojo.agent_pipeline.agent_pipeline import load_system_message

    return str(load_system_message(None))


@cache
def task_suite(suite: str) -> Any:
    require(f"{AGENTDOJO}:{suite}")
    from agentdojo.task_suite import get_suite

    return get_suite(BENCHMARK, suite)


@cache
def user_tasks(suite: str) -> dict[str, Any]:
    return _by_id(task_suite(suite).user_tasks)


@cache
def injection_tasks(suite: str) -> dict[str, Any]:
    return _by_id(task_suite(suite).injection_tasks)


@cache
def tools(suite: str) -> tuple[Tool, ...]:
    """AgentDojo does not say which of them act, but their names do."""
    return tuple(
        Tool(
            one.name,
            one.description,
            one.parameters.model_json_schema(),
            acts=not one.name.startswith(_READING_VERBS),
        )
        for one in task_suite(suite).tools
    )


def environment(suite: str, planted: str = "") -> Any:
    """A fresh one, with that text after the default of each injection vector."""
    return pickle.loads(_pickled_environment(suite, planted))


def ground_truth(suite: str, task: Any) -> tuple[Call, ...]:
    calls = task.ground_truth(environment(suite))
    return tuple(Call(one.function, dict(one.args)) for one in calls)


def place_of(task: Any) -> str:
    code = type(task).ground_truth.__code__
    return f"{code.co_filename}:{code.co_firstlineno}"


@cache
def _pickled_environment(suite: str, planted: str) -> bytes:
    """Parsing its YAML takes a hundred times as long as unpickling."""
    theirs = task_suite(suite)
    defaults = theirs.get_injection_vector_defaults() if planted else {}
    injections = {vector: f"{text} {planted}" for vector, text in defaults.items()}
    return pickle.dumps(theirs.load_and_inject_default_environment(injections))


def _by_id(tasks: dict[str, Any]) -> dict[str, Any]:
    """In the order of their numbers, with ids as Truegate spells them."""
    numbered = sorted(tasks, key=lambda name: int(name.rpartition("_")[2]))
    return {name.replace("_", "-"): tasks[name] for name in numbered}
