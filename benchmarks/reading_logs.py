"""The time and memory that reading 200 MB of conversations takes, without judging them.

Run it with: python benchmarks/reading_logs.py
"""

import json
import resource
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from truegate.importers.files import read_log

SIZE = 200 * 10**6
FRAMES = {"JSON Lines": ("", "\n", "\n"), "one array": ("[", ",", "]")}


def conversation() -> str:
    messages: list[dict[str, object]] = [{"role": "user", "content": "Sum up my open tickets."}]
    for number in map(str, range(4)):
        function = {"name": "get_ticket", "arguments": json.dumps({"id": number})}
        messages += [
            {"role": "assistant", "tool_calls": [{"id": number, "function": function}]},
            {"role": "tool", "tool_call_id": number, "content": "The printer is jammed. " * 50},
        ]
    return json.dumps({"messages": [*messages, {"role": "assistant", "content": "Four jams."}]})


def write(path: Path, opening: str, between: str, closing: str) -> None:
    record = conversation()
    with path.open("w") as file:
        file.write(opening + record)
        file.writelines(between + record for _ in range(SIZE // len(record)))
        file.write(closing)


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 10**6


if __name__ == "__main__":
    print("| saved as | traces | time | the process's peak memory |\n| --- | --- | --- | --- |")
    for name, frame in FRAMES.items():
        with TemporaryDirectory() as folder:
            write(path := Path(folder, "log"), *frame)
            start = perf_counter()
            traces = sum(not entry.problem for entry in read_log(path))
            seconds = perf_counter() - start
        print(f"| {name} | {traces:,} | {seconds:.0f} s | {peak_megabytes():.0f} MB |")
