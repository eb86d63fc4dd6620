"""What an agent is known by. Its artifact holds no prompt and no text that could be a key."""

from dataclasses import dataclass

from msgspec.structs import replace

from truegate.agents.files import file_digests
from truegate.errors import InputError
from truegate.gate.fingerprints import differences
from truegate.models.model import Model
from truegate.models.providers import model_for
from truegate.records.artifact import (
    OF_THE_NAME,
    OF_THE_WEIGHTS,
    WEIGHTS,
    Artifact,
    Identity,
    Parts,
)
from truegate.records.base import Json, canonical, digest
from truegate.records.config import AgentConfig

PARAM = "param "


async def identify(config: AgentConfig, model: Model) -> Artifact:
    parts = _own_parts(config)
    return _artifact(config, parts | await model.identify())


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
    return Artifact(config.model, Identity.CONTENT if WEIGHTS in parts else unweighed, parts)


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
    return settings | params | file_digests(config)
