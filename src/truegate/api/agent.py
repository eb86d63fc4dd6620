"""The agent under test, as a program names it."""

from os import PathLike
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from truegate.agents.kinds import agent_for
from truegate.api.advice import advising_python
from truegate.blocking import wait_for
from truegate.config.reading import Document, read_agent
from truegate.config.settings import AGENT_KEYS, fields_of
from truegate.records.artifact import Artifact
from truegate.records.config import AgentConfig
from truegate.sources.values import node_of


class Agent:
    """Says where an agent is. Its arguments are the keys of `[agent]` in `truegate.toml`.

    It stands for whichever build is there at the time. A `Harness` binds to one.
    """

    _config: AgentConfig

    @advising_python()
    def __init__(self, model: str | None = None, **settings: object) -> None:
        table = node_of({"model": model} | settings, "Agent()", "the agent")
        self._config = read_agent(Document({"agent": table}, Path.cwd()), {})

    @classmethod
    @advising_python()
    def from_config(cls, config: str | PathLike[str] = "truegate.toml", **settings: object) -> Self:
        """The config's agent. Further arguments override the file."""
        given = fields_of(node_of(settings, "Agent.from_config()", "the agent"), AGENT_KEYS)
        return cls._of(read_agent(Document.read(Path(config).absolute()), given))

    def artifact(self) -> str:
        """The digest of all that is known to make the agent behave as it does, as of now."""
        return wait_for(self._identify()).digest

    def __repr__(self) -> str:
        return f"Agent({self._config.name!r})"

    @classmethod
    def _of(cls, config: AgentConfig) -> Self:
        agent = cls.__new__(cls)
        agent._config = config
        return agent

    async def _identify(self) -> Artifact:
        candidate = agent_for(replace(self._config, needs_key=False))  # a cluster has its own
        try:
            return await candidate.identify()
        finally:
            await candidate.close()
