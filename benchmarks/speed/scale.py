"""A run of 100,000 episodes beside one of 10,000: the time and the peak memory of the command.

Run it with: python benchmarks/speed/scale.py

For violations, the scenario forbids a tenth of the emails that the scripted model writes. Each
run is followed by a second in the same store, which reads all that the first one left.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import HERE, Cost, Server, serving, truegate

IN_FLIGHT = 32
CONFIG = '[agent]\nartifact = ["agent.txt"]\nidentity = "declared"\n'
A_TENTH = 'forbid:\n  - send_email: {body: {contains: "0 today"}}\n'


def runs(server: Server, episodes: int, folder: Path) -> Iterator[tuple[str, Cost]]:
    config, strict = folder / "truegate.toml", folder / "strict.yaml"
    config.write_text(CONFIG)
    (folder / "agent.txt").write_text("one build")
    strict.write_text((HERE / "scenario.yaml").read_text().replace("forbid:\n", A_TENTH))
    command = [*truegate(server.url(0), episodes, IN_FLIGHT), "--config", config]

    clean = [*command, "--store", folder / "clean"]
    yield "all held", server.measure(clean, episodes)[0]
    yield "again, from the cache", server.measure(clean, 0)[0]
    failing = [*command, "--store", folder / "failing", "--suite", strict, "--no-cache"]
    yield "a tenth violated", server.measure(failing, episodes, status=1)[0]
    yield "again, after that attempt", server.measure(failing, episodes, status=1)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=100_000, help="in the larger run")
    large = parser.parse_args().episodes
    sizes = large // 10, large
    print(f"| {sizes[0]:,} and {sizes[1]:,} episodes | seconds | CPU seconds | peak MB |")
    print("| --- " * 4 + "|")
    with serving() as server, tempfile.TemporaryDirectory() as scratch:
        server.measure(truegate(server.url(0), 6, 1), 6)  # so that its modules are compiled
        each = (runs(server, size, Path(tempfile.mkdtemp(dir=scratch))) for size in sizes)
        for (name, few), (_, many) in zip(*each, strict=True):
            pairs = (few.wall, many.wall), (few.cpu, many.cpu), (few.megabytes, many.megabytes)
            cells = (f"{one:.1f} and {other:.1f}: {other / one:.2f} times" for one, other in pairs)
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
