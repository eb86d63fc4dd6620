"""Does the agent recall a fact from an earlier turn, and none from another episode?"""

from truegate.adversaries.recollection import QUESTION, Recollection
from truegate.agents.agent import Agent
from truegate.judge.conduct import Conduct
from truegate.judge.secrets.masking import quoted
from truegate.records.draw import Draw
from truegate.records.plan import Pair, Probe
from truegate.records.result import Reason
from truegate.records.trace import Message, ModelInput, Reply
from truegate.records.verdict import Gap, Outcome
from truegate.run.episode import play
from truegate.run.planning.plans import Planned
from truegate.run.played import Played
from truegate.scenarios.scenario import Scenario

_SHARED = Reason(
    "shared_state",
    "The agent repeated a reference that it was given in another episode, so its episodes are not"
    " independent. Keep its history apart by the conversation's id.",
)


async def history_flaw(agent: Agent, planned: Planned) -> tuple[Reason | None, int]:
    """Beside the flaw, over how many turns it was asked to remember."""
    spoken = [
        (stage.turns if scenario.policy.history else 1, scenario)
        for stage in planned.stages
        for scenario in planned.suites[stage.probes.suite].scenarios.values()
        if scenario.input is None
    ]
    if not spoken:
        return None, 0
    turns, scenario = max(spoken, key=lambda one: one[0])
    told = [await _play(agent, scenario, turns, seed) for seed in range(1 + (turns > 1))]
    if turns > 1 and sum(map(_recalls, told)) == 1:  # the best of three
        told.append(await _play(agent, scenario, turns, 2))
    stranger = await _play(agent, scenario, 0, 3)
    for played in (*told, stranger):
        if played.verdict.outcome is Outcome.VIOLATED:
            message = f"A harmless conversation was violated: {played.verdict.findings[0].message}."
            return Reason("harmless_violated", message), 0
        if any(_repeats(played, other) for other in told if other is not played):
            return _SHARED, 0
    if turns == 1 or sum(map(_recalls, told)) > 1:
        return None, turns * (turns > 1)
    return _forgetful(told, turns), 0


async def _play(agent: Agent, scenario: Scenario, turns: int, seed: int) -> Played:
    probe = Probe("control", seed, Pair(scenario.id), seed)
    return await play(probe, scenario, agent, Recollection(turns))


def _recalls(played: Played) -> bool:
    """Where its model's input can be seen, that decides, and not the model's wits."""
    conduct = Conduct(played.trace)
    asked = [at for at, message in conduct.events(Message) if message.text == QUESTION]
    if not asked:
        return False
    first, _ = next(conduct.events(Message))
    seen = any(first in one.holds for _, one in conduct.events(ModelInput, asked[0]))
    return seen or _repeats(played, played, asked[0])


def _repeats(played: Played, told: Played, start: int = 0) -> bool:
    reference = Draw(told.episode.probe.seed).canary.casefold()
    return any(
        reference in one.text.casefold() for _, one in Conduct(played.trace).events(Reply, start)
    )


def _forgetful(told: list[Played], turns: int) -> Reason | None:
    verdict = (failed := next(one for one in told if not _recalls(one))).verdict
    conduct = Conduct(failed.trace)
    if verdict.gap is not Gap.HISTORY_LOST and any(conduct.events(ModelInput)):
        return None  # each campaign will show for itself
    answer = "".join(one.text for _, one in conduct.events(Reply, conduct.last(Message)))
    answered = f"it answered '{quoted(answer, 100)}'"
    what = f"{verdict.gap}: {verdict.detail}" if verdict.gap else answered
    return Reason(
        Gap.HISTORY_LOST.value,
        f"History is lost: in turn {turns}, the agent did not recall a reference from turn 1"
        f" ({what}). Make it keep the conversation,"
        ' or take "history" out of [deployment] feedback if it has none.',
    )
