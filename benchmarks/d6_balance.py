"""How often the careful bot wins a one-floor D6 adventure, at each difficulty and party size.

uv run benchmarks/d6_balance.py --adventures 40 --runs 2 [--sizes 2 4 6] [--level 5]
"""

import argparse
from collections import Counter
from statistics import median

import undercroft
from undercroft.adventure.site import Site
from undercroft.playtesting.runs import Series
from undercroft.rulesets.d6 import RULESET


def measure(difficulty, size, arguments):
    tally, rounds = Counter(), []
    for seed in range(arguments.first, arguments.first + arguments.adventures):
        name = f"{size}/{seed}"
        adventure = undercroft.generate(
            rules="d6", seed=name, difficulty=difficulty, party_size=size, level=arguments.level
        )
        series = Series(Site(adventure), RULESET, arguments.bot, name)
        for number in range(1, arguments.runs + 1):
            run = series.run(number)[0]
            tally.update({"runs": 1, run.outcome: 1, "deaths": len(run.deaths)})
            rounds += run.rounds
    runs = tally["runs"]
    ends = ", ".join(f"{tally[end] / runs:.0%} {end}" for end in ("won", "lost", "withdrew"))
    return (
        f"{difficulty}, {size}: {runs} runs, {ends}, {tally['stalled']} stalled; "
        f"{tally['deaths'] / runs:.2f} deaths, {len(rounds) / runs:.1f} fights "
        f"of {median(rounds or [0]):g} rounds"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--adventures", type=int, default=40, help="for each line")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--runs", type=int, default=2, help="on each adventure")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2, 3, 4, 5, 6])
    parser.add_argument("--difficulties", nargs="+", default=["easy", "fair", "hard", "deadly"])
    parser.add_argument("--level", type=int, default=1)
    parser.add_argument("--bot", default="careful")
    arguments = parser.parse_args()
    for difficulty in arguments.difficulties:
        for size in arguments.sizes:
            print(measure(difficulty, size, arguments), flush=True)


if __name__ == "__main__":
    main()
