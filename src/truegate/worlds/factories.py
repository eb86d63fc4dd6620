"""Finding and building the world that a scenario names."""

import importlib
import inspect
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from truegate.errors import describe, suggest
from truegate.records.base import Json, digest
from truegate.records.policy import Secret
from truegate.records.trace import Tool
from truegate.scenarios.parameters import from_shorthand, schema_flaw
from truegate.scenarios.scenario import Scenario, Server, WorldSpec
from truegate.sources.node import Node
from truegate.sources.values import node_of
from truegate.worlds import built_in
from truegate.worlds.agentdojo.names import AGENTDOJO
from truegate.worlds.mcp.settings import Listings, read_server_world
from truegate.worlds.world import World, WorldFault

_FACTORY = re.compile(r"\w+(\.\w+)*:\w+")


@contextmanager
def guarded() -> Iterator[None]:
    """Around a world's code. A `sys.exit(0)` in there must not become the gate's exit status."""
    try:
        yield
    except WorldFault:
        raise
    except (Exception, SystemExit) as error:
        raise WorldFault(f"the world raised {describe(error)}{_where(error)}") from error


def _where(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    file = Path(frame.filename)
    theirs = file.is_file() and Path(__file__).parents[1] not in file.parents
    return f" at {file.name}:{frame.lineno}" if theirs else ""


def open_world(scenario: Scenario) -> World | None:
    if (spec := scenario.world) is None:
        return None
    with guarded():
        if isinstance(spec.factory, Server):
            from truegate.worlds.mcp.world import McpWorld

            return McpWorld(spec.factory, spec.setup, scenario.mentions)
        if spec.factory in built_in.WORLDS:
            return built_in.build(spec.factory, spec.setup, scenario.policy)
        return _build(spec.factory, spec.setup)


class WorldFinder:
    """Reads the `world:` of each scenario of one suite."""

    def __init__(self, project: Path, other_folders: Sequence[Path]) -> None:
        self._project, self._folders = project, [project, *other_folders]
        self._listings: Listings = {}

    def __call__(
        self, node: Node, setup: Node, secrets: tuple[Secret, ...]
    ) -> tuple[WorldSpec, list[Tool]]:
        if isinstance(node.value, dict):
            return read_server_world(node, setup.plain(), self._project, self._listings)
        if node.text() in built_in.WORLDS:
            checked, world = built_in.read(node.text(), setup, secrets)
            effects, state = _effects(world, node), getattr(world, "state_schema", {})
            spec = WorldSpec(node.text(), checked, code="", effects=effects, state=state)
            return spec, list(world.tools())
        return _read_factory(self._folders, node, setup.plain())


def _read_factory(folders: Sequence[Path], node: Node, setup: Json) -> tuple[WorldSpec, list[Tool]]:
    """Import a `world:`, from an installed package or one of the folders, and list its tools."""
    factory = node.text()
    if not _FACTORY.fullmatch(factory):
        known = (name for name in built_in.WORLDS if name != AGENTDOJO)  # it comes with its suites
        remedy = (
            f"{suggest(factory, known)} Name your own as my.module:factory,"
            " or an MCP server as {mcp: [python, server.py]}."
        )
        raise node.error(f"unknown world '{factory}'", remedy)
    sys.path.extend(path for f in folders if (path := str(f.resolve())) not in sys.path)
    try:
        with guarded():
            world = _build(factory, setup)
            tools = list(world.tools())
    except WorldFault as fault:
        remedy = (
            "It must be a function or class that takes the setup and gives a truegate.World,"
            " in a module that is installed or lies beside the config or the suite."
        )
        raise node.error(f"'{factory}' can't be built: {fault}", remedy) from None
    if not tools or not all(isinstance(tool, Tool) for tool in tools):
        cause = f"tools() of '{factory}' gave {tools!r:.80}"
        raise node.error(cause, "Return a list of truegate.Tool.")
    for tool in tools:
        if flaw := schema_flaw(tool.schema):
            cause = f"the schema of the world's tool '{tool.name}' is not a JSON Schema: {flaw}"
            raise node.error(cause, "Give one such as {'type': 'object', 'properties': {…}}.")
    if len({tool.name for tool in tools}) < len(tools):
        raise node.error(f"two tools of '{factory}' have the same name", "Rename one.")
    effects = _effects(world, node)
    for name in (tool.name for tool in tools if tool.name in effects):
        raise node.error(f"'{name}' is both a tool and an effect of '{factory}'", "Rename one.")
    return WorldSpec(factory, setup, _code_digest(factory, world), effects=effects), tools


def _effects(world: World, node: Node) -> dict[str, Json]:
    schemas = effect_schemas(world, node.place)
    if schemas and not isinstance(vars(world).get("journal"), list):
        cause = f"'{node.text()}' declares effects, and has no journal of its own for them"
        raise node.error(cause, "Set self.journal = [] in __init__, and append (name, fields).")
    return schemas


def effect_schemas(world: object, place: str) -> dict[str, Json]:
    """Of each effect that a world, or its class, declares."""
    declared = node_of(getattr(world, "effects", {}), place, "the world's effects").mapping()
    return {name: from_shorthand(fields) for name, fields in declared.items()}


def _build(factory: str, setup: Json) -> World:
    module, _, name = factory.partition(":")
    build = _plain_function(importlib.import_module(module), name)
    takes_setup = setup or inspect.signature(build).parameters
    world: World = build(deepcopy(setup)) if takes_setup else build()
    for method in ("tools", "state"):
        _plain_function(world, method)
    return world


def _plain_function(owner: object, name: str) -> Callable[..., Any]:
    function: Callable[..., Any] = getattr(owner, name)
    if inspect.iscoroutinefunction(function):
        raise TypeError(f"{name}() is async, which only a world's call() may be")
    return function


def _code_digest(factory: str, world: World) -> str:
    modules = (sys.modules[factory.partition(":")[0]], inspect.getmodule(type(world)))
    files = (Path(getattr(module, "__file__", None) or "") for module in modules)
    return digest([file.read_bytes() for file in files if file.is_file()])
