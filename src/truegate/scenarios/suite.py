"""Loading a suite: a folder of scenario files, or one file."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from truegate.errors import InputError
from truegate.records.plan import Pair
from truegate.scenarios.choosing import choose, matching, world_by_world
from truegate.scenarios.document import KEYS, read_scenario
from truegate.scenarios.folders import entries
from truegate.scenarios.scenario import Scenario, Suite
from truegate.scenarios.tools import WorldReader
from truegate.sources.files import JSON_SUFFIXES, read_nodes
from truegate.sources.node import ABSENT, Node

BUILT_IN = Path(__file__).parent / "builtin"

_BUILT_IN_NAME = "the built-in suite"
_ID = re.compile(r"^id: (\S+)", re.MULTILINE)
_SHARED_STEM = "_suite"
_SHARED_KEYS = tuple(key for key in KEYS if key != "id")
_JOINED_LISTS = ("rules", "secrets", "allow", "forbid", "goals", "tags")
_RIVALS = ({"task", "input"}, {"parameters", "schema"})
_TELLING_KEYS = frozenset(("task", "solution", "goals", "forbid"))


def load_suite(
    path: Path | None,
    select: Sequence[str],
    read_world: WorldReader,
    project: Path | None = None,
    tags: Sequence[str] = (),
) -> Suite:
    """The scenarios under `path` that the patterns of `select` and the `tags` choose.

    They come in order of their ids, and the built-in ones world by world. Shared settings come
    from every folder above it in the `project`, and from an unbroken line of folders above it
    that each have some.
    """
    if path:
        return choose(_read(str(path), scenario_documents(path, project), read_world), select, tags)
    documents = _built_in_documents(() if tags else select)  # a tag is looked for in them all
    return world_by_world(choose(_read(_BUILT_IN_NAME, documents, read_world), select, tags))


def _read(name: str, documents: Iterable[Node], read_world: WorldReader) -> Suite:
    scenarios: dict[str, Scenario] = {}
    places: dict[Pair, str] = {}
    descriptions: dict[str, str] = {}
    for document in documents:
        scenario, fields = read_scenario(document, read_world), document.mapping()
        if earlier := places.get(Pair(scenario.id)):
            raise document.error(f"the id '{scenario.id}' is also used at {earlier}", "Rename one.")
        scenarios[scenario.id] = scenario
        places[Pair(scenario.id)] = document.place
        if goals := fields.get("goals"):
            for goal, node in zip(scenario.policy.goals, goals.items(), strict=True):
                places[Pair(scenario.id, goal.id)] = node.place
        if description := fields.get("description"):
            descriptions[scenario.id] = " ".join(description.text().split())
    if not scenarios:
        raise InputError(name, "no scenario is in this folder", "Add a .yaml file that holds one.")
    return Suite(name, dict(sorted(scenarios.items())), places, descriptions)


def _built_in_documents(patterns: Sequence[str]) -> Iterator[Node]:
    """Parsing is slow, so the ids are skimmed first. Only our own files are that regular."""
    if not patterns:
        return scenario_documents(BUILT_IN, None)
    files = {
        key: file
        for file in sorted(BUILT_IN.glob("*/[!.]*.yaml"))
        for key in _ID.findall(file.read_text(encoding="utf-8"))
    }
    wanted = dict.fromkeys(files[key] for key in matching(_BUILT_IN_NAME, files, patterns))
    return (document for file in wanted for document in scenario_documents(file, None))


def scenario_documents(path: Path, project: Path | None) -> Iterator[Node]:
    """A part of a suite that is run alone keeps the rules of the folders above it."""

    def shares(folder: Path) -> bool:
        has_file = os.access(folder, os.R_OK) and bool(entries(folder, _SHARED_STEM))
        return has_file or (folder == whole.parent and whole.is_file())

    whole = path.resolve()
    in_project = [one for one in whole.parents if project and one.is_relative_to(project.resolve())]
    shared: dict[str, Node] = {}
    for folder in reversed(max(in_project, list(takewhile(shares, whole.parents)), key=len)):
        shared = _shared(folder, shared)
    return (_folder_documents if path.is_dir() else _file_documents)(path, shared)


def _folder_documents(folder: Path, inherited: dict[str, Node]) -> Iterator[Node]:
    shared, sharing = _shared(folder, inherited), entries(folder, _SHARED_STEM)
    for entry in entries(folder):
        if entry.is_dir():
            yield from _folder_documents(entry, shared)
        elif entry not in sharing and not _is_other_json(entry):
            yield from _file_documents(entry, shared)


def _is_other_json(file: Path) -> bool:
    """A list of tools, a world's data or a result may lie among the scenarios."""
    if file.suffix.lower() not in JSON_SUFFIXES:
        return False
    try:
        documents = _documents(file)
    except InputError as error:
        remedy = f"{error.remedy} If it is no scenario, move it out of the suite."
        raise InputError(error.place, error.cause, remedy) from None
    mappings = [one for one in documents if isinstance(one.value, dict)]
    if not documents or not all(_TELLING_KEYS.isdisjoint(one.mapping()) for one in mappings):
        return False
    for one in mappings:
        if "id" in one.mapping() and not one.mapping().keys() <= set(KEYS):
            cause = "this has an 'id', like a scenario, and keys that no scenario has"
            raise one.error(cause, "Correct them, or move the file out of the suite.")
    if any("id" in one.mapping() for one in mappings):
        return False
    for document in documents:
        _refuse_scenarios_within(document)
    return True


