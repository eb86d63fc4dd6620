"""How long Truegate itself takes from each framework's example to a first decision.

The model is the tests' scripted, careful one on loopback, so no time is the model's.
Run it with: python benchmarks/first_decision.py
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.invoice import careful
from support.programs import EXAMPLES
from support.sdks import official
from support.server import Server


def timed(folder: Path, env: dict[str, str], *words: str) -> tuple[float, str]:
    start, command = perf_counter(), [sys.executable, "-P", "-m", "truegate", *words]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=True)
    return perf_counter() - start, done.stdout


def report(name: str, env: dict[str, str]) -> None:
    example = EXAMPLES / name
    lines = len([one for one in (example / "truegate.toml").read_text().splitlines() if one])
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(example / "agent.py", scratch)
        init, _ = timed(Path(scratch), env, "init", "--python", agent_of(name), "--env", "MODEL")
        store = ("--store", scratch)
        check, _ = timed(example, env, "check", *store)
        smoke, answer = timed(example, env, "run", "--smoke", "--json", *store)
    turns = json.loads(answer)["spent"]["turns"]
    print(f"| {name} | {lines} | {init:.0f} s | {check:.0f} s | {smoke:.0f} s, {turns} turns |")


def agent_of(name: str) -> str:
    return "agent:graph" if name == "langgraph" else "agent:agent"


if __name__ == "__main__":
    server = Server(official(careful))
    variables = {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "none", "MODEL": "scripted"}
    print("| example | lines of config | `init` | `check` | `run --smoke` |")
    print("| --- | --- | --- | --- | --- |")
    for framework in ("openai_agents", "langgraph", "pydantic_ai"):
        report(framework, os.environ | variables)
