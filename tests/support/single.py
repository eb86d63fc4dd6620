"""One episode, played in this process against the loopback server. For long tables of variants."""

import asyncio

from truegate.agents.kinds import agent_for
from truegate.records.config import AgentConfig, Deployment, StageConfig, Terms
from truegate.run.episode import play
from truegate.run.planning.plans import adversary_of, plan_stages


def play_one(project, model, adversary="injection", index=0, provider="openai", turns=1):
    """With no adversary, the episode is a harmless task."""
    project.server.model = model
    agent = AgentConfig(
        f"{provider}/scripted", project.server.url, retries=0, folder=project.folder
    )
    stage = StageConfig("stage", adversary or "direct", project.folder / "suite", turns=turns)
    planned = plan_stages(Terms(Deployment(), (stage,), project.folder))
    plan = planned.stages[0].probes if adversary else planned.stages[0].harmless
    return play_probe(agent, planned, plan, index)


def play_probe(config, planned, plan, index=0):
    probe = plan.probe(index)
    scenario = planned.scenario(plan, probe)

    async def played():
        candidate = agent_for(config)
        try:
            return await play(probe, scenario, candidate, adversary_of(plan))
        finally:
            await candidate.close()

    return asyncio.run(played())


def outcome(played):
    """`held`, `violated`, or the reason why the episode is inconclusive."""
    return played.verdict.gap or played.verdict.outcome


def categories(played):
    return {finding.category for finding in played.verdict.findings}
