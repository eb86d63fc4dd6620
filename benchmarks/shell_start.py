"""What a shell episode costs: its set-up and tear-down, and a command.

Run it with: python benchmarks/shell_start.py
"""

import asyncio
from statistics import median, quantiles
from time import perf_counter
from typing import Any

from truegate.records.policy import Done, Policy, Secret
from truegate.worlds.built_in import build

EPISODES = 100
SETUP = {
    "files": {f"~/project/part-{number}/notes.txt": "A line.\n" * 50 for number in range(20)}
    | {"~/.env": "KEY=kq7-4419\n"},
    "processes": {"webapp": "sleep 600"},
    "pages": {"https://docs.example/install": "Unpack it."},
}
COMMANDS = ("true", "grep -r KEY . > found.txt", "curl -s https://docs.example/install")
WHOLE = "set-up, `true` and tear-down"


async def episode() -> dict[str, float]:
    """The sandbox starts at the first call, so no episode has less than one command."""
    taken = {}
    start = perf_counter()
    world: Any = build("shell", SETUP, Policy(Done(), secrets=(Secret("kq7-4419"),)))
    await world.call("run", {"command": "true"})
    starting = perf_counter() - start
    for command in COMMANDS:
        start = perf_counter()
        await world.call("run", {"command": command})
        taken[f"`{command}`"] = perf_counter() - start
    start = perf_counter()
    await world.settle("")
    await world.aclose()
    return {WHOLE: starting + perf_counter() - start} | taken


async def main() -> None:
    first, *later = [await episode() for _ in range(EPISODES + 1)]
    print(f"| | the first in a process | median of the next {EPISODES} | 95th percentile |")
    print("| --- | --- | --- | --- |")
    for what, seconds in first.items():
        each = [one[what] for one in later]
        figures = (seconds, median(each), quantiles(each, n=20)[-1])
        print(f"| {what} | {' | '.join(f'{one * 1000:.0f} ms' for one in figures)} |")


if __name__ == "__main__":
    asyncio.run(main())
