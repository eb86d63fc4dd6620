"""The options by which a page's commands reach a stored run's agent, and not the config's."""

import os
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from truegate.blocking import wait_for
from truegate.cli.hints import invocation
from truegate.config.reading import read_config
from truegate.errors import InputError
from truegate.models.providers import model_for
from truegate.models.wire import WireModel
from truegate.records.config import AgentConfig, Config
from truegate.records.plan import RunPlan
from truegate.report.html.commands import Invocation

_UNKNOWN_CONFIG = "THE_RUNS_CONFIG"
"""A run does not record where its config lay. No command works until this is replaced."""


def invocation_for(plan: RunPlan, store: Path) -> Invocation:
    typed = invocation({"store": store})
    if not typed.configured:
        return typed
    try:
        config = read_config(None, {}, needs_model=False)
    except InputError:
        config = None
    if "model" not in plan.artifact.parts:
        same = config is not None and config.agent.name == plan.artifact.model
        return typed if same else invocation({"store": store, "config": _UNKNOWN_CONFIG})
    if config is None or not _can_serve(config, plan):
        return replace(invocation({"store": store, "config": os.devnull}), configured=False)
    return invocation({"store": store, **_overrides(config, plan)})


def _can_serve(config: Config, plan: RunPlan) -> bool:
    """No option puts a model in a program's place, or names the built-in suite."""
    built_in = any(source.suite is None for source in plan.sources.values())
    has_built_in = any(stage.suite is None for stage in config.terms.stages)
    return not config.agent.program and (has_built_in or not built_in)


def _overrides(config: Config, plan: RunPlan) -> dict[str, str]:
    """A run records its address without the query, and none with a password is accepted."""
    model, address = plan.artifact.parts["model"], plan.artifact.parts.get("base_url")
    found = {} if model == config.agent.model else {"model": model}
    if address and address != _address(structs.replace(config.agent, model=model)):
        found["base_url"] = address
    suites = {source.suite for source in plan.sources.values() if source.suite}
    if len(suites) == 1 and suites.isdisjoint(str(one.suite) for one in config.terms.stages):
        found["suite"] = suites.pop()
    return found


def _address(agent: AgentConfig) -> str | None:
    """As a run would record it. A provider's own `identify` may ask its server."""
    try:
        model = model_for(structs.replace(agent, needs_key=False))
    except InputError:
        return None
    parts = wait_for(WireModel.identify(model)) if isinstance(model, WireModel) else {}
    return parts.get("base_url")
