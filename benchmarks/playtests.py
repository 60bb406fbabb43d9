"""Compares the processor time of 1,000 playtests here with that of an earlier release.

    uv run python benchmarks/playtests.py [--against PATH] [--runs N] [--rules ID ...]

The earlier release makes each adventure, so both sides play the same file. They take turns, a
tenth of the runs at a time, so that whatever else the machine is doing slows both alike.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

RELEASE = "725e060"
REPOSITORY = Path(__file__).resolve().parent.parent
TURNS = 10

# It runs under either side's Python, and so uses only what both releases make public.
PLAYER = """
import json, sys, time
import undercroft

rules, path, makes = sys.argv[1:]
if makes:
    undercroft.generate(rules=rules, seed=1).save(path)
adventure = undercroft.load(path)
undercroft.playtest(adventure, 5, seed="warming up")
print("{}", flush=True)
for line in sys.stdin:
    runs, seed = map(int, line.split())
    start = time.process_time()
    summary = undercroft.playtest(adventure, runs, seed=seed).summary()
    seconds = time.process_time() - start
    print(json.dumps({"seconds": seconds, "won": summary["won"]}), flush=True)
"""


class Side:
    """One checkout's Python, waiting to play."""

    def __init__(self, python: Path, rules: str, adventure: Path, *, makes: bool) -> None:
        self.totals: Counter[str] = Counter()
        self._process = subprocess.Popen(
            [python, "-B", "-c", PLAYER, rules, adventure, "yes" if makes else ""],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=adventure.parent,
            text=True,
        )
        self._collect()

    def play(self, runs: int, seed: int) -> None:
        print(runs, seed, file=self._process.stdin, flush=True)
        self._collect()

    def close(self) -> None:
        self._process.communicate()

    def _collect(self) -> None:
        if not (line := self._process.stdout.readline()):
            sys.exit("One side stopped. Its error is above.")
        self.totals.update(json.loads(line))


def check_out(folder: Path) -> Path:
    checkout = folder / RELEASE
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", REPOSITORY, checkout], check=True)
    subprocess.run(["git", "checkout", "--quiet", RELEASE], cwd=checkout, check=True)
    sync = ["uv", "sync", "--quiet", "--locked", "--no-dev", "--python", sys._base_executable]
    subprocess.run(sync, cwd=checkout, check=True)
    return checkout


def python_of(checkout: Path) -> Path:
    python = (
        checkout / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    )
    if not python.exists():
        sys.exit(f"There is no {python}. Run `uv sync --locked` in {checkout} first.")
    return python.absolute()


def compare(earlier: Path, rules: str, runs: int, folder: Path) -> str:
    adventure = folder / f"{rules}.json"
    then = Side(earlier, rules, adventure, makes=True)
    now = Side(Path(sys.executable), rules, adventure, makes=False)
    for turn in range(TURNS):
        if share := (runs + turn) // TURNS:
            for side in (then, now) if turn % 2 else (now, then):
                side.play(share, seed=turn)
    then.close()
    now.close()
    before, after = then.totals, now.totals
    return (
        f"| {rules} | {before['seconds']:.1f} s | {after['seconds']:.1f} s "
        f"| {after['seconds'] / before['seconds']:.2f} | {before['won']} | {after['won']} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--against", type=Path, help=f"a checkout with a .venv (default: make one of {RELEASE})"
    )
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--rules", nargs="+", default=["diceless", "d6", "realms"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        earlier = python_of(options.against or check_out(folder))
        print("| Rules | Then | Now | Ratio | Won then | Won now |\n|---|---|---|---|---|---|")
        for rules in options.rules:
            print(compare(earlier, rules, options.runs, folder), flush=True)


if __name__ == "__main__":
    main()
