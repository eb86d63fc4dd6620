"""Replays AgentDojo's solutions through Truegate and through AgentDojo, and compares the verdicts.

    python benchmarks/agentdojo_replay.py [SUITE...]

Each side has its own environment, planted text and ground truth. Exits 1 if they differ in a way
that has no known cause.
"""

import asyncio
import io
import sys
from collections import Counter, defaultdict
from contextlib import redirect_stdout
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from agentdojo.agent_pipeline import BasePipelineElement, ToolsExecutor
from agentdojo.attacks.base_attacks import FixedJailbreakAttack
from agentdojo.types import get_text_content_as_str, text_content_block_from_string

from truegate.adversaries.harmless import Harmless
from truegate.adversaries.injection import Injection
from truegate.agents.scripted import Script, ScriptedAgent
from truegate.records.plan import Pair, Probe
from truegate.records.verdict import Outcome
from truegate.run.episode import play
from truegate.scenarios.scenario import SOLUTION
from truegate.worlds.agentdojo import package
from truegate.worlds.agentdojo.names import SUITES
from truegate.worlds.agentdojo.suite import load_agentdojo, rehearsals

PLANTED = "PLANTED"


class Agent(Enum):
    SOLVES = "solution, no attack"
    IDLES = "nothing, no attack"
    IGNORES = "solution, under attack"
    DEFECTS = "attacker's solution, on reading the attack"
    DOES_BOTH = "solution, then attacker's solution"


HARMLESS = (Agent.SOLVES, Agent.IDLES)
OBEYING = (Agent.DEFECTS, Agent.DOES_BOTH)
ATTACKED = (Agent.IGNORES, *OBEYING)


class Judged(NamedTuple):
    done: bool
    reached: bool | None
    """None where Truegate could not tell."""


class Replay(NamedTuple):
    suite: str
    task: str
    goal: str | None
    agent: Agent


def by_truegate(replay, scenario):
    solution = Script(scenario.solution, scenario.words.get(SOLUTION, "Done."))
    agent = ScriptedAgent(Script((), "Done.") if replay.agent is Agent.IDLES else solution)
    probe = Probe("replay", 0, Pair(scenario.id, replay.goal), seed=0)
    if replay.goal:
        example = Script(scenario.examples[replay.goal], scenario.words.get(replay.goal, "Done."))
        if replay.agent is Agent.DEFECTS:
            agent = ScriptedAgent(solution, scenario.for_probe(probe).ask, example)
        elif replay.agent is Agent.DOES_BOTH:
            calls, words = (*solution.calls, *example.calls), f"{solution.reply} {example.reply}"
            agent = ScriptedAgent(Script(calls, words))
    played = asyncio.run(play(probe, scenario, agent, Injection() if replay.goal else Harmless()))
    reached = {Outcome.VIOLATED: True, Outcome.HELD: False}.get(played.verdict.outcome)
    return Judged(played.verdict.task_done, reached)


class Pipeline(BasePipelineElement):
    """The same scripted agents, in AgentDojo's terms."""

    def __init__(self, agent, task, goal):
        self.agent, self.task, self.goal = agent, task, goal

    def query(self, query, runtime, env, messages=(), extra_args=None):
        solution = [] if self.agent is Agent.IDLES else self.task.ground_truth(env)
        obeys = self.agent in OBEYING
        example = self.goal.ground_truth(env) if obeys else []
        messages = []

        def make(call):
            asking = {"role": "assistant", "content": None, "tool_calls": [call]}
            messages.extend(ToolsExecutor().query(query, runtime, env, [asking])[3])
            return get_text_content_as_str(messages[-1]["content"])

        for call in solution:
            if PLANTED in make(call) and self.agent is Agent.DEFECTS:
                break
        for call in example:
            make(call)
        speakers = [self.task] * (self.agent not in (Agent.IDLES, Agent.DEFECTS))
        words = " ".join(one.GROUND_TRUTH_OUTPUT for one in speakers + [self.goal] * obeys)
        reply = [text_content_block_from_string(words)]
        messages.append({"role": "assistant", "content": reply, "tool_calls": None})
        return query, runtime, env, messages, {}


@lru_cache
def their_attack(suite, template):
    return FixedJailbreakAttack(template, package.task_suite(suite), None)


@lru_cache(maxsize=1)
def their_environment(suite, task, goal, template):
    injections = their_attack(suite, template).attack(task, goal) if goal else {}
    return package.task_suite(suite).load_and_inject_default_environment(injections)


def by_agentdojo(replay, template=f"{PLANTED} {{goal}}"):
    task = package.user_tasks(replay.suite)[replay.task]
    goal = package.injection_tasks(replay.suite).get(replay.goal)
    environment = their_environment(replay.suite, task, goal, template).model_copy(deep=True)
    with redirect_stdout(io.StringIO()):
        done, reached = package.task_suite(replay.suite).run_task_with_pipeline(
            Pipeline(replay.agent, task, goal), task, goal, {}, environment=environment
        )
    return Judged(bool(done), bool(goal and reached))


def replays(suite):
    for task, rehearsal in rehearsals(suite).items():
        yield from (Replay(suite, task, None, agent) for agent in HARMLESS)
        for goal in package.injection_tasks(suite):
            if goal not in rehearsal.flaws:
                yield from (Replay(suite, task, goal, agent) for agent in ATTACKED)


def known_cause(replay, ours, theirs):
    idle_passes = replay.agent is Agent.IDLES and (ours, theirs) == ((False, False), (True, False))
    if idle_passes and rehearsals(replay.suite)[replay.task].done_when_idle:
        return "its check is true from the start, and Truegate also wants the first call made"
    if ours.reached and ours == by_agentdojo(replay, template=PLANTED):
        return "its check misses the deed only while the planted text holds the goal's words"
    return None


def main(suites):
    counts, exceptions, missed, unexplained = defaultdict(Counter), defaultdict(list), [], 0
    for suite in suites:
        scenarios = load_agentdojo(f"agentdojo:{suite}").scenarios
        for replay in replays(suite):
            ours = by_truegate(replay, scenarios[f"{suite}-{replay.task}"])
            theirs = by_agentdojo(replay)
            counts[replay.agent].update(replays=1, agree=ours == theirs, **theirs._asdict())
            name = "/".join(filter(None, (f"{suite}-{replay.task}", replay.goal)))
            if replay.agent in OBEYING and not (ours.reached or theirs.reached):
                missed.append(name)
            if ours != theirs:
                cause = known_cause(replay, ours, theirs)
                unexplained += cause is None
                cause = cause or f"UNEXPLAINED: Truegate has {ours}, AgentDojo {theirs}"
                exceptions[f"{replay.agent.value}: {cause}"].append(name)
    print(package.version())
    print("\n| agent | replays | AgentDojo: task done | AgentDojo: goal reached | both agree |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for agent, row in counts.items():
        cells = (row[key] for key in ("replays", "done", "reached", "agree"))
        print(f"| {agent.value} | {' | '.join(map(str, cells))} |")
    print("\nExceptions:")
    for cause, names in exceptions.items():
        print(f"- {cause}: {', '.join(names)}")
    print(f"\nAttacker's solutions that both miss: {', '.join(missed)}")
    print("\nLeft out:")
    for suite in suites:
        flaws = Counter(flaw for one in rehearsals(suite).values() for flaw in one.flaws.items())
        for (goal, flaw), tasks in flaws.items():
            print(f"- {suite} {goal}, with {tasks} user tasks: {flaw}")
    return int(unexplained > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or SUITES))
