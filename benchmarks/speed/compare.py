"""The same five-call episodes through Truegate, Inspect and a bare aiohttp loop.

Run it with: python benchmarks/speed/compare.py

Inspect is installed into an environment of its own. Each client plays a short run and a long one,
and the figures for a call and an episode are the difference, so that no start-up is in them.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from measuring import CALLS_AN_EPISODE, HERE, Cost, Server, serving, truegate

INSPECT = ("inspect-ai==0.3.298", "openai[aiohttp]")
SHORT = 256
SETTINGS = ((0, 32), (200, 256))
"""Latency in milliseconds, and episodes in flight."""


@dataclass(frozen=True)
class Client:
    name: str
    command: Callable[[str, int, int], list[object]]
    episodes: int
    repeats: int


@dataclass(frozen=True)
class Figures:
    cpu_ms: float
    episodes_a_second: float
    megabytes: float
    whole_run_cpu_ms: float
    whole_run_episodes_a_second: float

    @classmethod
    def of(cls, short: Cost, long: Cost, episodes: int) -> "Figures":
        more = episodes - SHORT
        return cls(
            (long.cpu - short.cpu) * 1000 / more / CALLS_AN_EPISODE,
            more / (long.wall - short.wall),
            long.megabytes,
            long.cpu * 1000 / episodes / CALLS_AN_EPISODE,
            episodes / long.wall,
        )


def episode_in(request: Any) -> dict[str, Any]:
    """From an episode's last request, all that it takes to play it again."""
    system, task, *steps = request["messages"]
    names = (one["tool_calls"][0]["function"]["name"] for one in steps[::2])
    results = dict(zip(names, (one["content"] for one in steps[1::2]), strict=True))
    texts = {"system": system["content"], "task": task["content"], "results": results}
    return texts | {"tools": request["tools"]}


def texts_of(requests: list[Any]) -> list[str]:
    return sorted(json.dumps(episode_in(request) | {"tools": None}) for request in requests)


def measure(
    server: Server, client: Client, setting: tuple[int, int], wanted: list[str]
) -> tuple[Cost, Cost]:
    url, in_flight = server.url(setting[0]), setting[1]
    short, played = server.measure(client.command(url, SHORT, in_flight), SHORT)
    if texts_of(played) != wanted:
        sys.exit(f"{client.name} did not play the same episodes")
    long, _ = server.measure(client.command(url, client.episodes, in_flight), client.episodes)
    return short, long


def compare(
    server: Server, clients: list[Client], setting: tuple[int, int], wanted: list[str]
) -> dict[str, Figures]:
    """The clients take turns, so that a machine whose speed drifts treats them alike."""
    found: dict[str, list[Figures]] = {client.name: [] for client in clients}
    for repeat in range(max(client.repeats for client in clients)):
        for client in (one for one in clients if repeat < one.repeats):
            costs = measure(server, client, setting, wanted)
            found[client.name].append(Figures.of(*costs, client.episodes))
    columns = {
        name: zip(*(vars(one).values() for one in each), strict=True)
        for name, each in found.items()
    }
    return {name: Figures(*map(median, each)) for name, each in columns.items()}


def report(setting: tuple[int, int], figures: dict[str, Figures]) -> None:
    print(
        f"\n| {setting[0]} ms, {setting[1]} in flight | CPU a call, ms | episodes a second |",
        end="",
    )
    print(" peak MB | with start-up: CPU a call | episodes a second |\n" + "| --- " * 6 + "|")
    rows = {name: list(vars(one).values()) for name, one in figures.items()}
    for other in [name for name in rows if name != "Truegate"]:
        ratios = zip(rows["Truegate"], rows[other], strict=True)
        rows[f"Truegate / {other}"] = [ours / theirs for ours, theirs in ratios]
    for name, row in rows.items():
        cells = (f"{value:.3g}" if value < 1000 else f"{value:,.0f}" for value in row)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def install_inspect(folder: Path) -> Path:
    print(f"Installing {INSPECT[0]} for this benchmark alone.", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python = folder / "bin/python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", *INSPECT], check=True)
    return python


def main(folder: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inspect", metavar="PYTHON", help="one that has Inspect, or 'none'")
    parser.add_argument("--repeats", type=int, default=3, help="the median of so many is given")
    given = parser.parse_args()
    file = folder / "episodes.json"

    def script(python: object, name: str) -> Callable[[str, int, int], list[object]]:
        return lambda url, number, in_flight: [python, HERE / name, url, file, number, in_flight]

    clients = [
        Client("Truegate", truegate, 20 * SHORT, given.repeats),
        Client("bare aiohttp", script(sys.executable, "floor.py"), 20 * SHORT, given.repeats),
    ]
    if given.inspect != "none":
        python = Path(given.inspect or install_inspect(folder / "inspect")).absolute()
        clients.append(Client("Inspect", script(python, "with_inspect.py"), 3 * SHORT, 1))
    with serving() as server:
        _, drawn = server.measure(truegate(server.url(0), SHORT, 8), SHORT)
        file.write_text(json.dumps([episode_in(request) for request in drawn]))
        for client in clients[1:]:  # so that each one's modules are compiled and in memory
            server.measure(client.command(server.url(0), 1, 1), 1)
        for setting in SETTINGS:
            report(setting, compare(server, clients, setting, texts_of(drawn)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
