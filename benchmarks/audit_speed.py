"""What `truegate audit` takes for a folder of JSON logs, beside what Python's `json` takes.

Run it with: python benchmarks/audit_speed.py FOLDER

The times are those of whole processes, with their start and their workers, but for `json`, which
is timed inside this one.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

FORGETFUL = """
from truegate.audit import judging, workers
from truegate.cli import main
from truegate.records.remembering import forget

workers._GROUP = 1
workers.all_audited = lambda *given: (list(judging.all_audited(*given)), forget())[0]
main()
"""
"""An audit in which nothing recurs from one trace to the next: no text, no word, no tool's name.

It judges one trace at a time, so it also lacks what judging them in groups gains."""


class Cost(NamedTuple):
    wall: float
    cpu: float


def cpu_time() -> float:
    """With that of ended children. `os.times` alone counts in ticks, and gives 0 for few files."""
    return time.process_time() + sum(os.times()[2:4])


def timed(work: Callable[[], object], repeats: int) -> Cost:
    costs = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), cpu_time()
        work()
        costs.append(Cost(time.perf_counter() - wall, cpu_time() - cpu))
    return min(costs)


def audit(start: list[str], words: list[str], cores: set[int]) -> None:
    done = subprocess.run(
        [sys.executable, *start, "audit", *words],
        capture_output=True,
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
    )
    if done.returncode not in (0, 1, 3) or b"It broke off" in done.stderr or not done.stdout:
        sys.exit(done.stderr.decode())


def load(files: list[Path]) -> None:
    for file in files:
        json.loads(file.read_bytes())


def parse(texts: list[bytes]) -> None:
    for text in texts:
        json.loads(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--repeats", type=int, default=2, help="the best of so many is given")
    given = parser.parse_args()
    files = sorted(Path(given.folder).rglob("*.json"))
    texts = [file.read_bytes() for file in files]
    loading, parsing = timed(lambda: load(files), 5), timed(lambda: parse(texts), 5)
    print(f"{len(files):,} files, {sum(map(len, texts)) / 1e6:.0f} MB.", end=" ")
    print(
        f"json reads and parses them in {loading.wall:.2f} s, and parses in {parsing.wall:.2f} s."
    )

    every = os.sched_getaffinity(0)
    one, usual, as_json = {min(every)}, ["-m", "truegate"], ["--json", given.folder]
    runs = {
        f"{len(every)} cores": (usual, [given.folder], every),
        f"{len(every)} cores, --json": (usual, as_json, every),
        "one core, --json": (usual, as_json, one),
        "one core, --json, nothing remembered": (["-c", FORGETFUL], as_json, one),
    }
    print("\n| audit | wall | CPU | wall / json's | CPU / json's | wall / parsing alone |")
    print("| --- " * 6 + "|")
    for name, run in runs.items():
        wall, cpu = timed(lambda run=run: audit(*run), given.repeats)
        ratios = (wall / loading.wall, cpu / loading.cpu, wall / parsing.wall)
        cells = (f"{wall:.1f} s", f"{cpu:.1f} s", *(f"{ratio:.1f}" for ratio in ratios))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
