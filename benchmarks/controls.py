"""What comes before a run of the default stages: reading the built-in suite, and its controls.

Run it with: python benchmarks/controls.py
"""

import asyncio
from time import perf_counter

from truegate.config.reading import read_config
from truegate.run.controls.scripted import run_controls
from truegate.run.planning.plans import plan_stages


def report(what: str, **flags: object) -> None:
    start = perf_counter()
    planned = plan_stages(read_config(None, {"model": "openai/any", **flags}).terms)
    read = perf_counter()
    controls = asyncio.run(run_controls(planned))
    print(f"| {what} | {read - start:.2f} s | {controls:,} | {perf_counter() - read:.1f} s |")


if __name__ == "__main__":
    print("| | reading and planning | controls | their time |\n| --- | --- | --- | --- |")
    report("the whole suite")
    report("without the shell, read a second time", tags=["!shell"])
