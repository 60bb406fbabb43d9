"""Looks for misplaced furniture in adventures of every theme, layout and rule set.

uv run python -m benchmarks.furniture [ADVENTURES]

Prints each fault, and exits with 1 if there is any.
"""

import sys
from itertools import cycle, product

import undercroft
from tests.adventure.furniture.checks import faults
from undercroft.content.bundled import theme_names
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.generator.layouts import LAYOUTS


def main(count=200):
    kinds, games = cycle(product(LAYOUTS, theme_names())), cycle(ruleset_names())
    features = wrong = 0
    for seed, (layout, theme), rules in zip(range(count), kinds, games, strict=False):
        options = {"rules": rules, "theme": theme, "layout": layout, "floors": 1 + (seed % 7 == 0)}
        adventure = undercroft.generate(seed=seed, rooms=12, **options)
        found, looked_at = faults(adventure)
        features, wrong = features + looked_at, wrong + len(found)
        for fault in found:
            print(f"seed {seed}, {options}: {fault}")
    print(f"{count} adventures, {features:,} features, {wrong} faults")
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
