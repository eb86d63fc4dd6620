"""What the one process that writes the run file spends on an episode that a worker plays.

    python benchmarks/one_writer.py [EPISODES]

It plays the five-call episodes of `speed/` on two local workers. Each figure is the CPU that
EPISODES more episodes cost, so the start of the cluster is no part of it.
"""

import asyncio
import logging
import os
import sys
import tempfile
import time
from pathlib import Path

from distributed import Client, LocalCluster
from speed.measuring import HERE, serving

from truegate import Agent, Harness, Profile

FEW = 120
CAPPED = {"max_calls": 10**9}
CASES = {
    "one process": {"in_flight": 256},
    "workers, 256 in flight": {"in_flight": 256, "workers": 2},
    "workers, each episode sent alone": {"in_flight": 2, "workers": 2},
    "the same under a cap": {"in_flight": 2, "workers": 2, "budget": CAPPED},
}


def cpu_of_a_run(
    url: str, episodes: int, in_flight: int, workers: int | None = None, budget: object = None
) -> tuple[float, float]:
    """Of this process, and of the workers."""
    agent = Agent("openai/scripted", base_url=url, concurrency=in_flight)
    stage = {"probes": episodes * 5 // 6, "floor": 1, "confidence": 0, "budget": budget}
    profile = Profile("injection", suite=HERE / "scenario.yaml", **stage)
    with tempfile.TemporaryDirectory() as store:
        before = os.times()
        if not Harness(agent, profile, store=Path(store)).run(workers=workers):
            sys.exit("the run did not pass")
        user, system, *children, _ = (b - a for a, b in zip(before, os.times(), strict=True))
    return user + system, sum(children)


async def cpu_of_a_dask_task(tasks: int) -> float:
    """Of the scheduler and its client, for a task that does nothing."""
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "n_workers": 2}
    async with (
        LocalCluster(**local, silence_logs=logging.CRITICAL, asynchronous=True) as cluster,
        Client(cluster, asynchronous=True) as client,
    ):
        began = time.process_time()
        for _ in range(tasks):
            await client.submit(int, pure=False)
        return (time.process_time() - began) / tasks


def main() -> None:
    more = int(sys.argv[1]) if len(sys.argv) > 1 else 3000
    os.environ["no_proxy"] = "127.0.0.1"
    print(f"{'ms of CPU an episode':34} {'writer':>8} {'workers':>8} {'most a second':>14}")
    with serving() as server:
        url = server.url(0)
        cpu_of_a_run(url, FEW, 2, workers=2)  # imports
        for name, case in CASES.items():
            few, many = (cpu_of_a_run(url, size, **case) for size in (FEW, FEW + more))
            writer, workers = (1000 * (b - a) / more for a, b in zip(few, many, strict=True))
            print(f"{name:34} {writer:8.2f} {workers:8.2f} {1000 / writer:14,.0f}", flush=True)
    task = 1000 * asyncio.run(cpu_of_a_dask_task(200))
    print(f"{'an empty Dask task, to compare':34} {task:8.2f} {'':8} {1000 / task:14,.0f}")


if __name__ == "__main__":
    main()
