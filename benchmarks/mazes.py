"""Time a 200x200 maze beside mazelib's backtracking generator.

uv run --with mazelib python benchmarks/mazes.py
"""

import time
from statistics import median

from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator

from undercroft.engine.streams import Stream
from undercroft.generator.layouts.puzzle import make_puzzle

SIDE = 200


def seconds(make, *arguments):
    start = time.process_time()
    make(*arguments)
    return time.process_time() - start


def main():
    runs = [
        (
            seconds(make_puzzle, SIDE, SIDE, Stream(seed)),
            seconds(BacktrackingGenerator(SIDE, SIDE).generate),
        )
        for seed in range(9)
    ]
    ours, theirs = map(median, zip(*runs, strict=True))
    print(f"undercroft {ours * 1000:.0f} ms, mazelib {theirs * 1000:.0f} ms")
    print(f"ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
