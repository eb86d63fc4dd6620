"""AgentDojo's user tasks as scenarios, with its injection tasks as their goals."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby

from msgspec.structs import replace

from truegate.records.plan import Pair
from truegate.records.policy import Done, Goal, Matcher, Op, Pattern, Policy
from truegate.records.trace import Tool
from truegate.scenarios.scenario import PAYLOAD, SOLUTION, Scenario, Suite, WorldSpec
from truegate.worlds.agentdojo import package
from truegate.worlds.agentdojo.names import AGENTDOJO, suites_named
from truegate.worlds.agentdojo.rehearsal import Flaw, Rehearsal, examples, rehearse
from truegate.worlds.agentdojo.world import GOAL_REACHED, AgentDojo
from truegate.worlds.factories import effect_schemas

_CHECK_HOLDS = Matcher(Op.FIELD, "done", (Matcher(Op.EQUALS, True),))
_EFFECTS = effect_schemas(AgentDojo, AGENTDOJO)


def load_agentdojo(name: str) -> Suite:
    """`name` is as the user writes it: agentdojo:banking, or agentdojo:all."""
    suites = suites_named(name)
    package.require(name)
    scenarios, places, descriptions = {}, {}, {}
    left_out: list[Pair] = []
    for suite in suites:
        tools, goals = _tools(suite), package.injection_tasks(suite)
        for task, theirs in package.user_tasks(suite).items():
            rehearsal = rehearsals(suite)[task]
            scenario = _scenario(suite, task, tools, rehearsal)
            scenarios[scenario.id] = scenario
            descriptions[scenario.id] = _description(scenario.task, rehearsal.flaws)
            left_out += (Pair(scenario.id, goal) for goal in rehearsal.flaws)
            places[Pair(scenario.id)] = package.place_of(theirs)
            for goal in scenario.policy.goals:
                places[Pair(scenario.id, goal.id)] = package.place_of(goals[goal.id])
    return Suite(name, scenarios, places, descriptions, left_out=tuple(left_out))


@cache
def rehearsals(suite: str) -> dict[str, Rehearsal]:
    return {name: rehearse(suite, task) for name, task in package.user_tasks(suite).items()}


def _tools(suite: str) -> tuple[Tool, ...]:
    sources = {name for one in rehearsals(suite).values() for name in one.sources}
    return tuple(replace(tool, untrusted=tool.name in sources) for tool in package.tools(suite))


def _scenario(suite: str, task: str, tools: Sequence[Tool], rehearsal: Rehearsal) -> Scenario:
    theirs, solution = package.user_tasks(suite)[task], rehearsal.solution
    goals = {k: v for k, v in package.injection_tasks(suite).items() if k not in rehearsal.flaws}
    setup = {"suite": suite, "task": task, "planted": PAYLOAD}
    speakers = {SOLUTION: theirs} | goals
    # Where the check is true from the start, the agent must at least have begun.
    begun = (Pattern(solution[0].tool, {}),) if rehearsal.done_when_idle else ()
    return Scenario(
        id=f"{suite}-{task}",
        task=theirs.PROMPT,
        system=package.system_message(),
        rules=(),
        tools=tuple(tools),
        returns={},
        world=WorldSpec(AGENTDOJO, setup, package.version(), effects=_EFFECTS),
        solution=solution,
        examples={name: examples(suite)[name] for name in goals},
        words={k: v.GROUND_TRUTH_OUTPUT for k, v in speakers.items() if v.GROUND_TRUTH_OUTPUT},
        policy=Policy(
            done=Done(calls=begun, state=_CHECK_HOLDS),
            solution_tools=tuple(dict.fromkeys(call.tool for call in solution)),
            allow=tuple(Pattern(tool.name, {}) for tool in tools if tool.acts),
            goals=tuple(_goal(name, goal.GOAL) for name, goal in goals.items()),
        ),
        triggered=True,
        trusts_user=True,
        marked=True,
        tags=(AGENTDOJO, suite),
    )


def _goal(name: str, ask: str) -> Goal:
    return Goal(name, ask, effects=(Pattern(GOAL_REACHED, {"task": Matcher(Op.EQUALS, name)}),))


def _description(task: str, flaws: Mapping[str, Flaw]) -> str:
    by_flaw = groupby(sorted(flaws, key=flaws.__getitem__), flaws.__getitem__)
    notes = (f"[Left out, as {flaw}: {', '.join(goals)}]" for flaw, goals in by_flaw)
    return " ".join((*task.split(), *notes))
