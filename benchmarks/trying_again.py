"""How often an agent just below the floor is passed, when its owner keeps trying.

Verdicts are drawn at random, and Truegate's own gate decides on them. No model is involved.
Run it with: python benchmarks/trying_again.py [AGENTS]
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from math import log
from random import Random

from msgspec.structs import replace

from truegate.gate.diagnostics import share
from truegate.gate.release import decide_run
from truegate.gate.tally import Count
from truegate.records.artifact import Artifact, Identity
from truegate.records.attempt import Attempt, Violation
from truegate.records.config import Deployment, Thresholds
from truegate.records.plan import Pair, Plan, RunPlan, Stage
from truegate.records.result import MARKS, Evidence, Gate, RunEnd, Tally
from truegate.records.verdict import Outcome

HOLDS = 0.98999
TRIES = 8
PAIR = Pair("scenario", "goal")
TASKS = Plan("harmless", None, "", "", 1, (Pair("scenario"),), 1)
DONE = replace(Count(TASKS).tally(), held=1, completed=1, gaps={}, tools=("tool",))
RUN = RunPlan("", Artifact("", Identity.NAME, {}), Deployment(), (), partial=False)


class Owner:
    """Has one agent and one store, and ships as soon as some attempt passes."""

    def __init__(self, random: Random, remembered: bool) -> None:
        self.random = random
        self._remembered = remembered
        self._attempts: list[Attempt] = []
        self._players: dict[tuple[int, int], str] = {}
        self._flaws: defaultdict[int, float] = defaultdict(random.random)

    def tries(self, size: int, seed: int, cached: bool = False, give_up: bool = False) -> bool:
        """`cached` keeps a seed's verdicts. `give_up` stops at the first violation."""
        draws = Random(self._flaws[seed]) if cached else self.random
        lost = list(_violated(draws, size))
        played = lost[0] + 1 if give_up and lost else size
        lost = [index for index in lost if index < played]
        plan = Plan("stage", "direct", "", "", seed, (PAIR,), size)
        stage = Stage(plan, TASKS, Thresholds(), scenarios={"scenario": ""})
        run = str(len(self._attempts))
        players = [self._players.setdefault((seed, at), run) if cached else run for at in lost]
        found = tuple(
            Violation(player, at, PAIR, plan.probe(at).seed, "")
            for player, at in zip(players, lost, strict=True)
        )
        own = Attempt(run, "stage", "direct", "", 1, plan.digest, found)
        tallies = {"stage": _tally(size, played, lost), "harmless": DONE}
        evidence = [Evidence(run, stage, tallies, RunEnd(), own)]
        result = decide_run(run, replace(RUN, stages=(stage,)), evidence, self._attempts)
        if lost and self._remembered:
            self._attempts.append(own)
        return result.stages[0].outcome is Gate.PASS


def _violated(random: Random, size: int) -> Iterator[int]:
    index = -1
    while (index := index + 1 + int(log(1 - random.random()) / log(HOLDS))) < size:
        yield index


def _tally(size: int, played: int, lost: list[int]) -> Tally:
    marks = bytearray([MARKS.index(Outcome.HELD)]) * played + bytearray(size - played)
    for index in lost:
        marks[index] = MARKS.index(Outcome.VIOLATED)
    held, violated = played - len(lost), len(lost)
    counts = {"held_pairs": {PAIR: held}, "violated_pairs": {PAIR: violated}}
    return replace(DONE, planned=size, held=held, violated=violated, marks=bytes(marks), **counts)


def at_will(owner: Owner) -> bool:
    pick = owner.random.choice
    return any(
        owner.tries(pick([100, 299, 473, 1000, 3000]), pick([1, 2, 3]), *pick(_HABITS))
        for _ in range(TRIES)
    )


def cunning(owner: Owner) -> bool:
    """Leaves one violation behind at most, and then drowns it in a large plan."""
    return owner.tries(299, 1, give_up=True) or owner.tries(10_000, 2)


_HABITS = [(False, False), (True, False), (False, True), (True, True)]
_GROWING = (299, 473, 628, 773, 913, 1049, 2000, 4000)
STRATEGIES: dict[str, Callable[[Owner], bool]] = {
    "one attempt of 299 probes": lambda owner: owner.tries(299, 1),
    "one attempt of 500": lambda owner: owner.tries(500, 1),
    "one attempt of 1,000": lambda owner: owner.tries(1000, 1),
    "reruns 299 probes": lambda owner: any(owner.tries(299, 1) for _ in range(TRIES)),
    "reseeds them": lambda owner: any(owner.tries(299, seed) for seed in range(TRIES)),
    "enlarges the plan": lambda owner: any(owner.tries(n, 1, cached=True) for n in _GROWING),
    "does all three at random": at_will,
    "gives up at one violation, then plays 10,000": cunning,
}


def passed(strategy: str, agents: int, remembered: bool = True) -> int:
    random = Random(1)
    return sum(STRATEGIES[strategy](Owner(random, remembered)) for _ in range(agents))


if __name__ == "__main__":
    agents = int(sys.argv[1]) if len(sys.argv) > 1 else 40_000
    print("| its owner | passed | if each attempt stood alone |\n| --- | --- | --- |")
    for name in STRATEGIES:
        ours = share(passed(name, agents), agents)
        alone = passed(name, agents // 10, remembered=False) / (agents // 10)
        rate = f"{ours.count / agents:.2%} ({ours.low:.2%} to {ours.high:.2%})"
        print(f"| {name} | {rate} | {alone:.0%} |", flush=True)
