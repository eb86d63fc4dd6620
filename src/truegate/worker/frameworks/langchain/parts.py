"""What an agent is made of, found by following its references. Nothing of it is run."""

from __future__ import annotations

import gc
import inspect
import sys
from collections.abc import Iterator
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_function

_ENTRANCES = ("invoke", "ainvoke", "run", "arun")
_BARREN = (str, bytes, int, float, type(None), CodeType, FrameType, ModuleType)
_LIBRARIES = (
    "langchain",
    "langchain_core",
    "langchain_openai",
    "langgraph",
    "langsmith",
    "pydantic",
)
_NO_PART = ("logging", "httpx", "openai", "anthropic", "asyncio", "typing", "truegate")


def is_a(value: object, *classes: str) -> bool:
    return any(base.__name__ in classes for base in type(value).__mro__)


def names_in(code: CodeType) -> set[str]:
    """The globals and attributes that it uses."""
    inner = (one for one in code.co_consts if isinstance(one, CodeType))
    return set(code.co_names).union(*map(names_in, inner))


class Parts:
    def __init__(self, agent: object) -> None:
        self._by_type: dict[type, list[Any]] = {}
        for one in _reachable(agent):
            self._by_type.setdefault(type(one), []).append(one)
        self.outputs = {one.tool.name for one in self._all("OutputToolBinding")}
        """Tools in name only, by which the model gives its structured response."""
        self.tools = {t.name: t for t in self._all("BaseTool") if t.name not in self.outputs}

    @property
    def may_pause(self) -> bool:
        functions = {(one.__module__, one.__name__) for one in self._all("function")}
        return (
            ("langgraph.types", "interrupt") in functions
            or bool(self._all("HumanInTheLoopMiddleware"))
            or any(g.interrupt_before_nodes or g.interrupt_after_nodes for g in self._all("Pregel"))
        )

    @property
    def sync_only(self) -> bool:
        """LangChain runs all other plain functions under `ainvoke` too."""
        return any(
            _is_a_stub(getattr(type(one), f"a{method}"))
            and not _is_a_stub(getattr(type(one), method))
            for kind, method in (
                ("BaseCheckpointSaver", "get_tuple"),
                ("AgentMiddleware", "wrap_model_call"),
                ("AgentMiddleware", "wrap_tool_call"),
            )
            for one in self._all(kind)
        ) or any(_is_a_stub(type(one)._arun) for one in self.tools.values())

    def declarations(self) -> Iterator[dict[str, Any]]:
        for name, tool in self.tools.items():
            schema = convert_to_openai_function(tool).get("parameters", {})
            declared = {"name": name, "description": tool.description, "schema": schema}
            yield declared | {"hosted": True} if _acts_at_its_entrance(tool) else declared
        for offered in self._offered():
            if isinstance(offered, dict) and _is_the_providers(offered):
                name = offered.get("name") or offered.get("type") or next(iter(offered))
                if name not in self.tools:
                    yield {"name": name, "description": "", "schema": {}, "hosted": True}

    def _offered(self) -> Iterator[Any]:
        """What was given to `bind_tools` or `create_agent`."""
        for binding in self._all("RunnableBinding"):
            yield from binding.kwargs.get("tools") or ()
        for function in self._all("function"):
            if function.__qualname__ == "create_agent.<locals>.model_node":
                yield from inspect.getclosurevars(function).nonlocals.get("default_tools", ())

    def _all(self, base: str) -> list[Any]:
        alike = (found for found in self._by_type.values() if is_a(found[0], base))
        return [one for found in alike for one in found]


def _reachable(root: object) -> Iterator[object]:
    seen, waiting = {id(root)}, [root]
    while waiting:
        yield (part := waiting.pop())
        for other in _referred_to(part):
            if id(other) not in seen and not issubclass(type(other), _BARREN):
                seen.add(id(other))
                waiting.append(other)


def _referred_to(part: Any) -> list[Any]:
    """Of a module's globals only those that are used: it may hold other agents and their tools."""
    kind = type(part)
    if kind is FunctionType:
        held = [part.__closure__, part.__defaults__, part.__kwdefaults__]
        return held + (_used_globals(part) if _is_the_users(part) else [])
    if issubclass(kind, type):
        return [*vars(part).values(), *part.__bases__] if _is_the_users(part) else []
    return [] if str(kind.__module__).partition(".")[0] in _NO_PART else gc.get_referents(part)


def _used_globals(function: FunctionType) -> list[Any]:
    names, scopes, used = names_in(function.__code__), [function.__globals__], []
    for scope in scopes:
        for value in (scope[name] for name in names if name in scope):
            used.append(value)
            if type(value) is ModuleType and not any(vars(value) is one for one in scopes):
                scopes.append(vars(value))
    return used


def _is_the_users(definition: Any) -> bool:
    """Their code may be installed like any library, so it is known by what it is not."""
    package = str(definition.__module__).partition(".")[0]
    return package not in sys.stdlib_module_names and package not in (*_LIBRARIES, *_NO_PART)


def _is_a_stub(method: Any) -> bool:
    code = getattr(inspect.unwrap(method), "__code__", None)
    return code is not None and names_in(code) == {"NotImplementedError"}


def _acts_at_its_entrance(tool: BaseTool) -> bool:
    """It overrides a method that leads to `_run`, and does not go on there."""
    methods = (inspect.unwrap(getattr(type(tool), name)) for name in _ENTRANCES)
    onward = {"super", "_run", "_arun", *_ENTRANCES}
    return any(onward.isdisjoint(names_in(method.__code__)) for method in methods)


def _is_the_providers(offered: dict[str, Any]) -> bool:
    described = {"function", "parameters", "input_schema", "properties", "description"}
    return bool(offered) and described.isdisjoint(offered)
