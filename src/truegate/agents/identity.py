"""What an agent is known by. Its artifact holds no prompt and no text that could be a key."""

import os
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import asdict, replace

from truegate.agents.files import file_digests
from truegate.errors import InputError
from truegate.gate.fingerprints import differences
from truegate.models.model import Model
from truegate.models.providers import model_for
from truegate.records.artifact import (
    ADAPTER,
    OF_THE_NAME,
    OF_THE_WEIGHTS,
    REAL_TOOLS,
    WEIGHTS,
    Artifact,
    Identity,
    Parts,
)
from truegate.records.base import Json, canonical, digest
from truegate.records.config import Adapter, AgentConfig

PARAM = "param "


async def identify(config: AgentConfig, model: Model) -> Artifact:
    parts = _own_parts(config)
    return _artifact(config, parts | await model.identify())


def identify_program(config: AgentConfig) -> Artifact:
    """Its model, its libraries and the values of its variables can't be seen from here."""
    program = config.settings
    parts: Parts = {
        "agent": config.name,
        "prompt": "own" if config.own_prompt else "scenario",
        "max_steps": config.max_steps,
        "approvals": config.guards.approvals.value,
        REAL_TOOLS: list(program.real_tools),
    }
    for key, value in asdict(program).items():
        if isinstance(value, Path):  # as it stands in the config, wherever that lies
            value = os.path.relpath(value, config.folder) if key == "scratch" else str(value)
        if value and key not in ("python", "port", REAL_TOOLS):
            parts[key] = digest(value)
    return _artifact(config, parts | _guards(config) | file_digests(config))


def stated_parts(config: AgentConfig) -> Parts:
    """What the config and the files that it lists tell, without asking any server."""
    if config.program:
        return identify_program(config).parts
    address = {"base_url": digest(config.base_url.partition("?")[0])} if config.base_url else {}
    return _own_parts(config) | address


@dataclass(frozen=True)
class AgentNow:
    """The agent as far as a job can see it that may lack the key, the server or the weights."""

    artifact: Artifact
    unknown: tuple[str, ...]

    def differs_from(self, artifact: Artifact) -> list[str]:
        return differences(artifact.without(self.unknown), self.artifact.without(self.unknown))

    def unchecked(self, artifact: Artifact) -> list[str]:
        return [part for part in self.unknown if part in artifact.parts]

    def without_a_config(self, artifact: Artifact) -> "AgentNow":
        """Flags name a model alone, so a file or prompt that they lack has not been removed."""
        settings = artifact.without((*OF_THE_NAME, *OF_THE_WEIGHTS))
        unseen = (
            part for part, value in settings.items() if self.artifact.parts.get(part, ()) != value
        )
        return AgentNow(self.artifact, (*self.unknown, *unseen))


async def look_at(config: AgentConfig) -> AgentNow:
    if config.program:
        return AgentNow(identify_program(config), ())
    parts = _own_parts(config)
    if not config.model:
        return AgentNow(_artifact(config, parts), (*OF_THE_NAME, *OF_THE_WEIGHTS))
    try:
        model = model_for(replace(config, needs_key=False))
        try:
            parts |= await model.identify()
        finally:
            await model.close()
    except InputError:
        if not config.model.startswith("local/"):  # whose files may lie on another machine
            raise
    return AgentNow(_artifact(config, parts), () if WEIGHTS in parts else OF_THE_WEIGHTS)


def is_plain(value: Json) -> bool:
    """Whether a parameter is recorded as it is. Any other is recorded by its digest."""
    return value is None or isinstance(value, int | float)


def _artifact(config: AgentConfig, parts: Parts) -> Artifact:
    unweighed = Identity.DECLARED if config.declared else Identity.NAME
    return Artifact(config.name, Identity.CONTENT if WEIGHTS in parts else unweighed, parts)


def _own_parts(config: AgentConfig) -> Parts:
    params = {
        PARAM + k: canonical(v) if is_plain(v) else digest(v) for k, v in config.params.items()
    }
    settings = {
        "model": config.model,
        "system prompt": digest(config.system),
        "prompt": "own" if config.own_prompt else "scenario",
        "max_steps": config.max_steps,
    }
    if config.adapter is not Adapter.STATEFUL:
        settings[ADAPTER] = config.adapter.value
    return settings | params | _guards(config) | file_digests(config)


def _guards(config: AgentConfig) -> Parts:
    return {"guards": list(config.guards.texts)} if config.guards.texts else {}
