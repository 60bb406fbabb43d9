"""Compares the time of whole commands here with that of an earlier release.

    uv run python benchmarks/commands.py [--against PATH] [--turns N]

The two sides take turns, with their bytecode cached as a user has it.
Each `new` has a seed of its own choosing, as a bare one does.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playtests import RELEASE, check_out, python_of

COMMANDS = ("new", "show made.json", "play made.json --seed 1")


def seconds(python: Path, command: str, folder: Path) -> float:
    """By the clock. With nothing to read, `play` stops at its first prompt."""
    start = time.perf_counter()
    subprocess.run(
        [python.with_name("undercroft"), *command.split()],
        cwd=folder,
        env=os.environ | {"UNDERCROFT_HOME": str(folder / "home"), "PYTHONDONTWRITEBYTECODE": ""},
        input=b"",
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--against", type=Path, help=f"a checkout with a .venv (default: make one of {RELEASE})"
    )
    parser.add_argument("--turns", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        earlier = python_of(options.against or check_out(Path(name)))
        sides = {earlier: Path(name, "then"), Path(sys.executable): Path(name, "now")}
        for python, folder in sides.items():
            folder.mkdir()
            seconds(python, "new --seed 1 -o made.json", folder)
        print("| Command | Then | Now | Ratio |\n|---|---|---|---|")
        for command in COMMANDS:
            turns = [
                [seconds(python, command, folder) for python, folder in sides.items()]
                for _ in range(options.turns)
            ]
            then, now = map(median, zip(*turns, strict=True))
            print(f"| `{command.split()[0]}` | {then:.2f} s | {now:.2f} s | {now / then:.2f} |")


if __name__ == "__main__":
    main()
