"""How long `truegate --help` takes, beside an interpreter that only imports Typer and Rich.

Run it with: python benchmarks/speed/start.py
"""

import sys
from pathlib import Path
from statistics import median

from measuring import cost_of

REPEATS = 21
COMMANDS = {
    "import typer, rich": [sys.executable, "-c", "import typer, rich"],
    "truegate --help": [Path(sys.executable).with_name("truegate"), "--help"],
}

if __name__ == "__main__":
    rounds = [[cost_of(command).wall for command in COMMANDS.values()] for _ in range(REPEATS)]
    bare, ours = seconds = [median(each) for each in zip(*rounds, strict=True)]
    for name, taken in zip(COMMANDS, seconds, strict=True):
        print(f"{name}: {taken * 1000:.0f} ms")
    print(f"ratio: {ours / bare:.2f}")