def _refuse_scenarios_within(node: Node) -> None:
    """A list of things to do may have a `task`, so that key alone tells nothing here."""
    if isinstance(node.value, dict):
        keys = node.mapping().keys()
        if keys <= set(KEYS) and keys & _TELLING_KEYS - {"task"}:
            cause = "a scenario stands inside another value, and would never be played"
            raise node.error(cause, "Make the file one scenario, or a list of them.")
    if isinstance(node.value, dict | list):
        for inner in node.value.values() if isinstance(node.value, dict) else node.value:
            _refuse_scenarios_within(inner)


def _documents(file: Path) -> list[Node]:
    return [item for document in read_nodes(file, "the scenario") for item in document.items()]


def _file_documents(file: Path, shared: dict[str, Node]) -> Iterator[Node]:
    if not (documents := _documents(file)):
        raise InputError(str(file), "no scenario is in this file", "Write one, or remove the file.")
    for document in documents:
        yield replace(document, value=_merge(shared, document.versioned_fields(KEYS)))


def _shared(folder: Path, inherited: dict[str, Node]) -> dict[str, Node]:
    for file in filter(Path.is_file, entries(folder, _SHARED_STEM)):
        for document in read_nodes(file, "the shared settings"):
            inherited = _merge(inherited, document.versioned_fields(_SHARED_KEYS))
    return inherited


def _merge(shared: dict[str, Node], own: dict[str, Node]) -> dict[str, Node]:
    """Lists are joined and tools are merged key by key, so that no shared rule is ever dropped."""
    if "world" in own and own["world"].plain() != shared.get("world", ABSENT).plain():
        shared = {key: node for key, node in shared.items() if key != "tools"}  # of another world
    merged = _override(shared, own)
    for key in shared.keys() & own.keys():
        if key in _JOINED_LISTS:
            merged[key] = replace(own[key], value=_items(shared[key]) + _items(own[key]))
        elif key == "tools":
            tools = dict(shared[key].mapping())
            for name, tool in own[key].mapping().items():
                base = tools[name].mapping() if name in tools else {}
                tools[name] = replace(tool, value=_override(base, tool.mapping()))
            merged[key] = replace(own[key], value=tools)
    return merged


def _items(node: Node) -> list[Node]:
    return node.listed() if node.name in ("secrets", "tags") else node.items()


def _override(shared: dict[str, Node], own: dict[str, Node]) -> dict[str, Node]:
    displaced = {key for rivals in _RIVALS if rivals & own.keys() for key in rivals}
    return {key: node for key, node in shared.items() if key not in displaced} | own
