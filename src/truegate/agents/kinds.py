"""From a config to its agent."""

from truegate.agents.agent import Candidate
from truegate.agents.command import CommandProgram
from truegate.agents.model_loop import ModelAgent
from truegate.agents.programs.agent import ProgramAgent
from truegate.agents.programs.interfaces import Door
from truegate.agents.python.program import PythonProgram
from truegate.models.meter import Meter
from truegate.models.providers import model_for
from truegate.records.config import AgentConfig, Budget, Kind


def agent_for(config: AgentConfig, meter: Meter | None = None) -> Candidate:
    """Nothing is started or reached until the agent is used."""
    meter = meter or Meter(Budget())
    if config.kind is Kind.MODEL:
        return ModelAgent(config, meter.on_agent(model_for(config)))
    if config.kind is Kind.PYTHON:
        return ProgramAgent(config, PythonProgram(config), None, meter)
    door = _door(config, meter)
    if config.kind is Kind.HTTP:
        from truegate.agents.http.program import HttpProgram

        return ProgramAgent(config, HttpProgram(config), door, meter)
    return ProgramAgent(config, CommandProgram(config, door.variables), door, meter)


def _door(config: AgentConfig, meter: Meter) -> Door:
    if config.tapped:
        from truegate.agents.tap.door import TapDoor

        return TapDoor(config, meter)
    from truegate.agents.mcp.door import McpDoor

    return McpDoor(config)
