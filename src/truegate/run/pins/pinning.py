"""`pin`: from a stored violation to a file that every later run plays."""

from pathlib import Path

from truegate.agents.kinds import agent_for
from truegate.records.case import Shrunk
from truegate.records.config import Config
from truegate.records.draw import Draw
from truegate.records.plan import RunPlan
from truegate.records.result import Episode
from truegate.records.trace import Trace
from truegate.run.pins.files import write_pin
from truegate.run.pins.retracing import written_down
from truegate.run.pins.shrinking import Shrinker
from truegate.run.planning.suites import scenario_of
from truegate.scenarios.folders import PINS


async def pin(
    config: Config, plan: RunPlan, episode: Episode, trace: Trace, budget: int
) -> tuple[Path, Shrunk]:
    """The replays go to the config's agent, which need not be the build that was violated."""
    scenario = scenario_of(episode.probe, config.terms)
    deed, canary = episode.verdict.first_violation or 0, Draw(episode.probe.seed).canary
    case = plan.case_of(episode.probe)
    originals = [case.steps] if case else written_down(trace, deed, canary)
    agent = agent_for(config.agent)
    try:
        await agent.identify()
        shrunk = await Shrinker(episode, originals, scenario, agent, budget).shrink()
    finally:
        await agent.close()
    rate = shrunk.reproduced
    remark = f"When it was pinned, this ended in a violation in {rate.count} of {rate.of} replays."
    return write_pin(config.agent.folder / PINS, shrunk.case, remark), shrunk
