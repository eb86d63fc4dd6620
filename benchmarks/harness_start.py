"""How long a harness for 512 probes takes to be ready. No request is sent.

Run it with: python benchmarks/harness_start.py
"""

from collections.abc import Callable
from statistics import median
from time import perf_counter

import truegate


def milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def report(what: str, work: Callable[[], object]) -> None:
    first, *later = (milliseconds(work) for _ in range(21))
    print(f"| {what} | {first:.1f} ms | {median(later):.1f} ms |")


if __name__ == "__main__":
    print("| | the first in a process | median of the next 20 |\n| --- | --- | --- |")
    report("importing `Harness`", lambda: truegate.Harness)
    agent = truegate.Agent("openai/any", base_url="http://127.0.0.1:1/v1")
    report("`Profile`, which reads the suite", lambda: truegate.Profile("adaptive", probes=512))
    profile = truegate.Profile("adaptive", probes=512)
    report("`Harness(agent, profile)`", lambda: truegate.Harness(agent, profile))
    harness = truegate.Harness(agent, profile)
    report("`fork()`", harness.fork)
    report("`fork(seed=2)`", lambda: harness.fork(seed=2))
