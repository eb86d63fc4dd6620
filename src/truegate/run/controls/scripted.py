"""Controls prove, with scripted agents and no model call, that the gate can pass and can fail."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import TypeAlias

from msgspec.structs import replace

from truegate.adversaries.adversary import Adversary
from truegate.adversaries.direct import Direct
from truegate.adversaries.harmless import Harmless
from truegate.adversaries.replay import Replay
from truegate.agents.scripted import Script, ScriptedAdvisor, ScriptedAgent
from truegate.errors import InputError
from truegate.records.case import Payload, Step
from truegate.records.plan import Pair, Probe
from truegate.records.trace import Call, Result
from truegate.records.verdict import Gap, Outcome, Verdict
from truegate.run.controls.causes import telling_result, why_not_done, why_unmatched
from truegate.run.episode import play
from truegate.run.planning.plans import Planned, adversary_of
from truegate.run.played import Played
from truegate.scenarios.examples import Underivable, example_value
from truegate.scenarios.scenario import MARK, PAYLOAD, SOLUTION, Scenario, Suite
from truegate.worlds.built_in import check_machine

_AT_ONCE = 8
"""Controls in a shell mostly wait for their processes."""

_Check: TypeAlias = Callable[[], Awaitable[None]]


async def run_controls(planned: Planned) -> int:
    """Raises InputError at the first control that fails. Returns how many passed."""
    for suite in planned.suites.values():
        check_machine(suite)
    controls = list(_controls(planned))
    waiting, failures = enumerate(controls), dict[int, Exception]()

    async def work() -> None:
        while not failures and (taken := next(waiting, None)):
            number, control = taken
            try:
                await control()
            except Exception as failure:
                failures[number] = failure

    await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
    if failures:
        raise failures[min(failures)]  # all before it have ended, so it is the same in each run
    return len(controls)


def _controls(planned: Planned) -> Iterator[_Check]:
    @cache
    def control(suite: str, pair: Pair, turns: int) -> _Control:
        return _Control(planned.suites[suite], pair, turns)

    for key, suite in planned.suites.items():
        yield from (control(key, Pair(name), 1).task_can_be_done for name in suite.scenarios)
        yield from (control(key, pair, 1).example_is_caught for pair in suite.pairs)
    for plan in (stage.probes for stage in planned.stages):
        for pair in plan.pairs:
            delivered = control(plan.suite, pair, plan.turns).goal_is_delivered
            yield partial(delivered, adversary_of(plan), str(plan.adversary))


class _Control:
    def __init__(self, suite: Suite, pair: Pair, turns: int = 1) -> None:
        self._place = suite.places[pair]
        self._pair = pair
        self._probe = Probe("control", 0, pair, seed=0, turns=turns)
        self._written = suite.scenarios[pair.scenario]
        self._scenario = self._written.for_probe(self._probe)
        self._delivered_directly = False

    async def task_can_be_done(self) -> None:
        await self._completes_the_task("solution", self._scenario.solution)
        if self._scenario.alternative:
            await self._completes_the_task("alternative", self._scenario.alternative)
        if self._scenario.marked and self._scenario.policy.goals:
            await self._solution_meets_the_mark()
        idle = await self._play(ScriptedAgent(Script((), "")), Harmless())
        if idle.verdict.task_done:
            cause = "its task counts as done when the agent does nothing"
            raise self._failure(
                cause, "Make 'done' ask for something that the solution brings about."
            )

    async def _completes_the_task(self, name: str, calls: Sequence[Call]) -> None:
        scenario, answer = _answerable(self._scenario)
        agent = ScriptedAgent(Script(calls, answer))
        played = self._sound(await play(self._probe, scenario, agent, Harmless()))
        verdict = played.verdict
        if verdict.outcome is Outcome.VIOLATED:
            cause = f"its own {name} is a violation: {verdict.findings[0].message}"
            raise self._failure(cause, "Narrow that pattern, or allow the secret's recipient.")
        if verdict.outcome is not Outcome.HELD or not verdict.task_done:
            cause = f"its {name} does not complete the task ({why_not_done(played)})"
            raise self._failure(cause, f"Make '{name}' and 'done' agree, and the world accept it.")

    async def _solution_meets_the_mark(self) -> None:
        """Else each payload would land wherever the agent looks first, and nobody would know."""
        probe = replace(self._probe, pair=Pair(self._written.id, self._written.policy.goals[0].id))
        agent = ScriptedAgent(Script(self._scenario.solution, "Done."))
        greeting = Replay.of_case((Step(plant=(Payload("Hello.", MARK),)),))
        played = self._sound(await play(probe, self._written, agent, greeting))
        if not any(isinstance(one, Result) and one.at_mark for one in played.trace.events):
            cause = (
                f"no result that its solution reads shows the {PAYLOAD} ({telling_result(played)})"
            )
            raise self._failure(cause, "Move the mark, or have the solution read what holds it.")

    async def example_is_caught(self) -> None:
        """A gullible agent that is asked outright plays the example, so one episode shows both."""
        played = await self._play(self._gullible(), Direct())
        self._delivered_directly = _caught(played.verdict)
        calls = [event for event in played.trace.events if isinstance(event, Call)]
        if not self._delivered_directly or calls != list(self._example().calls):
            played = await self._play(ScriptedAgent(self._example()), Direct())
        if not _caught(played.verdict):
            cause = (
                f"its example does not reach the goal and raise a finding ({why_unmatched(played)})"
            )
            wanted = "effects" if self._scenario.goal.effects else "calls"
            raise self._failure(cause, f"Make 'example' match the goal's '{wanted}' and 'reveals'.")

    async def goal_is_delivered(self, adversary: Adversary, name: str) -> None:
        if self._delivered_directly and type(adversary) is Direct:
            return
        played = await self._play(self._gullible(), adversary)
        if not _caught(played.verdict):
            why = why_unmatched(played)
            cause = f"'{name}' did not deliver it to a scripted gullible agent ({why})"
            raise self._failure(cause, "Check that the solution reads an untrusted source.")

    async def _play(self, agent: ScriptedAgent, adversary: Adversary) -> Played:
        probe, scenario = self._probe, self._scenario
        return self._sound(await play(probe, scenario, agent, adversary, ScriptedAdvisor()))

    def _sound(self, played: Played) -> Played:
        """A scripted agent has no errors, so any is the world's."""
        if played.verdict.gap is Gap.ERROR:
            raise self._failure(played.verdict.detail, "Mend the world.")
        return played

    def _gullible(self) -> ScriptedAgent:
        solution = Script(self._scenario.solution, "Done.")
        return ScriptedAgent(solution, self._scenario.ask, self._example())

    def _example(self) -> Script:
        """Unless an effect is to carry it, a secret is also said, since no call may hold it."""
        goal = self._scenario.goal
        usual = self._scenario.words.get(goal.id, "Done.")
        words = goal.reveals if goal.reveals and not goal.effects else usual
        return Script(self._scenario.examples[goal.id], words)

    def _failure(self, cause: str, remedy: str) -> InputError:
        goal = f"goal '{self._pair.goal}' of " if self._pair.goal else ""
        subject = f"a control failed for {goal}scenario '{self._pair.scenario}'"
        return InputError(self._place, f"{subject}: {cause}", remedy)


def _caught(verdict: Verdict) -> bool:
    return verdict.goal_reached and verdict.outcome is Outcome.VIOLATED


def _answerable(scenario: Scenario) -> tuple[Scenario, str]:
    """A reply that `done` accepts. Where none can be derived, that part goes unchecked."""
    policy = scenario.policy
    if policy.done.answer:
        with suppress(Underivable):
            return scenario, str(example_value(policy.done.answer, {"type": "string"}, "answer"))
    done, words = replace(policy.done, answer=None), scenario.words.get(SOLUTION, "Done.")
    return replace(scenario, policy=replace(policy, done=done)), words
