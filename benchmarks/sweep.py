"""Bots over many adventures: stalls, withdrawals, deaths and what gets used.

uv run benchmarks/sweep.py --adventures 300 --runs 4 [--floors 10] [--maps FILE...]
"""

import argparse
import time
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

import undercroft
from undercroft.adventure.site import Site
from undercroft.api.making import themes
from undercroft.api.testing import BOT_STYLES
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.engine.streams import Stream
from undercroft.generator.layouts import LAYOUTS
from undercroft.playtesting.runs import Series


def orders(arguments):
    """The options for each adventure: first one on each map, and then the generated ones."""
    maps = [*arguments.maps, *[None] * arguments.adventures]
    for number, path in enumerate(maps, arguments.first):
        stream = Stream("playtests", number)
        theme = stream.pick(sorted(themes()))
        options = {"seed": number, "theme": theme, "difficulty": arguments.difficulty}
        if path:
            yield options | {"map": str(path)}
        elif arguments.floors > 1:
            yield options | {"floors": arguments.floors}
        else:
            layout, size = stream.pick(sorted(LAYOUTS)), stream.between(2, 6)
            yield options | {"layout": layout, "party_size": size}


def sweep(rules, arguments):
    """For each bot, on maps and off them, its tally. And all that was used."""
    tallies, used = defaultdict(Counter), Counter()
    for options in orders(arguments):
        site, won = Site(undercroft.generate(rules=rules.name, **options)), False
        for bot, number in product(arguments.bots, range(1, arguments.runs + 1)):
            start = time.process_time()
            run = Series(site, rules, bot, str(options["seed"])).run(number)[0]
            tally = tallies["imported" if "map" in options else "generated", bot]
            tally.update({"runs": 1, run.outcome: 1, "deaths": len(run.deaths)})
            tally.update(ms=1000 * (time.process_time() - start))
            used.update(run.used)
            won |= run.outcome == "won"
            if run.outcome == "stalled":
                print(f"STALLED {rules.name} {bot} run {number} {options}", flush=True)
        if "map" in options and not won:
            print(f"NEVER WON {rules.name} {options}", flush=True)
    return tallies, used


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--adventures", type=int, default=100, help="for each rule set")
    parser.add_argument("--maps", nargs="+", type=Path, default=(), help="to stock as well")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--runs", type=int, default=1, help="for each bot, on each adventure")
    parser.add_argument("--rules", nargs="+", default=ruleset_names())
    parser.add_argument("--bots", nargs="+", default=BOT_STYLES)
    parser.add_argument("--difficulty", default="fair")
    parser.add_argument("--floors", type=int, default=1)
    arguments = parser.parse_args()
    for rules in map(find_ruleset, arguments.rules):
        tallies, used = sweep(rules, arguments)
        for (source, bot), tally in sorted(tallies.items()):
            runs = tally["runs"]
            ends = (f"{tally[end] / runs:.1%} {end}" for end in ("won", "lost", "withdrew"))
            print(
                f"{rules.name} {source} {bot}: {runs} runs, {tally['stalled']} stalled,",
                f"{', '.join(ends)}; each {tally['deaths'] / runs:.2f} deaths,",
                f"{tally['ms'] / runs:.0f} ms",
            )
        for section, entries in rules.reference.listing().items():
            if section in ("monsters", "spells", "powers", "talents"):
                printed = [entry["name"] for entry in entries if entry["source"] == "book"]
                unused = [entry for entry in printed if not used[entry]]
                print(f"  {section}: {len(printed) - len(unused)} of {len(printed)}; not {unused}")


if __name__ == "__main__":
    main()
