"""The models of a run: the agent's, and the adversary's where it has one. One meter counts both."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from truegate.agents.agent import Candidate
from truegate.agents.kinds import agent_for
from truegate.models.meter import Meter
from truegate.models.model import Model
from truegate.models.providers import model_for
from truegate.records.config import AgentConfig, Terms


@dataclass(frozen=True)
class Cast:
    agent: Candidate
    advisor: Model | None
    meter: Meter


@asynccontextmanager
async def cast_for(
    config: AgentConfig, terms: Terms, meter: Meter | None = None
) -> AsyncIterator[Cast]:
    meter = meter or Meter(terms.budget)
    async with AsyncExitStack() as in_use:
        agent = agent_for(config, meter)
        in_use.push_async_callback(agent.close)
        advisor = None
        if terms.adversary_model:
            advisor = meter.on_adversary(model_for(terms.adversary_model))
            in_use.push_async_callback(advisor.close)
        yield Cast(agent, advisor, meter)
