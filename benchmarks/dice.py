"""Time rolls of 3d6+1 from text beside the d20 package.

uv run --with d20 python benchmarks/dice.py
"""

import time
from statistics import median

import d20

from undercroft import roll

ROLLS = 20_000


def rate(roller):
    start = time.process_time()
    for _ in range(ROLLS):
        roller("3d6+1")
    return ROLLS / (time.process_time() - start)


if __name__ == "__main__":
    ours, theirs = map(median, zip(*((rate(roll), rate(d20.roll)) for _ in range(5)), strict=True))
    print(f"undercroft {ours:,.0f} a second, d20 {theirs:,.0f}: ratio {ours / theirs:.1f}")
