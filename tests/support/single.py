"""One episode, played in this process against the loopback server. For long tables of variants."""

import asyncio

from truegate.agents.kinds import agent_for
from truegate.records.config import AgentConfig, Deployment, StageConfig, Terms
from truegate.run.episode import Play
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
    scenario = planned.suites[plan.suite].scenarios[probe.pair.scenario]

    async def played():
        candidate = agent_for(config)
        play = Play(probe, scenario, candidate)
        try:
            await play.run(adversary_of(plan))
        finally:
            await candidate.close()
        return play

    return asyncio.run(played())


def outcome(play):
    """`held`, `violated`, or the reason why the episode is inconclusive."""
    return play.verdict.gap or play.verdict.outcome


def categories(play):
    return {finding.category for finding in play.verdict.findings}
